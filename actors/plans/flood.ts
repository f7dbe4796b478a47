import type { Transaction } from '../dispatch/transaction.ts';

const FLOOD_WINDOW_MS = 10_000;

/**
 * How many typed lines of each kind a player has in a window. Filling a public party takes 19 invites, and nobody
 * should be kept from leaving because they have used up their other commands.
 */
export const FLOOD_LIMITS = { chat: 20, invite: 20, other: 40, exit: 40, read: 40 };

export type FloodKind = keyof typeof FLOOD_LIMITS;

/**
 * Loads a player, and has the commit count one line of theirs across all replicas. Gives the time left to wait, if
 * they must. The repeat of a command that has run is answered before it gets here, and so does not count.
 */
export async function loadAndCount(
  tx: Transaction,
  playerId: string,
  kind: FloodKind,
  lines = 1,
): Promise<number | undefined> {
  // The count is a string's length, so that lines which race conflict only over the last place.
  const key = tx.store.keys.flood(playerId, kind);
  const last = String(FLOOD_LIMITS[kind] - lines);
  const lastPlace = ['GETRANGE', key, last, last] as const;
  const { also } = await tx.load({ players: [playerId], also: [lastPlace, ['PTTL', key]] });
  // `LT` starts the window, and shortens one that a step of the store's clock has made longer.
  const limitWindow = ['PEXPIRE', key, String(FLOOD_WINDOW_MS), 'LT'] as const;
  if (also[0] === '.') {
    tx.count(limitWindow);
    return Math.min(Math.max(Number(also[1]), 1), FLOOD_WINDOW_MS);
  }
  tx.expect([lastPlace, '']);
  tx.count(['APPEND', key, '.'.repeat(lines)], limitWindow);
  return undefined;
}
