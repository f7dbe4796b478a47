// What happens to a ticket without a request: its turn comes, a member's match begins or ends, or its timer rings.
import { isRefusal } from '../../machines/party/refusals.ts';
import { nextCheckAt } from '../../machines/queue/deadlines.ts';
import { statusOf } from '../../machines/queue/news.ts';
import { isQueued, playerIdsOf } from '../../machines/queue/schema.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { TICKET } from '../kinds/ticket.ts';
import type { Search } from '../plans/candidates.ts';
import { playWithTicket } from '../plans/play-plans.ts';
import { progressOf } from '../queries/tickets.ts';
import { classEntries, notePlacement, type TicketClass } from '../records/queue-index.ts';
import { lockWithOwner, review, saveTicket } from './reviews.ts';

/** Gives nothing unless the ticket is in its queue, before and after. */
export async function reviewTicket(tx: Transaction, ticketId: string) {
  const ticket = await lockWithOwner(tx, ticketId);
  const situation = ticket && isQueued(ticket) ? await review(tx, ticketId) : undefined;
  return isQueued(tx.get(TICKET, ticketId)) ? situation : undefined;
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
  if (!situation?.play || ticket.state !== 'waiting') return true;
  const { decision, play, shapes: pastShapes } = situation;
  const outcome = await playWithTicket(tx, decision.party, ticket, play, { shapes, pastShapes });
  if (isRefusal(outcome) || outcome.ticket === ticket) return ticket !== before;
  await saveTicket(tx, outcome.ticket);
  tx.writeBookkeeping(notePlacement(keys, ticket, tx.now));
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
