import type { Transaction } from './transaction.ts';

const FLOOD_WINDOW_MS = 10_000;

/** How many typed commands of each kind a player has in a window. Filling a public party takes 19 invites. */
export const FLOOD_LIMITS = { chat: 20, invite: 20, other: 40 };

export type FloodKind = keyof typeof FLOOD_LIMITS;

/**
 * Loads a player, and counts one command of theirs across all replicas. Gives the time left to wait, if they must.
 * The repeat of a command that has run is answered before it gets here, and so does not count.
 */
export async function loadAndCount(tx: Transaction, playerId: string, kind: FloodKind): Promise<number | undefined> {
  const key = tx.store.keys.flood(playerId, kind);
  const { also } = await tx.load({
    players: [playerId],
    also: [
      ['SET', key, '0', 'NX', 'PX', String(FLOOD_WINDOW_MS)],
      ['INCR', key],
      ['PTTL', key],
    ],
  });
  const [, count, leftMs] = also.map(Number);
  return Number(count) > FLOOD_LIMITS[kind] ? leftMs : undefined;
}
