// What players do with a ticket that they have.
import type { Viewer } from '../../machines/hiding/viewer.ts';
import { isRefusal, refusal } from '../../machines/party/refusals.ts';
import { reviewed, withAgreement } from '../../machines/queue/lineup.ts';
import { isQueued } from '../../machines/queue/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { ticketOf } from '../queries/tickets.ts';
import { loadTicket, saveTicket, situationOf, tellTicket } from '../queue/reviews.ts';
import { decide } from './decide.ts';
import { OFFLINE } from './guests.ts';
import { lockParty } from './locks.ts';

const NOT_QUEUED = refusal('not-queued');

/** Locks the player's party, if they have one. */
async function lockTicketOf(tx: Transaction, viewer: Viewer, playerId: string) {
  const { partyId } = await tx.read(tx.record(PLAYER, playerId));
  if (partyId) await lockParty(tx, partyId);
  return loadTicket(tx, (await ticketOf(tx, viewer, playerId))?.id);
}

export async function cancel(tx: Transaction, viewer: Viewer, actorId: string) {
  const ticket = await lockTicketOf(tx, viewer, actorId);
  const outcome = await decide(tx, ticket?.partyId, { type: 'cancel', actorId, hasTicket: ticket !== undefined });
  if (isRefusal(outcome) || !ticket) return isRefusal(outcome) ? outcome : NOT_QUEUED;
  return { news: await tellTicket(tx, ticket.id, { type: 'cancelled' }, true) };
}

/** A member says yes to [Come along], which they may do until the party is called. */
export async function comeAlong(tx: Transaction, viewer: Viewer, playerId: string) {
  const ticket = await lockTicketOf(tx, viewer, playerId);
  const { presence } = tx.get(PLAYER, playerId);
  if (!presence || (presence.hidden && viewer.playerId !== playerId)) return OFFLINE;
  if (!ticket) return NOT_QUEUED;
  if (!isQueued(ticket)) return { ticket, news: [] };
  const after = reviewed(withAgreement(ticket, playerId), await situationOf(tx, ticket));
  if (after.ending) return refusal('party-too-large');
  return { ticket: after, news: await saveTicket(tx, after, true) };
}
