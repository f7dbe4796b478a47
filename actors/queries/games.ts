import { isAwaitedAt } from '../../machines/game-server/holds.ts';
import type { GameServer, Hold } from '../../machines/game-server/schema.ts';
import type { ServerStatus } from '../../machines/game-server/skipping.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { readHolds } from '../kinds/game-server-storage.ts';
import { readGames, readTally } from '../records/arena-index.ts';
import { entriesFor, readEntries } from '../records/indexes.ts';
import { ifReadable, readFlag } from '../records/reads.ts';

const MOST_SERVERS_LISTED = 1000;

/** The games that have an arena, in alphabetical order. */
export async function gameNames(tx: Transaction): Promise<string[]> {
  const noted = await tx.read(readGames);
  const hasArena = await tx.read(noted.map((game) => readFlag((keys) => ['EXISTS', keys.game(game)])));
  return noted.filter((_, i) => hasArena[i]).sort();
}

export async function games(tx: Transaction) {
  const names = (await tx.read(readGames)).sort();
  const totals = (await tx.read(names.map(readTally))).map((tally, i) => ({
    game: names[i] as string,
    arenas: tally.reduce((sum, { count }) => sum + count, 0),
    freeSeats: tally.reduce((sum, { free, count }) => sum + free * count, 0),
  }));
  return totals.filter(({ arenas }) => arenas > 0);
}

/** The names of the servers with this status, in lower case, a thousand at most. */
export const readServersThatAre = (status: ServerStatus) =>
  readEntries(
    (keys) => [...entriesFor(keys.gameServers, status), 'LIMIT', '0', `${MOST_SERVERS_LISTED}`],
    ([, name = '']) => decodeURIComponent(name),
  );

/** The servers that have arenas, with their holds and without their arenas. Those that need an operator come first. */
export async function gameServers(tx: Transaction): Promise<GameServer[]> {
  const byStatus = await tx.read((['skipped', 'silent', 'drained', 'offering'] as const).map(readServersThatAre));
  const names = byStatus.flat().slice(0, MOST_SERVERS_LISTED);
  const found = await tx.read(
    names.map((id) => [ifReadable(GAME_SERVER.read({ id, parts: [] })), ifReadable(readHolds(id))] as const),
  );
  return found.flatMap(([server, holds = []]) => (server ? { ...server, holds } : []));
}

/**
 * The seats that the game is to wait for, in these arenas or in all. No seat is ever held for a hidden player, so every
 * viewer may see them.
 */
export async function holdsOn(tx: Transaction, server: string, arenaIds?: readonly string[]): Promise<Hold[]> {
  const { holds } = await tx.read(GAME_SERVER.read({ id: server, parts: arenaIds }));
  return holds.filter((hold) => isAwaitedAt(hold, tx.now));
}
