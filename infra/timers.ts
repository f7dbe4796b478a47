import { type JobsOptions, Queue } from 'bullmq';
import type { Expectation } from './store/ops.ts';
import type { Store } from './store/store.ts';
import { currentTraceparent } from './telemetry/tracing.ts';

/** The kind of record that each kind of timer checks when it fires. */
export const TIMER_SUBJECTS = {
  invite: 'party',
  'join-request': 'party',
  'alone-timeout': 'party',
  'proxy-heartbeat': 'proxy',
  'reconnect-grace': 'party',
  'warp-report': 'party',
  'move-timeout': 'party',
  'join-report': 'party',
  'game-server': 'gameServer',
  'seat-hold': 'gameServer',
  ticket: 'ticket',
} as const;

export type TimerKind = keyof typeof TIMER_SUBJECTS;

export const TIMER_KINDS = Object.keys(TIMER_SUBJECTS) as TimerKind[];

export interface Timer {
  readonly kind: TimerKind;
  readonly id: string;
}

export interface DueTimer {
  readonly timer: Timer;
  readonly at: number;
}

export interface TimerData {
  /** The party, proxy, game server or ticket to look at. */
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

/** Timers for deadlines: one BullMQ queue of delayed jobs for each kind of deadline. */
export class Timers {
  readonly queues: Readonly<Record<TimerKind, Queue<TimerData>>>;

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
    // These timers outlive the heartbeat request that set them by hours, so they do not join its trace.
    const traceparent = kind === 'proxy-heartbeat' || kind === 'game-server' ? undefined : currentTraceparent();
    const data = { subject, dueAt: new Date(dueAt).toISOString(), traceparent };
    const delay = this.delayFor(kind, dueAt - now);
    await this.store.connection.call(this.queues[kind].add(kind, data, { jobId: id, delay }));
  }

  /**
   * Sets timers for a commit. Without `waits`, it does not wait for the store's replies, and gives the checks by which
   * the commit makes sure that the jobs exist. If one does not, the command runs again. That retry sets `waits`, so that
   * the store's error reaches the caller.
   */
  async setAll(
    timers: readonly (DueTimer & { subject: string })[],
    now: number,
    waits: boolean,
  ): Promise<Expectation[]> {
    const setting = Promise.all(timers.map(({ timer, subject, at }) => this.set(timer, subject, at, now)));
    if (waits) return setting.then(() => []);
    setting.catch(() => {});
    // BullMQ has sent its commands by the next tick.
    await new Promise((resolve) => process.nextTick(resolve));
    return timers.map(({ timer }) => [['EXISTS', this.queues[timer.kind].toKey(timer.id)], '1']);
  }

  /** Caps the delay: a wrong store clock can put a deadline hours away, and the timer must fire once it is fixed. */
  delayFor(kind: TimerKind, leftMs: number): number {
    const longestMs = Math.max(LONGEST_DELAY_MS, kind === 'alone-timeout' ? this.settings.aloneTimeoutMs : 0);
    return Math.min(Math.max(leftMs, 0), longestMs);
  }

  /** Whether the timer's job exists and has not failed for good. */
  async isSet({ kind, id }: Timer): Promise<boolean> {
    const state = await this.store.connection.call(this.queues[kind].getJobState(id));
    return state !== 'unknown' && state !== 'failed';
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
  cancel({ kind, id }: Timer): void {
    // Timers have no child jobs, and the search for them would take most of the removal's commands.
    this.queues[kind].remove(id, { removeChildren: false }).catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.queues).map((queue) => queue.close()));
  }
}
