import { isAwaitedAt } from '../../machines/game-server/holds.ts';
import type { Hold } from '../../machines/game-server/schema.ts';
import type { ServerStatus } from '../../machines/game-server/skipping.ts';
import { arenasWanted } from '../../machines/queue/demand.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { readPlayerCount, readRooms } from '../records/arena-index.ts';
import { entriesFor, readEntries } from '../records/indexes.ts';
import { readGames, readPastShapes } from '../records/known-games.ts';
import { readClasses, type TicketClass } from '../records/queue-index.ts';
import { mapRead, readFlag } from '../records/reads.ts';

const MOST_SERVERS_LISTED = 1000;

/** The games that have an arena, in alphabetical order. */
export async function gameNames(tx: Transaction): Promise<string[]> {
  const noted = await tx.read(readGames);
  const hasArena = await tx.read(noted.map((game) => readFlag((keys) => ['EXISTS', keys.game(game)])));
  return noted.filter((_, i) => hasArena[i]).sort();
}

const sumOf = <T>(items: readonly T[], numberIn: (item: T) => number) =>
  items.reduce((sum, item) => sum + numberIn(item), 0);

function readGame(game: string, tickets: readonly TicketClass[]) {
  const reads = [readRooms(game), readPlayerCount(game), tickets.length > 0 && readPastShapes(game)] as const;
  return mapRead(reads, ([rooms, players, pastShapes = []]) => ({
    game,
    arenas: sumOf(rooms, ({ count }) => count),
    freeSeats: sumOf(rooms, ({ free, count }) => free * count),
    players,
    waitingPlayers: sumOf(tickets, ({ size, count }) => size * count),
    waitingParties: sumOf(tickets, ({ count }) => count),
    arenasWanted: arenasWanted(tickets, rooms.length > 0 ? rooms : pastShapes),
  }));
}

/** The games that have an arena or a ticket, in alphabetical order. */
export async function games(tx: Transaction) {
  const [noted, tickets] = await tx.read([readGames, readClasses()]);
  const names = [...new Set([...noted, ...tickets.map(({ game }) => game)])].sort();
  const all = await tx.read(
    names.map((name) =>
      readGame(
        name,
        tickets.filter(({ game }) => game === name),
      ),
    ),
  );
  return all.filter(({ arenas, waitingParties }) => arenas + waitingParties > 0);
}

/** Gives nothing for a game that no server has reported within a day, and that nobody waits for. */
export async function gameByName(tx: Transaction, name: string) {
  const [shapes, tickets] = await tx.read([readPastShapes(name), readClasses(name)]);
  return shapes.length + tickets.length > 0 ? tx.read(readGame(name, tickets)) : undefined;
}

/** The names of the servers with this status, in lower case. */
export const readServersThatAre = (status: ServerStatus, from = 0, count = MOST_SERVERS_LISTED) =>
  readEntries(
    (keys) => [...entriesFor(keys.gameServers, status), 'LIMIT', `${from}`, `${count}`],
    ([, name = '']) => decodeURIComponent(name),
  );

/**
 * The seats that the game is to wait for, in these arenas or in all. No seat is ever held for a hidden player, so every
 * viewer may see them.
 */
export async function holdsOn(tx: Transaction, server: string, arenaIds?: readonly string[]): Promise<Hold[]> {
  const { holds } = await tx.read(GAME_SERVER.read({ id: server, parts: arenaIds }));
  return holds.filter((hold) => isAwaitedAt(hold, tx.now));
}
