import type { Hold, ServerRecord } from '../../machines/game-server/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { readArenasOf, readGames } from '../records/arena-index.ts';
import { ifReadable, readFlag } from '../records/reads.ts';

const MOST_SERVERS_LISTED = 1000;

/** The games that have an arena, in alphabetical order. */
export async function gameNames(tx: Transaction): Promise<string[]> {
  const noted = await tx.read(readGames);
  const hasArena = await tx.read(noted.map((game) => readFlag((keys) => ['EXISTS', keys.game(game)])));
  return noted.filter((_, i) => hasArena[i]).sort();
}

async function arenasByGame(tx: Transaction) {
  const names = await gameNames(tx);
  return (await tx.read(names.map(readArenasOf))).map((arenas, i) => ({ game: names[i] as string, arenas }));
}

/** The servers that offer an arena, by name, a thousand at most. */
export async function gameServers(tx: Transaction): Promise<ServerRecord[]> {
  const arenas = (await arenasByGame(tx)).flatMap((each) => each.arenas);
  const names = [...new Set(arenas.map(({ server }) => server))].sort().slice(0, MOST_SERVERS_LISTED);
  const servers = await tx.read(names.map((id) => ifReadable(GAME_SERVER.read({ id, parts: [] }))));
  return servers.filter((server) => server !== undefined);
}

export const games = async (tx: Transaction) =>
  (await arenasByGame(tx)).map(({ game, arenas }) => ({
    game,
    arenas: arenas.length,
    freeSeats: arenas.reduce((sum, { free }) => sum + free, 0),
  }));

/** No seat is ever held for a hidden player, so every viewer may see all of these. */
export const holdsOn = async (tx: Transaction, server: string): Promise<Hold[]> =>
  (await tx.read(GAME_SERVER.read({ id: server, parts: [] }))).holds.filter(({ until }) => tx.now < until);
