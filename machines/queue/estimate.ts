// How long a ticket has left to wait, by how fast tickets of about its size have lately been placed.
import type { Want } from '../game-server/shapes.ts';

/** Longer than most matches, since seats come free in bursts, a whole arena at a time. */
export const PACE_WINDOW_MS = 10 * 60_000;
export const MOST_PLACEMENTS_KEPT = 1000;
const FEWEST_PLACEMENTS = 5;

/** The tickets of one group that have been placed from the queue within the window. */
export interface Pace {
  readonly count: number;
  /** The earliest of them: when it joined the queue, and when it was placed. */
  readonly first?: { readonly since: number; readonly placedAt: number };
}

/** Tickets of one group count as of about the same size: up to four exactly, and then up to 8, up to 16 and so on. */
export const groupOf = ({ size, isPrivate }: Want): string =>
  isPrivate ? 'private' : `${size <= 4 ? size : 2 ** Math.ceil(Math.log2(size))}`;

export const isEnoughToGoBy = ({ count }: Pace): boolean => count >= FEWEST_PLACEMENTS;

/** `ahead` counts the earlier tickets of the same group. */
export function estimateSeconds(pace: Pace, ahead: number, now: number): number | undefined {
  if (!isEnoughToGoBy(pace) || !pace.first) return undefined;
  // The time in which nobody waited says nothing about the pace.
  const start = pace.count < MOST_PLACEMENTS_KEPT ? pace.first.since : pace.first.placedAt;
  const spanMs = Math.min(Math.max(now - start, 0), PACE_WINDOW_MS);
  return Math.max(Math.round(((ahead + 1) * spanMs) / pace.count / 1000), 1);
}
