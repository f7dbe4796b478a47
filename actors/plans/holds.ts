// Holding seats in arenas, and giving them back.
import { held, released, type Whereabouts } from '../../machines/game-server/changes.ts';
import { type Arena, type GameServer, isSameServer } from '../../machines/game-server/schema.ts';
import { arenaOf, freeSeats, fullest } from '../../machines/game-server/seats.ts';
import { actingLeaderOf } from '../../machines/party/roles.ts';
import type { Member } from '../../machines/party/schema.ts';
import type { NoPlacement, Placement } from '../../machines/party/topics/play.ts';
import { OutOfDate } from '../dispatch/restarts.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { findFullest, findLargest, findSeats, listedIn, readSizes, seatsIn } from '../records/arena-index.ts';
import { fieldsIn } from '../records/indexes.ts';
import type { HoldLink } from '../records/records.ts';
import { holdIsAsRead } from '../records/writes.ts';

export const whereaboutsOf = ({ id, session }: Member): Whereabouts => ({ id, server: session?.server });

const idsOf = (players: readonly { id: string }[]) => players.map(({ id }) => id);

/** The commit depends on these, so that a seat which is held meanwhile is not left behind. */
function holdsOf(tx: Transaction, playerIds: readonly string[]): HoldLink[] {
  const players = playerIds.map((id) => tx.player(id));
  for (const player of players) tx.expect(holdIsAsRead(tx.store.keys, player));
  return players.flatMap(({ hold }) => hold ?? []);
}

/** The players must be loaded. */
export async function releaseSeats(tx: Transaction, playerIds: readonly string[]): Promise<void> {
  if (playerIds.length === 0) return;
  for (const server of await tx.servers.lockWith(holdsOf(tx, playerIds))) tx.servers.set(released(server, playerIds));
}

/** `servers` are all that are locked, and so all on which these players held a seat before. */
function moveHolds(
  tx: Transaction,
  servers: GameServer[],
  to: { server: GameServer; arena: Arena },
  players: readonly Whereabouts[],
) {
  for (const server of servers)
    tx.servers.set(server === to.server ? held(server, to.arena, players, tx.now) : released(server, idsOf(players)));
}

/** Where to look for an arena. */
export interface Search {
  readonly game: string;
  readonly sizes: readonly number[];
}

/** This comes before any lock, whose lease would run out while the search waits in line. */
export async function startSearch(tx: Transaction, game: string): Promise<Search> {
  const { keys } = tx.store;
  const { also } = await tx.load({ also: [readSizes(keys, game)] });
  // It is the server's lock that keeps an arena from being overbooked. This only keeps all from rushing at the same one.
  await tx.waitInLine(keys.game(game));
  return { game, sizes: fieldsIn(also[0]).flat().map(Number) };
}

/** Holds seats for all of them in the fullest arena that has room, in place of any that they held. */
export async function holdSeats(
  tx: Transaction,
  { game, sizes }: Search,
  players: readonly Whereabouts[],
): Promise<Placement | NoPlacement> {
  const { keys } = tx.store;
  const [ids, count] = [idsOf(players), players.length];
  const { also } = await tx.load({
    players: ids,
    also: [
      ...players.map(({ id, server = '' }) => findSeats(keys, server, id)),
      findLargest(keys, game),
      ...sizes.filter((seats) => seats >= count).map((seats) => findFullest(keys, game, seats, count)),
    ],
  });
  const seated = players.flatMap(({ server = '' }, i) => seatsIn(also[i]).map(({ arenaId }) => ({ server, arenaId })));
  const [[largest] = [], ...fullestBySize] = also.slice(count).map(listedIn);
  if (!largest) return 'unknown-game';
  if (largest.seats < count) return 'party-too-large';

  // The index counts their own seats as taken, so an arena in which they have some may have room after all.
  const listed = fullest(fullestBySize.flat(), count);
  const servers = await tx.servers.lockWith([...holdsOf(tx, ids), ...seated, ...(listed ? [listed] : [])]);
  const rooms = servers.flatMap((server) =>
    server.arenas
      .filter((arena) => arena.game === game)
      .map((arena) => {
        const free = freeSeats(server, arena, ids);
        return { server, arena, seats: arena.seats, free, own: free - freeSeats(server, arena) };
      }),
  );
  const chosen = fullest(
    rooms.sort((a, b) => b.own - a.own),
    count,
  );
  if (!chosen && listed) throw new OutOfDate();
  if (!chosen) return 'no-room';

  tx.assertRoom();
  moveHolds(tx, servers, chosen, players);
  return { server: chosen.server.name, arena: chosen.arena.id };
}

/**
 * If the leader has an arena on `destination`, holds seats there for the members whom this command has called to it.
 * Otherwise `play` would give the same seats to others while they are on their way.
 */
export async function holdSeatsWithLeader(
  tx: Transaction,
  partyId: string,
  destination: GameServer | undefined,
): Promise<void> {
  const { party, events } = tx.decisionOn(partyId);
  const leader = actingLeaderOf(party);
  const seen = leader && !leader.hidden && destination && arenaOf(destination, leader.id);
  if (!seen) return;
  const called = events.flatMap(({ type, payload }) =>
    type === 'follow.summoned' && isSameServer(payload.server, destination.name) ? payload.playerIds : [],
  );
  const players = party.members.filter(({ id, hidden }) => called.includes(id) && !hidden).map(whereaboutsOf);
  const ids = idsOf(players);
  // One who goes by themselves may go and watch.
  if (ids.length === 0 || freeSeats(destination, seen, ids) < ids.length) return;

  await tx.load({ players: ids });
  const servers = await tx.servers.lockWith([...holdsOf(tx, ids), { server: destination.name, arenaId: seen.id }]);
  const server = servers.find(({ name }) => isSameServer(name, destination.name)) as GameServer;
  const arena = server.arenas.find(({ id }) => id === seen.id);
  if (!arena || freeSeats(server, arena, ids) < ids.length) throw new OutOfDate();
  moveHolds(tx, servers, { server, arena }, players);
}
