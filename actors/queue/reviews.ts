// Loading a ticket with its owner, bringing it up to date, and noting what its players are to be told.
import { merged } from '../../machines/immutable.ts';
import { undecided } from '../../machines/party/decide.ts';
import { contextNeededToPlay } from '../../machines/party/play-rule.ts';
import { isLoggingIn } from '../../machines/party/rules.ts';
import { unformed } from '../../machines/party/schema.ts';
import { nextTicket, type TicketEvent } from '../../machines/queue/chart.ts';
import { type Owner, playerInChargeOf, reviewed, type Situation, soloMember } from '../../machines/queue/lineup.ts';
import { type News, newsOf, statusOf, whoNeedsStatus } from '../../machines/queue/news.ts';
import { isOwnedBy, type Ticket } from '../../machines/queue/schema.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { lockParty } from '../plans/locks.ts';
import { loadMoveContext } from '../plans/move-context.ts';
import { progressOf } from '../queries/tickets.ts';
import { readPastShapes } from '../records/known-games.ts';

/** Gives nothing for a ticket that has ended. */
async function loadTicket(tx: Transaction, id: string | undefined): Promise<Ticket | undefined> {
  const ticket = id === undefined ? undefined : await tx.read(tx.record(TICKET, id));
  return ticket?.state === 'ended' ? undefined : ticket;
}

/** The ticket that a loaded player, or their locked party, links to. */
export function ticketIdOf(tx: Transaction, playerId: string): string | undefined {
  const { partyId, ticketId } = tx.get(PLAYER, playerId);
  return partyId ? tx.get(PARTY, partyId).ticketId : ticketId;
}

/** Loads the ticket that `ticketIdOf` names, if that ticket still belongs to the player or their party. */
export async function loadTicketOf(tx: Transaction, playerId: string): Promise<Ticket | undefined> {
  const [{ partyId }, ticket] = [tx.get(PLAYER, playerId), await loadTicket(tx, ticketIdOf(tx, playerId))];
  if (!ticket || isOwnedBy(ticket, partyId, playerId)) return ticket;
  // The player has started a party since they were read. If a retry finds the same, the link is left from a torn commit.
  if (!tx.isRetry) throw new Restart();
  return undefined;
}

/** Replaces a loaded ticket. Gives the news for its players, which the commit sends. */
export async function saveTicket(tx: Transaction, after: Ticket, isAnswered = false): Promise<News[]> {
  const before = tx.get(TICKET, after.id);
  if (after === before) return [];
  const [playerIds, news] = [whoNeedsStatus(before, after), newsOf(before, after)];
  if (playerIds.length > 0) {
    const payload = statusOf(after, await progressOf(tx, after), before.state === 'called' ? 'returned' : 'joined');
    news.unshift({ type: 'queue.status', payload, playerIds });
  }
  tx.set(
    TICKET,
    after.id,
    after,
    news.map((each) => merged(each, { isAnswered })),
  );
  return news;
}

export const tellTicket = (tx: Transaction, id: string, event: TicketEvent, isAnswered?: boolean) =>
  saveTicket(tx, nextTicket(tx.get(TICKET, id), event, tx.now), isAnswered);

/** A locked party, or a loaded player who has none. */
export function ownerOf(tx: Transaction, { partyId, playerId = '' }: Pick<Ticket, 'partyId' | 'playerId'>): Owner {
  if (partyId) return { party: tx.get(PARTY, partyId), members: tx.get(PARTY, partyId).members };
  const { presence } = tx.get(PLAYER, playerId);
  return {
    party: unformed(''),
    members: [soloMember(playerId, presence, presence && isLoggingIn(tx.rules, presence))],
  };
}

/** The ticket's owner must be at hand, as for `ownerOf`. */
export async function situationOf(tx: Transaction, ticket: Ticket): Promise<Situation> {
  const owner = ownerOf(tx, ticket);
  const [{ party, members }, actor] = [owner, playerInChargeOf(owner, ticket)];
  const [context, shapes] = await Promise.all([
    actor && loadMoveContext(tx, party, contextNeededToPlay(party, actor)),
    tx.read(readPastShapes(ticket.game)),
  ]);
  const play = actor && context && { actorId: actor.id, actor, context, game: ticket.game, tries: 1, refusedBy: [] };
  return { decision: undecided(party, tx.rules, tx.now), members, play, shapes };
}

/** The ticket and its owner must be at hand. */
export async function review(tx: Transaction, ticketId: string): Promise<Situation> {
  const situation = await situationOf(tx, tx.get(TICKET, ticketId));
  await saveTicket(tx, reviewed(tx.get(TICKET, ticketId), situation));
  return situation;
}

/** Loads a ticket and locks its party. Ends a ticket that its owner has lost the link to, as after a torn commit. */
export async function lockWithOwner(tx: Transaction, ticketId: string): Promise<Ticket | undefined> {
  const ticket = await loadTicket(tx, ticketId);
  // A deadline that has passed is committed even if the plan changes nothing else.
  tx.writeBookkeeping([]);
  if (!ticket) return undefined;
  const { partyId, playerId = '' } = ticket;
  const owner = partyId ? await lockParty(tx, partyId) : await tx.read(tx.record(PLAYER, playerId));
  if (owner.ticketId === ticketId) return ticket;
  await tellTicket(tx, ticketId, { type: partyId ? 'partyEnded' : 'graceExpired' });
  return undefined;
}
