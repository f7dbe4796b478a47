// A ticket follows its party, its solo player and its held seats. This runs at the end of every plan, so that no command
// has to think of tickets, and it costs nothing unless a changed record links to one.
import { exists, findMember, type Party } from '../../machines/party/schema.ts';
import { isOwnedBy, isQueued, type Ticket } from '../../machines/queue/schema.ts';
import { newsOfCalls } from '../../machines/queue/tickets.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PARTY } from '../kinds/party.ts';
import { FIELD, PLAYER, unlink } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { ifReadable } from '../records/reads.ts';
import { review, tellTicket } from './reviews.ts';

const isLive = (tx: Transaction, id: string) => tx.isOurs(TICKET, id) && tx.get(TICKET, id).state !== 'ended';

const handOver = (tx: Transaction, id: string, owner: Pick<Ticket, 'partyId' | 'playerId'>) =>
  tx.set(TICKET, id, { ...tx.get(TICKET, id), partyId: undefined, playerId: undefined, ...owner });

const reviewIfQueued = async (tx: Transaction, id: string) => isQueued(tx.get(TICKET, id)) && review(tx, id);

/** `joined` is the party that the player has got into, if any. */
async function followSoloPlayer(tx: Transaction, playerId: string, id: string, joined: Party | undefined) {
  // The player has started a party since they were read, so this commit will fail.
  if (isLive(tx, id) && !isOwnedBy(tx.get(TICKET, id), undefined, playerId)) return;
  if (isLive(tx, id) && joined?.leaderId === playerId) {
    handOver(tx, id, { partyId: joined.id });
    tx.set(PARTY, joined.id, { ...joined, ticketId: id });
  } else if (isLive(tx, id) && joined) await tellTicket(tx, id, { type: 'joinedParty' });
  if (isLive(tx, id)) await reviewIfQueued(tx, id);
  // A logout writes the player's links anew, and does not know that this one has ended.
  if (!isLive(tx, id) && !tx.get(PLAYER, playerId).presence)
    tx.writeBookkeeping([unlink(tx.store.keys, playerId, FIELD.ticket)]);
}

async function followParty(tx: Transaction, partyId: string, id: string) {
  // A torn commit has left the party's link to a ticket that has passed to its leader.
  if (isLive(tx, id) && !isOwnedBy(tx.get(TICKET, id), partyId)) return;
  const { before, after, events } = tx.changeOf(PARTY, partyId);
  if (exists(after)) {
    if (isLive(tx, id)) await reviewIfQueued(tx, id);
    if (!isLive(tx, id)) tx.set(PARTY, partyId, { ...after, ticketId: undefined });
    return;
  }
  if (!isLive(tx, id)) return;
  // A player who has invited a friend in vain has not chosen to stop waiting.
  const hasExpired = events.some(
    (event) => event.type === 'party.disbanded' && event.payload.reason === 'expired-alone',
  );
  if (!hasExpired) return void (await tellTicket(tx, id, { type: 'partyEnded' }));
  await tx.read(tx.record(PLAYER, before.leaderId));
  handOver(tx, id, { playerId: before.leaderId });
  await reviewIfQueued(tx, id);
}

export async function updateTickets(tx: Transaction): Promise<void> {
  const servers = tx.changesOf(GAME_SERVER).filter(({ before, after }) => before.holds !== after.holds);
  const holds = (when: 'before' | 'after') => servers.flatMap((change) => change[when].holds);
  const calls = servers.length > 0 ? newsOfCalls(holds('before'), holds('after')) : [];
  const changed = tx
    .changesOf(PARTY)
    .filter(({ before, after }) => before.members !== after.members || before.leaderId !== after.leaderId);
  const parties = changed.flatMap(({ id, before, after }) => {
    const ticketId = exists(after) ? after.ticketId : before.ticketId;
    return ticketId ? { id, ticketId } : [];
  });
  const players = tx.changesOf(PLAYER).flatMap(({ id, before: { ticketId, presence }, after }) => {
    const joined = ticketId ? changed.find((party) => findMember(party.after, id))?.after : undefined;
    return ticketId && (joined || presence !== after.presence) ? { id, ticketId, joined } : [];
  });
  const ids = new Set([...calls, ...parties, ...players].map(({ ticketId }) => ticketId));
  if (ids.size === 0) return;
  await tx.read([...ids].map((id) => ifReadable(tx.record(TICKET, id))));

  for (const { ticketId, call, events } of calls)
    if (isLive(tx, ticketId) && tx.get(TICKET, ticketId).calls === call)
      for (const event of events) await tellTicket(tx, ticketId, event);
  for (const { id, ticketId } of parties) await followParty(tx, id, ticketId);
  await Promise.all(players.map(({ id, ticketId, joined }) => followSoloPlayer(tx, id, ticketId, joined)));
}
