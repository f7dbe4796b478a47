// Arenas by game, by player and by free seats. A game's entries sort by shape, room and turn, so that among the arenas
// of one shape, one range query finds the fullest that has room for a party, however many arenas there are.

import type { Keys } from '../../infra/store/keys.ts';
import { type Arena, type ArenaPlace, foldServer, type GameServer } from '../../machines/game-server/schema.ts';
import { gapNeeded, type Room, roomOf, type Shape, type Want } from '../../machines/game-server/shapes.ts';
import { takesPlacements } from '../../machines/game-server/skipping.ts';
import { roomIn } from '../../machines/game-server/teams.ts';
import { entriesFor, type IndexEntry, ONLY_ONE, readCountFor, readEntries, readTally } from './indexes.ts';
import { mapRead, type OpFor, readNumber } from './reads.ts';

const sortable = (count: number) => String(count).padStart(4, '0');

/** Such as `0008`, or `0008/4//` for two teams of four. */
export function shapeText({ seats, teamSize, maxPartySize, dropIn }: Shape): string {
  const rules = [teamSize, maxPartySize, dropIn && 1];
  return [sortable(seats), ...(rules.some(Boolean) ? rules : [])].join('/');
}

export function shapeIn(text: string): Shape {
  const [seats = 0, teamSize, maxPartySize, dropIn] = text.split('/').map((part) => Number(part) || undefined);
  return { seats, teamSize, maxPartySize, dropIn: dropIn ? true : undefined };
}

const roomText = ({ gap, free }: Pick<Room, 'gap' | 'free'>) =>
  gap === free ? sortable(gap) : `${sortable(gap)}.${sortable(free)}`;

const serverText = ({ name }: GameServer) => encodeURIComponent(foldServer(name));

/** The arenas of a silent server are not listed, and those of a drained or skipped server are listed as full. */
export const listingEntries = (server: GameServer, keys: Keys): IndexEntry[] =>
  (server.lease?.isSilent ? [] : server.arenas).map((arena) => {
    const room = takesPlacements(server) ? roomIn(server, arena) : { gap: 0, free: 0 };
    // Arenas that 0.2.0 stored have no turn. `~` sorts after every server's name, so those arenas come first.
    const turn = arena.turnAt === undefined ? [] : [`~${String(arena.turnAt).padStart(14, '0')}`];
    return [
      keys.game(arena.game),
      [shapeText(arena), roomText(room), ...turn, serverText(server), arena.id].join('\t'),
    ];
  });

export type ListedArena = Room & ArenaPlace;

export const placeIn = (fields: string[]): ArenaPlace => ({
  server: decodeURIComponent(fields.at(-2) ?? ''),
  arenaId: fields.at(-1) ?? '',
});

function listedArenaIn(fields: string[]): ListedArena {
  const [gap = 0, free = gap] = (fields[1] ?? '').split('.').map(Number);
  return Object.assign(roomOf(shapeIn(fields[0] ?? ''), free, gap), placeIn(fields));
}

const readListed = (opFor: OpFor) => readEntries(opFor, listedArenaIn);

/** For each shape and room that the game's arenas have, one such arena and how many there are. */
export const readRooms = (game: string) => readTally((keys) => keys.game(game), listedArenaIn);

/** For each of these shapes that the game has an arena of, the arena with most room. */
export function readRoomiestOfEach(game: string, shapes: readonly Shape[]) {
  const readOne = (text: string) =>
    readListed((keys) => ['ZREVRANGEBYLEX', keys.game(game), `(${text}\n`, `[${text}\t`, ...ONLY_ONE]);
  return mapRead(shapes.map(shapeText).map(readOne), (found) => found.flat());
}

export function readFullest(game: string, shape: Shape, want: Want, limit: number) {
  const range = [`[${shapeText(shape)}\t${sortable(gapNeeded(shape, want))}`, `(${shapeText(shape)}\n`];
  return readListed((keys) => ['ZRANGEBYLEX', keys.game(game), ...range, 'LIMIT', '0', `${limit}`]);
}

/** The arenas that have players, by their number, so that a game's players are counted without a look at each arena. */
export const occupancyEntries = (server: GameServer, keys: Keys): IndexEntry[] =>
  (server.lease?.isSilent ? [] : server.arenas)
    .filter(({ playerIds }) => playerIds.length > 0)
    .map(({ id, game, state, playerIds }) => [
      keys.occupancy(game),
      [playerIds.length, state, serverText(server), id].join('\t'),
    ]);

export const readPlayerCount = (game: string) =>
  mapRead(
    readTally(
      (keys) => keys.occupancy(game),
      ([players]) => ({ players: Number(players) }),
    ),
    (tally) => tally.reduce((sum, { players, count }) => sum + players * count, 0),
  );

/** Also has the players who have lately left a running match, so that their way back is found. */
export const seatEntries = ({ name, arenas }: GameServer, keys: Keys): IndexEntry[] =>
  arenas.flatMap(({ id, state, playerIds, teamOf, running }) =>
    [
      ...playerIds.map((playerId) => [playerId, state, ...[teamOf?.[playerId] ?? []].flat()]),
      ...(running?.leavers?.map((leaver) => [leaver.id, 'left']) ?? []),
    ].map((fields): IndexEntry => [keys.seated(name), [...fields, id].join('\t')]),
  );

/** The arenas of a server that list this player, or whose match the player has lately left. */
export const readSeatsEver = (server: string, playerId: string) =>
  readEntries(
    (keys) => entriesFor(keys.seated(server), playerId),
    (fields) => ({
      server,
      arenaId: fields.at(-1) ?? '',
      state: fields[1] as Arena['state'] | 'left',
      team: fields.length > 3 ? Number(fields[2]) : undefined,
    }),
  );

/** The arenas of a server that list this player. */
export const readSeats = (server: string, playerId: string) =>
  mapRead(readSeatsEver(server, playerId), (seats) =>
    seats.flatMap(({ state, ...seat }) => (state === 'left' ? [] : { ...seat, state })),
  );

export const readSeatCount = (server: string, playerId: string) =>
  readCountFor((keys) => keys.seated(server), playerId);

export const roomEntries = (server: GameServer, keys: Keys): IndexEntry[] =>
  server.arenas.map((arena) => [
    keys.rooms(server.name),
    [shapeText(arena), sortable(roomIn(server, arena).gap), arena.id].join('\t'),
  ]);

export const idEntries = (server: GameServer, keys: Keys): IndexEntry[] =>
  server.arenas.map(({ id }) => [keys.arenaIds, `${id}\t${serverText(server)}`]);

export const placeInIdEntry = ([arenaId = '', server = '']: string[]): ArenaPlace => placeIn([server, arenaId]);

/** Arenas on different servers may have the same id. */
export const readArenasWithId = (arenaId: string, from: number, limit: number) =>
  readEntries((keys) => [...entriesFor(keys.arenaIds, arenaId), 'LIMIT', `${from}`, `${limit}`], placeInIdEntry);

export const readCountWithId = (arenaId: string) => readCountFor((keys) => keys.arenaIds, arenaId);

export const readArenaCount = (server: string) => readNumber((keys) => ['ZCARD', keys.rooms(server)]);

/** For each shape of arena on the server, the id of one with most room. Which shape takes a party depends on its size. */
export const readRoomiest = (server: string) =>
  mapRead(
    readTally(
      (keys) => keys.rooms(server),
      ([shape, , arenaId = '']) => ({ shape, arenaId }),
    ),
    (rooms) => [...new Map(rooms.map(({ shape, arenaId }) => [shape, arenaId])).values()],
  );
