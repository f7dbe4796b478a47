// When a silent proxy counts as dead. Times are the store's, in microseconds.

/** When all proxies fall silent at once, the fault is more likely on our side: the gateway, or the way to it. */
export const LONGEST_COMMON_SILENCE_MS = 10 * 60_000;

/** Signs of life from any proxy. */
export interface LastHeartbeats {
  readonly lastUs: number;
  /** The first after the latest time at which all were silent. */
  readonly sinceUs: number;
}

export interface Silence {
  readonly nowUs: number;
  /** The proxy's own latest sign of life. */
  readonly seenUs: number;
  readonly heartbeats: LastHeartbeats;
  /** Whether the silence of all may have another cause than their death. One proxy alone gives no such hint. */
  readonly mayBeCutOff: boolean;
  /** For how long we have been able to hear, by a clock that does not step. */
  readonly steadyForMs: number;
}

/** A time that lies ahead is from before the clock went back, and says nothing about how long ago that was. */
export const ageMs = (atUs: number, nowUs: number): number =>
  atUs > nowUs ? Number.POSITIVE_INFINITY : (nowUs - atUs) / 1000;

/** Proxies send three heartbeats in a timeout, so this is a little over the time between two. */
const areAllSilent = ({ lastUs }: LastHeartbeats, nowUs: number, timeoutMs: number) =>
  ageMs(lastUs, nowUs) > 0.4 * timeoutMs;

export const afterSignOfLife = (heartbeats: LastHeartbeats, nowUs: number, timeoutMs: number): LastHeartbeats => ({
  lastUs: nowUs,
  sinceUs: areAllSilent(heartbeats, nowUs, timeoutMs) ? nowUs : heartbeats.sinceUs,
});

/** How long to wait before looking again, or 0 if the proxy is dead. */
export function timeToWaitMs(
  { nowUs, seenUs, heartbeats, mayBeCutOff, steadyForMs }: Silence,
  timeoutMs: number,
): number {
  // Silence counts only while we could hear. After an outage every heartbeat looks overdue.
  const silentMs = Math.min(ageMs(seenUs, nowUs), steadyForMs);
  if (silentMs < timeoutMs) return Math.ceil(timeoutMs - silentMs);
  if (!mayBeCutOff) return 0;

  const [waitMs, longestMs] = areAllSilent(heartbeats, nowUs, timeoutMs)
    ? [timeoutMs, LONGEST_COMMON_SILENCE_MS]
    : [timeoutMs - ageMs(heartbeats.sinceUs, nowUs), LONGEST_COMMON_SILENCE_MS + timeoutMs];
  return Math.ceil(Math.max(Math.min(waitMs, longestMs - silentMs), 0));
}
