import { type JobsOptions, Queue } from 'bullmq';
import { LRUCache } from 'lru-cache';
import type { Expectation, Op } from './store/ops.ts';
import type { Store } from './store/store.ts';
import { currentTraceparent } from './telemetry/tracing.ts';
import { type DueTimer, type SubjectTimer, TIMER_KINDS, type Timer, type TimerKind } from './timer-kinds.ts';
import {
  firstPageOf,
  isUpcoming,
  listedTime,
  listTimer,
  PAGE_SIZE,
  pageIn,
  periodTimerOf,
  startOfPeriod,
} from './upcoming-timers.ts';

export interface TimerData {
  /** The party, proxy, game server, ticket or period to look at. */
  readonly subject: string;
  /** ISO-8601. For operators only: the deadline in the subject's record is what counts. */
  readonly dueAt: string;
  readonly traceparent?: string;
}

export interface TimerEvents {
  rang: [kind: TimerKind, lateMs: number];
}

/** With the workers' back-off, a job that keeps failing is given up after about a day. */
const JOB_OPTIONS: JobsOptions = {
  attempts: 3000,
  backoff: { type: 'custom' },
  removeOnComplete: true,
  removeOnFail: 1000,
  stackTraceLimit: 1,
};

const LONGEST_DELAY_MS = 2 * 60_000;

/** These timers serve many requests, or outlive the request that set them by hours, so they do not join its trace. */
const UNTRACED: ReadonlySet<TimerKind> = new Set(['proxy-heartbeat', 'game-server', 'upcoming']);

/**
 * The jobs of these timers wait for no record's lock. If one ran before the commit that sets it, it would find nothing
 * to do and end. So it starts after a short delay at the earliest, and the commit checks that it is not running.
 */
const UNLOCKED: ReadonlySet<TimerKind> = new Set(['ticket', 'upcoming']);
const TIME_TO_COMMIT_MS = 250;

const notBeforeCommit = (due: SubjectTimer, now: number): SubjectTimer =>
  UNLOCKED.has(due.timer.kind) ? { ...due, at: Math.max(due.at, now + TIME_TO_COMMIT_MS) } : due;

/** For a timer whose time is by this replica's clock. `now` is by the store's clock. */
const byStoreClock = (due: SubjectTimer, now: number): SubjectTimer => ({ ...due, at: now + due.at - Date.now() });

/** Timers for deadlines: one BullMQ queue of delayed jobs for each kind of deadline. */
export class Timers {
  readonly queues: Readonly<Record<TimerKind, Queue<TimerData>>>;
  /** The periods whose jobs this replica has added. It is only a guess, which the commit checks. */
  readonly #addedPeriods = new LRUCache<number, true>({ max: 256 });

  constructor(
    private readonly store: Store,
    private readonly settings: { readonly aloneTimeoutMs: number },
  ) {
    const queueOf = (kind: TimerKind) =>
      new Queue<TimerData>(kind, {
        connection: store.connection.redis,
        prefix: store.keys.timers(kind),
        defaultJobOptions: JOB_OPTIONS,
        streams: { events: { maxLen: 100 } },
        // Otherwise a queue created while the store is down would block requests, or stay broken for good.
        skipWaitingForReady: true,
        skipVersionCheck: true,
      }).on('error', () => {}); // The store connection logs its own errors.
    this.queues = Object.fromEntries(TIMER_KINDS.map((kind) => [kind, queueOf(kind)])) as Timers['queues'];
  }

  /** Does nothing if the timer is already set. `dueAt` and `now` are by the store's clock. */
  async set({ kind, id }: Timer, subject: string, dueAt: number, now: number): Promise<void> {
    const traceparent = UNTRACED.has(kind) ? undefined : currentTraceparent();
    const data = { subject, dueAt: new Date(dueAt).toISOString(), traceparent };
    const delay = this.delayFor(kind, dueAt - now);
    await this.store.connection.call(this.queues[kind].add(kind, data, { jobId: id, delay }));
  }

