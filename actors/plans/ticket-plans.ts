// What players do with a ticket that they have.
import assert from 'node:assert';
import { SEES_ALL, type Viewer } from '../../machines/hiding/viewer.ts';
import { isRefusal, refusal } from '../../machines/party/refusals.ts';
import type { FollowPreference } from '../../machines/player/preferences.ts';
import { reviewed, withAgreement } from '../../machines/queue/lineup.ts';
import { isQueued } from '../../machines/queue/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { ticketOf } from '../queries/tickets.ts';
import { loadTicketOf, saveTicket, situationOf, tellTicket, ticketIdOf } from '../queue/reviews.ts';
import { decide } from './decide.ts';
import { OFFLINE } from './guests.ts';
import { lockParty } from './locks.ts';

/** Locks the player's party, if they have one. */
async function lockTicketOf(tx: Transaction, viewer: Viewer, playerId: string) {
  const { partyId } = await tx.read(tx.record(PLAYER, playerId));
  if (partyId) await lockParty(tx, partyId);
  const id = ticketIdOf(tx, playerId);
  tx.readAhead(id !== undefined && TICKET.read({ id }));
  return (await ticketOf(tx, viewer, playerId)) && loadTicketOf(tx, playerId);
}

export async function cancel(tx: Transaction, viewer: Viewer, actorId: string) {
  const ticket = await lockTicketOf(tx, viewer, actorId);
  const outcome = await decide(tx, ticket?.partyId, { type: 'cancel', actorId, hasTicket: ticket !== undefined });
  if (isRefusal(outcome)) return outcome;
  assert(ticket, 'a party without a ticket refuses to cancel');
  return { news: await tellTicket(tx, ticket.id, { type: 'cancelled' }, true) };
}

/** A member says yes to [Come along], which they may do until the party is called. */
export async function comeAlong(tx: Transaction, viewer: Viewer, playerId: string) {
  const ticket = await lockTicketOf(tx, viewer, playerId);
  const { presence } = tx.get(PLAYER, playerId);
  if (!presence || (presence.hidden && viewer.playerId !== playerId)) return OFFLINE;
  if (!ticket) return refusal('not-queued');
  if (!isQueued(ticket)) return { ticket: (await ticketOf(tx, viewer, playerId)) ?? ticket, news: [] };
  const after = reviewed(withAgreement(ticket, playerId, true), await situationOf(tx, ticket));
  if (after.ending) return refusal('party-too-large');
  return { ticket: after, news: await saveTicket(tx, after, true) };
}

/** A member's new preference may change how many seats their party's ticket asks for, and outweighs an earlier yes. */
export async function followPreference(tx: Transaction, playerId: string, preference: FollowPreference) {
  const ticket = await lockTicketOf(tx, SEES_ALL, playerId);
  if (!ticket || !isQueued(ticket)) return;
  const situation = await situationOf(tx, ticket);
  if (!situation.play) return;
  const { context } = situation.play;
  const play = {
    ...situation.play,
    context: { ...context, preferences: { ...context.preferences, [playerId]: preference } },
  };
  await saveTicket(tx, reviewed(withAgreement(ticket, playerId, undefined), { ...situation, play }));
}
