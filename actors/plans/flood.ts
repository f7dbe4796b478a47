import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { readNumber, readOf } from '../records/reads.ts';

const FLOOD_WINDOW_MS = 10_000;

/**
 * How many typed lines of each kind a player has in a window. Filling a public party takes 19 invites, and nobody
 * should be kept from leaving because they have used up their other commands. A report reads an hour's chat.
 */
export const FLOOD_LIMITS = { chat: 20, invite: 20, other: 40, exit: 40, read: 40, report: 5 };

export type FloodKind = keyof typeof FLOOD_LIMITS;

/**
 * Loads a player, and counts their typed line across all replicas. `waitMs` is set if they are over the limit. The
 * retry of a command that has run gets its stored answer before it gets here, and so does not count.
 */
export async function loadAndCount(tx: Transaction, playerId: string, kind: FloodKind, lines = 1) {
  // The count is the length of a string, so that concurrent lines conflict only when the limit is reached.
  const [key, last] = [tx.store.keys.flood(playerId, kind), String(FLOOD_LIMITS[kind] - lines)];
  const readMark = tx.watch(readOf(() => ['GETRANGE', key, last, last], Boolean));
  const [player, isOver, leftMs] = await tx.read([
    tx.record(PLAYER, playerId),
    readMark,
    readNumber(() => ['PTTL', key]),
  ]);
  if (!isOver) tx.writeBookkeeping([['APPEND', key, '.'.repeat(lines)]]);
  // `LT` starts the window, and shortens a window that a step of the store's clock has made longer.
  tx.writeBookkeeping([['PEXPIRE', key, String(FLOOD_WINDOW_MS), 'LT']]);
  return { player, waitMs: isOver ? Math.min(Math.max(leftMs, 1), FLOOD_WINDOW_MS) : undefined };
}
