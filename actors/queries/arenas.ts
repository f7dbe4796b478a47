// A game's arenas, queue and servers in detail, for operators. Every list is read a page at a time.
import { type Arena, type ArenaPlace, foldServer, type GameServer } from '../../machines/game-server/schema.ts';
import { takenSeats } from '../../machines/game-server/seats.ts';
import type { ServerStatus } from '../../machines/game-server/skipping.ts';
import { outlooksBySize } from '../../machines/queue/outlook.ts';
import { isQueued } from '../../machines/queue/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { readHolds } from '../kinds/game-server-storage.ts';
import { readPresenceOf } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { placeIn, readArenaCount, readArenasWithId, readCountWithId, readRooms } from '../records/arena-index.ts';
import { type DeadServer, readDeadServers } from '../records/dead-servers.ts';
import { allEntries, readCountFor, readEntries } from '../records/indexes.ts';
import { readPastShapes } from '../records/known-games.ts';
import { readWaiting } from '../records/queue-index.ts';
import { ifReadable } from '../records/reads.ts';
import { readServersThatAre } from './games.ts';

export const PAGE_SIZE = 25;
export const MOST_NAMED_IN_AN_ARENA = 32;

export const TROUBLED = ['skipped', 'silent', 'drained'] as const;

export interface ServersArena {
  readonly server: GameServer;
  readonly arena: Arena;
}

const pageOf = (key: string, from: number) => [...allEntries(key), 'LIMIT', `${from}`, `${PAGE_SIZE}`] as const;

async function arenasAt(tx: Transaction, places: readonly ArenaPlace[]): Promise<ServersArena[]> {
  const found = await tx.read(
    places.map(({ server, arenaId }) => ifReadable(GAME_SERVER.read({ id: server, parts: [arenaId] }))),
  );
  return found.flatMap((server) => server?.arenas.map((arena) => ({ server, arena })) ?? []);
}

/** The fullest come first. The arenas of a silent server are not among them. */
export const arenasOfGame = async (tx: Transaction, game: string, from: number) =>
  arenasAt(tx, await tx.read(readEntries((keys) => pageOf(keys.game(game), from), placeIn)));

/** A page of the arenas of the server that has this name, followed by the arenas that have this name as their id. */
export async function arenasNamed(tx: Transaction, name: string, from: number) {
  const [ofServer, withId] = await tx.read([readArenaCount(name), readCountWithId(name)]);
  const placeOf = (fields: string[]) => ({ server: name, arenaId: fields.at(-1) ?? '' });
  const places = await tx.read([
    readEntries((keys) => pageOf(keys.rooms(name), from), placeOf),
    readArenasWithId(name, Math.max(from - ofServer, 0), PAGE_SIZE),
  ]);
  return { arenas: await arenasAt(tx, places.flat().slice(0, PAGE_SIZE)), total: ofServer + withId };
}

/** The names of the players who have seats in these arenas and are online, by id. */
export async function namesIn(tx: Transaction, arenas: readonly ServersArena[]): Promise<Map<string, string>> {
  const ids = arenas.flatMap(({ server, arena }) => [...takenSeats(server, arena)].slice(-MOST_NAMED_IN_AN_ARENA));
  const players = await tx.read(ids.map((id) => ifReadable(readPresenceOf(id))));
  return new Map(players.flatMap((player) => (player?.presence ? [[player.id, player.presence.name] as const] : [])));
}

/** In the order of the queue. */
export async function ticketsOfGame(tx: Transaction, game: string, from: number) {
  const ids = await tx.read(
    readEntries(
      (keys) => pageOf(keys.line(game), from),
      ([, id = '']) => id,
    ),
  );
  const tickets = await tx.read(ids.map((id) => ifReadable(tx.record(TICKET, id))));
  return tickets.flatMap((ticket, i) => (ticket && isQueued(ticket) ? { ticket, position: from + i + 1 } : []));
}

export async function outlooksOfGame(tx: Transaction, game: string) {
  const [rooms, pastShapes, waiting] = await tx.read([readRooms(game), readPastShapes(game), readWaiting(game)]);
  return outlooksBySize(rooms.length > 0 ? rooms : pastShapes, rooms, waiting);
}

/** Those of the servers that are running, with their holds and without their arenas. */
export async function serversNamed(tx: Transaction, names: readonly string[]): Promise<GameServer[]> {
  const found = await tx.read(
    names.map((id) => [ifReadable(GAME_SERVER.read({ id, parts: [] })), ifReadable(readHolds(id))] as const),
  );
  return found.flatMap(([server, holds = []]) => (server?.lease ? { ...server, holds } : []));
}

/** The servers that need an operator, and then a page of those that offer their arenas, of which there are `offering`. */
export async function serverList(tx: Transaction, from: number) {
  const [troubled, page, offering] = await tx.read([
    TROUBLED.map((status) => readServersThatAre(status)),
    readServersThatAre('offering', from, PAGE_SIZE),
    readCountFor((keys) => keys.gameServers, 'offering'),
  ]);
  return { servers: await serversNamed(tx, [...troubled.flat(), ...page]), offering };
}

/** Up to a page of servers for each status, with all their arenas. */
export async function serversThatAre(tx: Transaction, statuses: readonly ServerStatus[]): Promise<GameServer[]> {
  const names = (await tx.read(statuses.map((status) => readServersThatAre(status, 0, PAGE_SIZE)))).flat();
  return (await tx.read(names.map((id) => ifReadable(GAME_SERVER.read({ id }))))).flatMap((server) => server ?? []);
}

/** The latest first. `isDead` is false if the server has come back since, or has died again. */
export async function serverDeaths(tx: Transaction): Promise<(DeadServer & { isDead: boolean })[]> {
  const deaths = (await tx.read(ifReadable(readDeadServers(tx.store.roughNow)))) ?? [];
  const servers = await tx.read(deaths.map(({ name }) => ifReadable(GAME_SERVER.read({ id: name, parts: [] }))));
  const names = deaths.map(({ name }) => foldServer(name));
  return deaths.map((death, i) => ({
    ...death,
    isDead: !servers[i]?.lease && names.indexOf(names[i] as string) === i,
  }));
}
