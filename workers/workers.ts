import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { SpanKind, type Tracer } from '@opentelemetry/api';
import { DelayedError, type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { Outage } from '../infra/errors.ts';
import type { Logger } from '../infra/logger.ts';
import type { Store } from '../infra/store/store.ts';
import { contextOf, traced } from '../infra/telemetry/tracing.ts';
import { TIMER_KINDS, type TimerKind } from '../infra/timer-kinds.ts';
import type { TimerData, TimerEvents } from '../infra/timers.ts';
import { handleTimer, type TimerSubjects } from './handle-timer.ts';

const RETRY_MS = 250;
/** Each new job wakes a worker, however late the job is due. After such a wake-up, the worker rests for this long. */
const REST_MS = 50;
/** A hosted store may bill each poll, of each queue. */
const EMPTY_QUEUE_POLL_S = 5;

/** Backs off after any error. BullMQ does so only after a lost connection, and busy-loops on a full store. */
class PausingWorker extends Worker<TimerData> {
  /** In seconds, while a job is delayed. A worker that missed its wake-up, in another worker's crash, polls again soon. */
  override get maximumBlockTimeout(): number {
    return 2;
  }

  /** Without its version check, BullMQ takes the store for Redis 5, and rounds each wait up to whole seconds. */
  override async run(): Promise<void> {
    const backend = this.getBackend();
    const { blockingConnection } = backend;
    const waitForJob = backend.waitForJob.bind(backend);
    backend.waitForJob = async (seconds) => {
      const wakeUp = await waitForJob(seconds);
      if (wakeUp && wakeUp.score > Date.now() + REST_MS) await sleep(Math.min(REST_MS, seconds * 1000));
      return wakeUp;
    };
    blockingConnection?.client.then(
      () => Object.assign(blockingConnection.capabilities, { canDoubleTimeout: true }),
      () => {},
    );
    return super.run();
  }

  protected override async moveToActive(token: string, name?: string): Promise<Job<TimerData>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(RETRY_MS);
      throw error;
    }
  }
}

/** Runs the timers' jobs. A job is retried if it is early, or hits a busy lock, an outage or a crashed worker. */
export class Workers extends EventEmitter<TimerEvents> {
  readonly #redis: Redis;
  readonly #workers: Worker<TimerData>[];

  constructor(
    private readonly store: Store,
    private readonly subjects: TimerSubjects,
    private readonly logger: Logger,
    private readonly tracer: Tracer | undefined,
  ) {
    super();
    const { connection, keys } = store;
    // Unlike a request, a worker can wait for the store.
    this.#redis = connection.another({ maxRetriesPerRequest: null, socketTimeout: EMPTY_QUEUE_POLL_S * 1000 + 3000 });
    this.#workers = TIMER_KINDS.map((kind) =>
      new PausingWorker(kind, (job, token) => this.#process(kind, job, token), {
        connection: this.#redis,
        prefix: keys.timers(kind),
        concurrency: 32,
        drainDelay: EMPTY_QUEUE_POLL_S,
        // By default a crashed worker's job would wait for up to a minute, and be given up at the second crash.
        lockDuration: 4000,
        stalledInterval: 4000,
        maxStalledCount: 100,
        runRetryDelay: RETRY_MS,
        // The version check needs INFO, which the store's user may be denied.
        skipVersionCheck: true,
        settings: { backoffStrategy: (attempt) => Math.min(50 * 2 ** attempt, 30_000) },
      }).on('error', (err) => logger.debug({ err, kind }, 'A worker had trouble')),
    );
  }

  /** Waits for running jobs, unless the store is down and could not record their results. */
  async close(): Promise<void> {
    const force = !(await this.store.connection.isUp());
    await Promise.all(this.#workers.map((worker) => worker.close(force)));
    this.#redis.disconnect();
  }

  async #process(kind: TimerKind, job: Job<TimerData>, token: string | undefined): Promise<void> {
    const { subject, dueAt, traceparent } = job.data;
    const { store } = this;
    this.emit('rang', kind, Math.max(store.roughNow - Date.parse(dueAt), 0));
    const work = () =>
      handleTimer(this.subjects, { kind, id: job.id as string }, subject).catch((err) => {
        this.logger[err instanceof Outage ? 'debug' : 'error'](
          { err, kind, subject },
          'A timer failed, and will ring again',
        );
        throw err;
      });
    const againInMs = await traced(
      this.tracer,
      `timer ${kind}`,
      work,
      { kind: SpanKind.CONSUMER },
      this.tracer && contextOf(traceparent),
    );
    if (againInMs === undefined) return;

    // Delay this job: adding a new one would do nothing while its id is taken. BullMQ uses this replica's clock.
    await job.updateData({ ...job.data, dueAt: new Date(store.roughNow + againInMs).toISOString() });
    await job.moveToDelayed(Date.now() + this.subjects.timers.delayFor(kind, againInMs), token);
    throw new DelayedError();
  }
}
