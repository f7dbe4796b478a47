// How long a ticket has left to wait, by how fast tickets of about its size have lately been placed.
import type { Want } from '../game-server/shapes.ts';
import type { Ticket } from './schema.ts';

/** Longer than most matches, since seats come free in bursts, a whole arena at a time. */
export const PACE_WINDOW_MS = 10 * 60_000;
export const MOST_PLACEMENTS_KEPT = 1000;
export const FEWEST_PLACEMENTS = 5;

export interface PastWait {
  readonly since: number;
  readonly placedAt: number;
}

/** The tickets of one group that have been placed from the queue within the window. */
export interface Pace {
  readonly count: number;
  readonly first: PastWait | undefined;
  /** The last `FEWEST_PLACEMENTS`. */
  readonly latest: readonly PastWait[];
}

/** Tickets of one group count as of about the same size: up to four exactly, and then up to 8, up to 16 and so on. */
export const groupOf = ({ size, isPrivate }: Want): string =>
  isPrivate ? 'private' : `${size <= 4 ? size : 2 ** Math.ceil(Math.log2(size))}`;

export const isEnoughToGoBy = ({ count }: Pace): boolean => count >= FEWEST_PLACEMENTS;

/**
 * The mean of two guesses, each of which is noisy: how long the earlier tickets of the group, `ahead`, take at its pace,
 * and how much longer than this ticket the latest have waited. Neither may promise a wait beyond the timeout.
 */
export function estimateSeconds(pace: Pace, ahead: number, ticket: Pick<Ticket, 'since' | 'endsAt'>, now: number) {
  const { count, first, latest } = pace;
  if (!isEnoughToGoBy(pace) || !first) return undefined;
  // The time in which nobody waited says nothing about the pace.
  const spanMs = Math.min(now - (count < MOST_PLACEMENTS_KEPT ? first.since : first.placedAt), PACE_WINDOW_MS);
  const usualMs = latest.reduce((sum, { since, placedAt }) => sum + placedAt - since, 0) / latest.length;
  const possible = (ms: number) => Math.max(Math.min(ms, ticket.endsAt - now), 0);
  const meanMs = (possible(((ahead + 1) * spanMs) / count) + possible(ticket.since + usualMs - now)) / 2;
  return Math.max(Math.round(meanMs / 1000), 1);
}
