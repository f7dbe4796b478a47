// Arenas by game and by player. A game's entries sort by size and then by free seats, so that among the arenas of one
// size, one range query finds the fullest that has room for a party, however many arenas there are.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { type Arena, type ArenaPlace, foldServer, type GameServer } from '../../machines/game-server/schema.ts';
import { freeSeats, type Room } from '../../machines/game-server/seats.ts';
import { allEntries, entriesFor, type IndexEntry, readEntries } from './indexes.ts';
import { type OpFor, readList } from './reads.ts';

const MOST_GAMES = '1000';

const sortable = (count: number) => String(count).padStart(4, '0');

export const listingEntries = (server: GameServer, keys: Keys): IndexEntry[] =>
  server.arenas.map((arena) => {
    const [seats, free] = [sortable(arena.seats), sortable(freeSeats(server, arena))];
    return [keys.game(arena.game), [seats, free, encodeURIComponent(foldServer(server.name)), arena.id].join('\t')];
  });

export const listedArenaIn = ([seats, free, server = '', arenaId = '']: string[]): Room & ArenaPlace => ({
  seats: Number(seats),
  free: Number(free),
  server: decodeURIComponent(server),
  arenaId,
});

const readListed = (opFor: OpFor) => readEntries(opFor, listedArenaIn);

const ONLY_ONE = ['LIMIT', '0', '1'];

export const readArenasOf = (game: string) => readListed((keys) => allEntries(keys.game(game)));

export const readLargest = (game: string) =>
  readListed((keys) => ['ZREVRANGEBYLEX', keys.game(game), '+', '-', ...ONLY_ONE]);

export function readFullest(game: string, seats: number, count: number) {
  const range = [`[${sortable(seats)}\t${sortable(count)}`, `(${sortable(seats)}\n`];
  return readListed((keys) => ['ZRANGEBYLEX', keys.game(game), ...range, ...ONLY_ONE]);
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

// The lists of games, and of each game's arena sizes, only say where to look. Every report adds its own again, and they
// expire by themselves, so no commit has to know whether it removes a game's last arena.

export const readGames = readList(({ games }) => ['ZRANGEBYSCORE', games, '-inf', '+inf', 'LIMIT', '0', MOST_GAMES]);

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
    ['PEXPIRE', key, String(leaseMs)],
  ]);
}
