// Placing learns from failed moves: a server that turns away several parties in a row is skipped, as by a circuit breaker.
import { HOLD_MS, mapHolds } from './holds.ts';
import type { GameServer, Hold, ServerRecord } from './schema.ts';

const REFUSALS_IN_A_ROW = 3;
const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 5 * 60_000;

export type ServerStatus = 'offering' | 'drained' | 'silent' | 'skipped';

/** A server counts as skipped until a player arrives, also while it waits for a trial. */
export const statusOf = ({ lease, isDrained, refusals }: ServerRecord): ServerStatus =>
  lease?.isSilent ? 'silent' : isDrained ? 'drained' : refusals?.pauseMs ? 'skipped' : 'offering';

export const takesPlacements = ({ lease, isDrained, refusals }: ServerRecord): boolean =>
  lease !== undefined && !lease.isSilent && !isDrained && refusals?.skippedUntil === undefined;

/** Whether the next refusal, trial or arrival may close or open the server. */
export const mayCloseOrOpen = ({ refusals }: ServerRecord): boolean =>
  refusals !== undefined && (refusals.pauseMs !== undefined || refusals.latest.length >= REFUSALS_IN_A_ROW - 1);

/** `isPersonal`: the server has answered and refused this player, whom it may have banned. */
export function afterRefusal(
  server: GameServer,
  { placement, playerId, isTrial }: Hold,
  isPersonal: boolean,
  now: number,
): GameServer {
  if (!placement || !server.lease) return server;
  const [{ latest: earlier = [], pauseMs: lastPauseMs } = {}, { actorId }] = [server.refusals, placement];
  // A party counts once, and so does a banned player, whoever leads their party.
  const isRepeat = earlier.some((each) => each.actorId === actorId || (isPersonal && each.playerId === playerId));
  const latest = isRepeat ? earlier : [...earlier, { actorId, playerId }].slice(-REFUSALS_IN_A_ROW);
  const paused = (pauseMs: number | undefined) => ({ latest, pauseMs, skippedUntil: pauseMs && now + pauseMs });
  if (!lastPauseMs)
    return { ...server, refusals: paused(latest.length === REFUSALS_IN_A_ROW ? FIRST_PAUSE_MS : undefined) };
  // A placement from before the pause says nothing new.
  if (!isTrial || !server.holds.some((hold) => hold.isTrial)) return server;
  const tried = mapHolds(server, (hold) => ({ ...hold, isTrial: undefined }));
  // One banned player must not keep the server closed for the others, so the next party is tried at once.
  if (isPersonal && isRepeat) return { ...tried, refusals: { latest, pauseMs: lastPauseMs } };
  return { ...tried, refusals: paused(Math.min(2 * lastPauseMs, LONGEST_PAUSE_MS)) };
}

/** After a pause, one placement is let through, and the next waits for its result. */
export const withTrial = (server: GameServer, now: number): GameServer =>
  server.refusals?.pauseMs ? { ...server, refusals: { ...server.refusals, skippedUntil: now + HOLD_MS } } : server;

export const withoutRefusals = (server: GameServer): GameServer =>
  server.refusals ? { ...server, refusals: undefined } : server;

/** A pause that ends too far ahead is from before the clock went back. */
export function afterPause(server: GameServer, now: number): GameServer {
  const { refusals } = server;
  if (refusals?.skippedUntil === undefined) return server;
  const isOver = refusals.skippedUntil <= now || refusals.skippedUntil > now + LONGEST_PAUSE_MS;
  return isOver ? { ...server, refusals: { ...refusals, skippedUntil: undefined } } : server;
}
