// Arenas by game, by player and by free seats. A game's entries sort by size, free seats and turn, so that among the
// arenas of one size, one range query finds the fullest that has room for a party, however many arenas there are.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { type Arena, type ArenaPlace, foldServer, type GameServer } from '../../machines/game-server/schema.ts';
import { freeSeats, type Room } from '../../machines/game-server/seats.ts';
import { takesPlacements } from '../../machines/game-server/skipping.ts';
import { entriesFor, type IndexEntry, readEntries } from './indexes.ts';
import { type OpFor, readList } from './reads.ts';

/** Twenty servers that each report as many games as they may. Beyond that, the names that are longest unreported go. */
const MOST_NOTED = 20_000;

const sortable = (count: number) => String(count).padStart(4, '0');

/** The arenas of a silent server are not listed, and those of a drained or skipped server are listed as full. */
export const listingEntries = (server: GameServer, keys: Keys): IndexEntry[] =>
  (server.lease?.isSilent ? [] : server.arenas).map((arena) => {
    const [seats, free] = [sortable(arena.seats), sortable(takesPlacements(server) ? freeSeats(server, arena) : 0)];
    // Arenas that 0.2.0 stored have no turn. `~` sorts after every server's name, so those arenas come first.
    const turn = arena.turnAt === undefined ? [] : [`~${String(arena.turnAt).padStart(14, '0')}`];
    const fields = [seats, free, ...turn, encodeURIComponent(foldServer(server.name)), arena.id];
    return [keys.game(arena.game), fields.join('\t')];
  });

export type ListedArena = Room & ArenaPlace;

export const listedArenaIn = (fields: string[]): ListedArena => ({
  seats: Number(fields[0]),
  free: Number(fields[1]),
  server: decodeURIComponent(fields.at(-2) ?? ''),
  arenaId: fields.at(-1) ?? '',
});

const readListed = (opFor: OpFor) => readEntries(opFor, listedArenaIn);

const ONLY_ONE = ['LIMIT', '0', '1'];

/** For each size and number of free seats that the game's arenas have, how many such arenas there are. */
export const readTally = (game: string) =>
  readEntries(
    (keys) => ['TALLY', keys.game(game)],
    ([, free, count]) => ({ free: Number(free), count: Number(count) }),
  );

export const readLargest = (game: string) =>
  readListed((keys) => ['ZREVRANGEBYLEX', keys.game(game), '+', '-', ...ONLY_ONE]);

export function readFullest(game: string, seats: number, count: number, limit: number) {
  const range = [`[${sortable(seats)}\t${sortable(count)}`, `(${sortable(seats)}\n`];
  return readListed((keys) => ['ZRANGEBYLEX', keys.game(game), ...range, 'LIMIT', '0', `${limit}`]);
}

export const seatEntries = ({ name, arenas }: GameServer, keys: Keys): IndexEntry[] =>
  arenas.flatMap(({ id, state, playerIds }) =>
    playerIds.map((playerId): IndexEntry => [keys.seated(name), [playerId, state, id].join('\t')]),
  );

/** The arenas of a server that list this player. */
export const readSeats = (server: string, playerId: string) =>
  readEntries(
    (keys) => entriesFor(keys.seated(server), playerId),
    ([, state, arenaId = '']) => ({ server, arenaId, state: state as Arena['state'] }),
  );

export const roomEntries = (server: GameServer, keys: Keys): IndexEntry[] =>
  server.arenas.map((arena) => [keys.rooms(server.name), `${sortable(freeSeats(server, arena))}\t${arena.id}`]);

/** The id of the server's arena that has most free seats, if the server has any arena. */
export const readRoomiest = (server: string) =>
  readEntries(
    (keys) => ['ZREVRANGEBYLEX', keys.rooms(server), '+', '-', ...ONLY_ONE],
    ([, arenaId = '']) => arenaId,
  );

// The lists of games, and of each game's arena sizes, only say where to look. Every report adds its own again, and they
// expire by themselves, so no commit has to know whether it removes a game's last arena.

export const readGames = readList(({ games }) => ['ZRANGEBYSCORE', games, '-inf', '+inf']);

export const readSizes = (game: string) => readList((keys) => ['ZRANGEBYSCORE', keys.arenaSizes(game), '-inf', '+inf']);

export function noteGames(keys: Keys, arenas: readonly Arena[], now: number, leaseMs: number): Op[] {
  const byKey = new Map<string, Set<string>>();
  const note = (key: string, value: string) => byKey.set(key, (byKey.get(key) ?? new Set<string>()).add(value));
  for (const { game, seats } of arenas) {
    note(keys.games, game);
    note(keys.arenaSizes(game), String(seats));
  }
  return [...byKey].flatMap(([key, values]): Op[] => [
    ['ZADD', key, ...[...values].flatMap((value) => [String(now + leaseMs), value])],
    ['ZREMRANGEBYSCORE', key, '-inf', String(now)],
    ['ZREMRANGEBYRANK', key, '0', `${-MOST_NOTED - 1}`],
    ['PEXPIRE', key, String(leaseMs)],
  ]);
}
