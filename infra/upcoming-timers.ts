// Most timers of a few kinds are cancelled long before they are due, and adding and removing a job costs far more than
// two writes in a commit. So until shortly before its deadline, such a timer is only an entry in a sorted set. For each
// period of two seconds, one job of the kind `upcoming` then gives that period's remaining timers their own jobs.
import type { Keys } from './store/keys.ts';
import type { Op, ReadOp } from './store/ops.ts';
import type { DueTimer, SubjectTimer, TimerKind } from './timer-kinds.ts';

const LISTED_KINDS: ReadonlySet<TimerKind> = new Set(['move-timeout', 'seat-hold', 'ticket']);

const PERIOD_MS = 2000;
/** A period's job runs this long before the period, and takes no more timers from this long before it runs. */
const MARGIN_MS = 1000;
const PAGE_SIZE = 200;

export const startOfPeriod = (at: number) => Math.floor(at / PERIOD_MS) * PERIOD_MS;

/** Whether the timer is still too far ahead to need its own job. */
export const isUpcoming = ({ timer, at }: DueTimer, now: number): boolean =>
  LISTED_KINDS.has(timer.kind) && startOfPeriod(at) - now >= 2 * MARGIN_MS;

/** The timer of the period in which a deadline lies. Its subject is the start of that period. */
export function periodTimerOf(at: number): SubjectTimer {
  const start = startOfPeriod(at);
  const timer = { kind: 'upcoming', id: `period_${start}` } as const;
  return { timer, at: start - MARGIN_MS, subject: new Date(start).toISOString() };
}

/** Commands name a game server in any letter case. */
const entryOf = ({ timer, subject }: SubjectTimer) => JSON.stringify([timer.kind, timer.id, subject.toLowerCase()]);

export const listTimer = (keys: Keys, due: SubjectTimer): Op => ['ZADD', keys.upcoming, `${due.at}`, entryOf(due)];

export const unlistTimers = (keys: Keys, timers: readonly SubjectTimer[]): Op[] =>
  timers.filter(({ timer }) => LISTED_KINDS.has(timer.kind)).map((due) => ['ZREM', keys.upcoming, entryOf(due)]);

/** Gives the deadline under which the timer is listed, if it is. */
export const listedDeadline = (keys: Keys, due: SubjectTimer): ReadOp => ['ZSCORE', keys.upcoming, entryOf(due)];

/** `period` is the subject of a period's timer. */
export function firstPageOf(keys: Keys, period: string): ReadOp {
  const start = Date.parse(period);
  const range = [`${start}`, `(${start + PERIOD_MS}`];
  return ['ZRANGEBYSCORE', keys.upcoming, ...range, 'WITHSCORES', 'LIMIT', '0', `${PAGE_SIZE}`];
}

/** A key of the wrong type counts as empty: its repair sets the timers again. */
export const timersInPage = (reply: unknown): SubjectTimer[] =>
  (Array.isArray(reply) ? reply : []).flatMap((entry, i, page) => {
    if (i % 2 === 1) return [];
    const [kind, id, subject] = JSON.parse(entry);
    return { timer: { kind, id }, subject, at: Number(page[i + 1]) };
  });
