// Most timers of a few kinds are cancelled long before they are due, and adding and removing a job costs far more than
// two writes in a commit. So until shortly before its deadline, such a timer is only an entry in a sorted set. For each
// period of two seconds, one job of the kind `upcoming` then gives that period's remaining timers their own jobs.
//
// Times in the set, and so the periods, are by the replicas' clocks, as BullMQ's own are. So a step of the store's clock
// does not put a new timer into a period whose job is due at another time.
import type { Keys } from './store/keys.ts';
import type { Op, ReadOp } from './store/ops.ts';
import { type DueTimer, type SubjectTimer, TIMER_KINDS, type TimerKind } from './timer-kinds.ts';

const LISTED_KINDS: ReadonlySet<TimerKind> = new Set(['move-timeout', 'seat-hold', 'ticket']);

const PERIOD_MS = 2000;
/** A period's job runs this long before the period starts. */
const LEAD_MS = 1000;
/** A timer is listed only if the job of its period is still at least a second away. */
const LISTED_FROM_MS = PERIOD_MS + LEAD_MS + 1000;

export const PAGE_SIZE = 200;

/** Whether the timer is still too far ahead to need its own job. */
export const isUpcoming = ({ timer, at }: DueTimer, now: number): boolean =>
  LISTED_KINDS.has(timer.kind) && at - now >= LISTED_FROM_MS;

export const startOfPeriod = (firesAt: number) => Math.floor(firesAt / PERIOD_MS) * PERIOD_MS;

/** The timer of the period in which a listed timer fires. Its subject is the start of that period. */
export function periodTimerOf(firesAt: number): SubjectTimer {
  const start = startOfPeriod(firesAt);
  const timer = { kind: 'upcoming', id: `period_${start}` } as const;
  return { timer, at: start - LEAD_MS, subject: new Date(start).toISOString() };
}

/** Commands name a game server in any letter case. */
const entryOf = ({ timer, subject }: SubjectTimer) => `${timer.kind}\t${timer.id}\t${subject.toLowerCase()}`;

export const listTimer = (keys: Keys, due: SubjectTimer, firesAt: number): Op => [
  'ZADD',
  keys.upcoming,
  `${firesAt}`,
  entryOf(due),
];

export const unlistTimers = (keys: Keys, timers: readonly SubjectTimer[]): Op[] =>
  timers.filter(({ timer }) => LISTED_KINDS.has(timer.kind)).map((due) => ['ZREM', keys.upcoming, entryOf(due)]);

/** Gives the time at which the timer fires, if the timer is listed. */
export const listedTime = (keys: Keys, due: SubjectTimer): ReadOp => ['ZSCORE', keys.upcoming, entryOf(due)];

/** `period` is the subject of a period's timer. */
export function firstPageOf(keys: Keys, period: string): ReadOp {
  const start = Date.parse(period);
  const range = [`${start}`, `(${start + PERIOD_MS}`];
  return ['ZRANGEBYSCORE', keys.upcoming, ...range, 'WITHSCORES', 'LIMIT', '0', `${PAGE_SIZE}`];
}

function timerIn(entry: string, at: number): SubjectTimer[] {
  const [name, id, ...subject] = entry.split('\t');
  const kind = TIMER_KINDS.find((each) => each === name);
  return kind && id ? [{ timer: { kind, id }, subject: subject.join('\t'), at }] : [];
}

/** A page's entries, and the timers of those that can be read. A key of the wrong type counts as empty until its repair. */
export function pageIn(reply: unknown) {
  const fields: string[] = Array.isArray(reply) ? reply : [];
  const entries = fields.filter((_, i) => i % 2 === 0);
  return { entries, timers: entries.flatMap((entry, i) => timerIn(entry, Number(fields[2 * i + 1]))) };
}
