// When a silent proxy counts as dead. Times are the store's, in microseconds.

/** The longest wait when all proxies go silent at once, which suggests a fault in our gateway or the network. */
export const LONGEST_COMMON_SILENCE_MS = 10 * 60_000;

/** When heartbeats or reports last arrived from any proxy. */
export interface LastHeartbeats {
  readonly lastUs: number;
  /** When the first heartbeat arrived after the last period in which all proxies were silent. */
  readonly sinceUs: number;
}

export interface Silence {
  readonly nowUs: number;
  /** When this proxy last sent a heartbeat or a report. */
  readonly seenUs: number;
  readonly heartbeats: LastHeartbeats;
  /** Whether all proxies being silent may be our fault: there are several proxies, or the store is full. */
  readonly mayBeCutOff: boolean;
  /** How long this replica has been able to receive heartbeats, by a monotonic clock. */
  readonly steadyForMs: number;
}

/** A time in the future was recorded before the clock went back. Its age is unknown, and counts as infinite. */
export const ageMs = (atUs: number, nowUs: number): number =>
  atUs > nowUs ? Number.POSITIVE_INFINITY : (nowUs - atUs) / 1000;

/** Proxies send three heartbeats per timeout, so 0.4 timeouts is a little over one heartbeat interval. */
const areAllSilent = ({ lastUs }: LastHeartbeats, nowUs: number, timeoutMs: number) =>
  ageMs(lastUs, nowUs) > 0.4 * timeoutMs;

export const afterSignOfLife = (heartbeats: LastHeartbeats, nowUs: number, timeoutMs: number): LastHeartbeats => ({
  lastUs: nowUs,
  sinceUs: areAllSilent(heartbeats, nowUs, timeoutMs) ? nowUs : heartbeats.sinceUs,
});

/** How long to wait before checking the proxy again, or 0 if it is dead. */
export function timeToWaitMs(
  { nowUs, seenUs, heartbeats, mayBeCutOff, steadyForMs }: Silence,
  timeoutMs: number,
): number {
  // Count silence only while this replica could receive heartbeats. After an outage every heartbeat looks overdue.
  const silentMs = Math.min(ageMs(seenUs, nowUs), steadyForMs);
  if (silentMs < timeoutMs) return Math.ceil(timeoutMs - silentMs);
  if (!mayBeCutOff) return 0;

  const [waitMs, longestMs] = areAllSilent(heartbeats, nowUs, timeoutMs)
    ? [timeoutMs, LONGEST_COMMON_SILENCE_MS]
    : [timeoutMs - ageMs(heartbeats.sinceUs, nowUs), LONGEST_COMMON_SILENCE_MS + timeoutMs];
  return Math.ceil(Math.max(Math.min(waitMs, longestMs - silentMs), 0));
}