  /**
   * Sets timers for a commit. Gives the commit's first writes, and the checks by which the commit makes sure of the
   * jobs, so that it need not wait for the store's replies. If a check fails, the command runs again. That retry gives
   * each timer its own job and does wait, so that the store's error reaches the caller.
   */
  async setAll(timers: readonly SubjectTimer[], now: number, isRetry: boolean) {
    if (isRetry) this.#addedPeriods.clear();
    const [jobs, writes, periods] = [[] as SubjectTimer[], [] as Op[], new Map<number, SubjectTimer>()];
    for (const due of timers) {
      if (isRetry || !isUpcoming(due, now)) jobs.push(notBeforeCommit(due, now));
      else {
        const firesAt = Date.now() + this.delayFor(due.timer.kind, due.at - now);
        writes.push(listTimer(this.store.keys, due, firesAt));
        const start = startOfPeriod(firesAt);
        if (!periods.has(start)) periods.set(start, byStoreClock(periodTimerOf(start), now));
      }
    }
    const expects = [...jobs, ...periods.values()].flatMap(({ timer }) => this.#checksOf(timer));
    for (const [start, period] of periods) {
      if (!this.#addedPeriods.has(start)) jobs.push(period);
      this.#addedPeriods.set(start, true);
    }
    // BullMQ sends its commands within this turn of the event loop, and the commit is sent at the end of the turn.
    const setting = this.#setEach(jobs, now);
    if (isRetry) await setting;
    else setting.catch(() => {});
    return { expects, writes };
  }

  /** What a period's timer does. */
  async setUpcoming(period: string): Promise<undefined> {
    const { store } = this;
    for (;;) {
      const { nowUs, values } = await store.read([firstPageOf(store.keys, period)]);
      const [{ entries, timers }, now] = [pageIn(values[0]), Math.floor(nowUs / 1000)];
      if (entries.length === 0) return;
      await this.#setEach(
        timers.map((due) => byStoreClock(due, now)),
        now,
      );
      await store.commit({ writes: [['ZREM', store.keys.upcoming, ...entries]] });
      if (entries.length < PAGE_SIZE) return;
    }
  }

  /** Caps the delay: a wrong store clock can put a deadline hours away, and the timer must fire once it is fixed. */
  delayFor(kind: TimerKind, leftMs: number): number {
    const longestMs = Math.max(LONGEST_DELAY_MS, kind === 'alone-timeout' ? this.settings.aloneTimeoutMs : 0);
    return Math.min(Math.max(leftMs, 0), longestMs);
  }

  /** Whether the timer will fire. Check the list first: a period's job adds a timer's job before it unlists the timer. */
  async isSet(due: SubjectTimer): Promise<boolean> {
    const [listedAt] = (await this.store.read([listedTime(this.store.keys, due)])).values;
    const period = typeof listedAt === 'string' && periodTimerOf(Number(listedAt));
    return (period && (await this.#hasJob(period.timer))) || this.#hasJob(due.timer);
  }

  /** Sets a timer, after removing whatever is left of an earlier job with the same id. */
  async replace(timer: Timer, subject: string, dueAt: number): Promise<void> {
    await this.store.connection.call(this.queues[timer.kind].remove(timer.id));
    await this.set(timer, subject, dueAt, Math.round(this.store.roughNow));
  }

  /**
   * Removes jobs that a half-run script has left in none of their queue's lists, and yields after each SCAN page.
   * BullMQ's `removeOrphanedJobs` scans the whole store in one go, during which a repair could not renew its lease.
   */
  async *removeOrphans(): AsyncGenerator<void> {
    const { connection, keys } = this.store;
    let cursor = '0';
    do {
      const [next, found] = await connection.call(
        connection.redis.scan(cursor, 'MATCH', `${keys.rootPattern}timers:*_*`, 'COUNT', 500),
      );
      for (const queue of Object.values(this.queues)) {
        const prefix = queue.toKey('');
        const ids = found
          .filter((key) => key.startsWith(prefix) && !key.includes(':', prefix.length))
          .map((key) => key.slice(prefix.length));
        const states = await connection.call(Promise.all(ids.map((id) => queue.getJobState(id))));
        for (const id of ids.filter((_, i) => states[i] === 'unknown')) await connection.call(queue.remove(id));
      }
      cursor = next;
      yield;
    } while (cursor !== '0');
  }

  /** For each kind, how long ago its most overdue timer should have fired. */
  async overdueMs(): Promise<Record<TimerKind, number>> {
    const { connection } = this.store;
    const overdueIn = async (queue: Queue<TimerData>) => {
      const [[, score], [waiting]] = await Promise.all([
        connection.redis.zrange(queue.toKey('delayed'), '0', '0', 'WITHSCORES'),
        queue.getWaiting(0, 0),
      ]);
      // A delayed job's score is its due time times 4096. BullMQ keeps a re-delayed job's due time nowhere else.
      const delayedMs = score ? Date.now() - Number(score) / 4096 : 0;
      return Math.max(delayedMs, waiting ? this.store.roughNow - Date.parse(waiting.data.dueAt) : 0, 0);
    };
    const kinds = TIMER_KINDS.map(async (kind) => [kind, await connection.call(overdueIn(this.queues[kind]))]);
    return Object.fromEntries(await Promise.all(kinds));
  }

  /** Fire and forget: if the removal fails, the timer finds nothing to do when it fires. */
  cancel(due: DueTimer, now: number): void {
    if (isUpcoming(due, now)) return;
    const { kind, id } = due.timer;
    // Timers have no child jobs, and the search for them would take most of the removal's commands.
    this.queues[kind].remove(id, { removeChildren: false }).catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.queues).map((queue) => queue.close()));
  }

  #setEach(timers: readonly SubjectTimer[], now: number): Promise<unknown> {
    return Promise.all(timers.map(({ timer, subject, at }) => this.set(timer, subject, at, now)));
  }

  #checksOf({ kind, id }: Timer): Expectation[] {
    const key = this.queues[kind].toKey(id);
    const exists: Expectation = [['EXISTS', key], '1'];
    // BullMQ locks a job while a worker runs it.
    return UNLOCKED.has(kind) ? [exists, [['EXISTS', `${key}:lock`], '0']] : [exists];
  }

  /** A job that has failed for good does not count. */
  async #hasJob({ kind, id }: Timer): Promise<boolean> {
    const state = await this.store.connection.call(this.queues[kind].getJobState(id));
    return state !== 'unknown' && state !== 'failed';
  }
}
