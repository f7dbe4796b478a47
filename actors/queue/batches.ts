// Calling several tickets of a game in one commit, which shares its round trips among them.
import { idsOf } from '../../machines/player/schema.ts';
import { BATCH_SEATS, batchOf } from '../../machines/queue/batch.ts';
import { aheadOf } from '../../machines/queue/matcher.ts';
import type { Ticket } from '../../machines/queue/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PLAYER } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import type { Search } from '../plans/candidates.ts';
import { lockParties } from '../plans/locks.ts';
import { lockArenas } from '../plans/seats.ts';
import { readFullest, readSeats } from '../records/arena-index.ts';
import { readPastShapes } from '../records/known-games.ts';
import { notePlacements, readFirstInClass, readWaiting, type TicketClass } from '../records/queue-index.ts';
import { mapRead } from '../records/reads.ts';
import { callTicket, reviewTicket } from './turns.ts';

const ONE_SEAT = { size: 1 };

const readFirstOfEach = (classes: readonly TicketClass[]) =>
  mapRead(
    classes.map((each) => readFirstInClass(each, Math.ceil(BATCH_SEATS / each.size))),
    (pages) => pages.flat(),
  );

/**
 * Calls the next tickets of these classes, until one gets no seats, and says whether it has called any. The first class
 * is next in line. If a record changes before the commit, the batch is dropped, and the pass calls one
 * ticket by itself.
 */
export async function callBatch(
  tx: Transaction,
  game: string,
  classes: readonly TicketClass[],
  shapes: Search['shapes'],
) {
  if (tx.isRetry) return false;
  tx.trips.waitBrieflyForLocks();
  const [first, byShape] = await tx.read([
    readFirstOfEach(classes),
    shapes.map((shape) => readFullest(game, shape, ONE_SEAT, BATCH_SEATS)),
  ]);
  const batch = batchOf(first, byShape);
  if (batch.tickets.length < 2 || batch.tickets[0]?.ticketId !== classes[0]?.ticketId) return false;

  const stored = await tx.read(batch.tickets.map(({ ticketId }) => tx.record(TICKET, ticketId)));
  const soloPlayers = stored.map(({ playerId }) => playerId !== undefined && tx.record(PLAYER, playerId));
  tx.readAhead(readPastShapes(game));
  await lockParties(
    tx,
    stored.flatMap(({ partyId }) => partyId ?? []),
    soloPlayers,
  );
  const situations = await tx.together(stored, ({ id }) => reviewTicket(tx, id));

  const members = situations.flatMap((situation) => situation?.members ?? []);
  const seatedIds = situations.flatMap((situation) => situation?.play?.context.inWaitingRoom ?? []);
  // A player who is in a waiting room already may keep that seat.
  const seated = await tx.read(
    members.map(({ id, session }) => seatedIds.includes(id) && readSeats(session?.server ?? '', id)),
  );
  const arenas = [...batch.rooms, ...seated.flatMap((seats) => seats ?? [])];
  // The queue is read again under the locks: an earlier ticket may have become ready while we waited for them.
  const { serverIds, extra } = await lockArenas(tx, arenas, idsOf(members), [
    readWaiting(game),
    readFirstOfEach(classes),
  ]);
  const called: Ticket[] = [];
  let waiting = extra.flat();

  for (const [i, { id }] of stored.entries()) {
    const [ticket, situation] = [tx.get(TICKET, id), situations[i]];
    const servers = serverIds.map((serverId) => tx.get(GAME_SERVER, serverId));
    const candidates = { shapes, servers, ahead: aheadOf(ticket.rank, waiting) };
    if (!situation || !(await callTicket(tx, ticket, situation, async () => candidates))) break;
    waiting = waiting.filter(({ ticketId }) => ticketId !== id);
    called.push(ticket);
  }
  tx.writeBookkeeping(notePlacements(tx.store.keys, called, tx.now));
  return called.length > 0;
}
