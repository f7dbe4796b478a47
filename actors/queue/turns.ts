// What happens to a ticket without a request: its turn comes, a member's match begins or ends, or its timer rings.
import type { Playing } from '../../machines/party/play-rule.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { nextCheckAt } from '../../machines/queue/deadlines.ts';
import type { Situation } from '../../machines/queue/lineup.ts';
import { statusOf } from '../../machines/queue/news.ts';
import { isQueued, playerIdsOf, type Ticket } from '../../machines/queue/schema.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { TICKET } from '../kinds/ticket.ts';
import { lockCandidates, type Search } from '../plans/candidates.ts';
import { playWithTicket, type TicketTerms } from '../plans/play-plans.ts';
import { progressOf } from '../queries/tickets.ts';
import { classEntries, notePlacements, type TicketClass } from '../records/queue-index.ts';
import { lockWithOwner, review, saveTicket } from './reviews.ts';

/** Gives nothing unless the ticket is in its queue, before and after. */
export async function reviewTicket(tx: Transaction, ticketId: string) {
  const ticket = await lockWithOwner(tx, ticketId);
  const situation = ticket && isQueued(ticket) ? await review(tx, ticketId) : undefined;
  return isQueued(tx.get(TICKET, ticketId)) ? situation : undefined;
}

/** Says whether a reviewed ticket has got seats among the candidates. The caller must then note the placement. */
export async function callTicket(
  tx: Transaction,
  ticket: Ticket,
  { play, shapes: pastShapes }: Situation,
  findCandidates: TicketTerms['findCandidates'],
): Promise<boolean> {
  if (!play || ticket.state !== 'waiting') return false;
  const outcome = await playWithTicket(tx, ticket, play, { findCandidates, pastShapes });
  if (isRefusal(outcome) || outcome.ticket === ticket) return false;
  await saveTicket(tx, outcome.ticket);
  return true;
}

/** Tries to call the oldest ticket of a class. Says whether the queue has changed. */
export async function takeTurn(tx: Transaction, { ticketId, entry }: TicketClass, shapes: Search['shapes']) {
  const { keys } = tx.store;
  const situation = await reviewTicket(tx, ticketId);
  const { before, after: ticket } = tx.changeOf(TICKET, ticketId);
  if (![before, ticket].flatMap((each) => classEntries(each, keys)).some(([, own]) => own === entry)) {
    // Usually another replica has just called the ticket. But an entry that a torn commit has left would block the queue.
    tx.writeBookkeeping([['ZREM', keys.queue, entry]]);
    return true;
  }
  if (!situation) return ticket !== before;
  const findCandidates = (playing: Playing) =>
    lockCandidates(tx, situation.decision.party, playing, { shapes, rank: ticket.rank });
  if (!(await callTicket(tx, ticket, situation, findCandidates))) return ticket !== before;
  tx.writeBookkeeping(notePlacements(keys, [ticket], tx.now));
  return true;
}

/** What a ticket's timer does. Gives the time until the timer must run again, if it must. */
export const checkOnTicket = (dispatcher: Dispatcher, ticketId: string, timerId: string) =>
  dispatcher.run(async (tx) => {
    const isStillQueued = await reviewTicket(tx, ticketId);
    const ticket = tx.get(TICKET, ticketId);
    if (isStillQueued && ticket.checkAt <= tx.now) {
      const isNews = ticket.state === 'waiting' && tx.changeOf(TICKET, ticketId).events.length === 0;
      const payload = isNews && statusOf(ticket, await progressOf(tx, ticket), 'progress');
      const news = payload ? [{ type: 'queue.status', payload, playerIds: playerIdsOf(ticket) } as const] : [];
      tx.set(TICKET, ticketId, { ...ticket, checkAt: nextCheckAt(ticket.since, tx.now) }, news);
    }
    const own = TICKET.timers(tx.get(TICKET, ticketId), tx).find(({ timer }) => timer.id === timerId);
    return own && own.at - tx.now;
  });
