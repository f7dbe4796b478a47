import { EventEmitter } from 'node:events';
import type { Redis } from 'ioredis';
import { Outage, SetupError } from '../errors.ts';
import type { Logger } from '../logger.ts';
import { type ConnectOptions, connect, FAIL_FAST, reconnect } from '../redis.ts';
import { isFromCluster } from '../redis-cluster.ts';
import { parseRedisUri } from '../redis-uri.ts';
import { assertRunsTimers } from './dragonfly.ts';
import { Headroom, isOutOfMemory } from './headroom.ts';
import type { Keys } from './keys.ts';
import { touchTwoKeys } from './layout.ts';
import { StoreUptime } from './uptime.ts';

/** Even with the default lock wait on top, a request that hits a frozen store is answered within 2 s. */
const COMMAND_TIMEOUT_MS = 900;
const PULSE_INTERVAL_MS = 250;
/** One command, since a hosted store may bill each. */
const PULSE = "redis.call('SET', KEYS[1], '', 'PX', 60000) return redis.call('TIME')";
const TRANSIENT_ERROR = /\b(LOADING|READONLY|BUSY|MISCONF|MASTERDOWN|NOREPLICAS|NOAUTH|non local key)\b/;

const OUT_OF_REACH = 'The store is out of reach';

interface ConnectionEvents {
  /** The store has passed its checks, after a connect or `checkAgain`. */
  admitted: [];
  /** The connection was re-established, possibly to a different server. */
  reconnected: [];
  /** The store is in cluster mode, and was out of reach when the keys were named. Nothing works until a new start. */
  cluster: [];
}

/** The connection that commands use, and what this replica knows of the store's health. */
export class StoreConnection extends EventEmitter<ConnectionEvents> {
  readonly redis: Redis;
  readonly uptime = new StoreUptime();
  readonly headroom: Headroom;
  /** Calls that the store has yet to answer. */
  pending = 0;
  readonly #others = new Set<Redis>();
  #pulse: NodeJS.Timeout | undefined;
  /** Whether the store has had a call, or has failed, since the last pulse. */
  #wasBusy = false;
  #check: () => Promise<void> = async () => {};
  /** Resolves once the current connection has passed its checks. */
  #admission: Promise<void> | undefined;
  /** Why the store cannot be used, if it cannot. */
  #problem: string | undefined = '';

  constructor(
    private readonly uri: string,
    private readonly keys: Keys,
    private readonly logger: Logger,
  ) {
    super();
    this.redis = this.#connect({ ...FAIL_FAST, commandTimeout: COMMAND_TIMEOUT_MS, socketTimeout: 3000 });
    this.headroom = new Headroom(this.redis, logger);
    this.redis.on('error', (error) => this.#noteFailure(error));
    // Only writes detect a demoted primary. Reconnect the other connections too, or they would stay on the old one.
    this.redis.once('ready', () =>
      this.redis.on('ready', () => {
        for (const other of this.#others) reconnect(other);
        this.emit('reconnected');
      }),
    );
  }

  /**
   * `check` runs after each connect, before any command. Resolves once the first connection attempt has succeeded or
   * failed: a replica may start before its store.
   */
  async start(check: () => Promise<void>): Promise<void> {
    this.#check = check;
    if (this.redis.status !== 'ready')
      await new Promise((resolve) => this.redis.once('ready', resolve).once('close', resolve).once('error', resolve));
    this.redis.on('ready', () => this.checkAgain());
    let ticks = 0;
    this.#pulse = setInterval(() => (ticks++ % 2 || this.#wasBusy) && this.isUp(), PULSE_INTERVAL_MS);
    await this.isUp();
  }

  /** Refuses commands until the store has passed its checks again. */
  checkAgain(): void {
    this.#admission = undefined;
    this.#problem ??= '';
    void this.isUp();
  }

  /** Opens another connection to the store, which reconnects whenever the main connection does. */
  another(options: ConnectOptions): Redis {
    const follow = (other: Redis) => {
      this.#others.add(other);
      return other.on('duplicated', follow).on('error', () => {}); // The main connection logs errors.
    };
    return follow(this.#connect(options));
  }

  /**
   * The health check, or pulse. It includes a write, since a read-only store cannot record heartbeats either. A store
   * that refuses the write for lack of memory is up: it answers reads, and other replicas would fare no better.
   */
  async isUp(): Promise<boolean> {
    this.#wasBusy = false;
    const admission = this.#admission ?? this.#admit();
    this.#admission = admission;
    try {
      await admission.catch((error) => {
        if (this.#admission === admission) this.#admission = undefined;
        throw error;
      });
      const pulse = this.redis.eval(PULSE, 1, this.keys.pulse).catch((error) => {
        if (!isOutOfMemory(error)) throw error;
        this.#noteFailure(error);
      });
      const [time] = await Promise.all([pulse as Promise<string[] | undefined>, this.headroom.measure()]);
      if (time) this.uptime.notePulse(Number(time[0]) * 1e6 + Number(time[1]));
    } catch (error) {
      this.#noteFailure(error);
      return false;
    }
    if (this.#admission !== admission) return false;
    if (this.#problem) this.logger.info('The store is within reach again');
    this.#problem = undefined;
    return true;
  }

  /** Fails fast from a failure until the next good health check, so requests do not each wait for a timeout. */
  assertUp(): void {
    if (this.#problem !== undefined) throw this.#outage();
  }

  /** Awaits a store call. Connection failures and transient errors become an `Outage`; other errors are bugs. */
  async call<T>(pending: Promise<T>): Promise<T> {
    this.pending++;
    this.#wasBusy = true;
    try {
      return await pending;
    } catch (cause) {
      const isReply = cause instanceof Error && cause.name === 'ReplyError';
      if (isReply && !TRANSIENT_ERROR.test(cause.message) && !isFromCluster(cause) && !isOutOfMemory(cause))
        throw cause;
      this.#noteFailure(cause);
      throw this.#outage(cause);
    } finally {
      this.pending--;
    }
  }

  close(): void {
    clearInterval(this.#pulse);
    this.#problem = OUT_OF_REACH;
    for (const connection of [this.redis, ...this.#others]) connection.disconnect();
  }

  #connect(options: ConnectOptions): Redis {
    return connect(this.uri, { ...options, clusterKey: this.keys.isCluster ? this.keys.root : undefined });
  }

  async #admit(): Promise<void> {
    await touchTwoKeys(this.redis, this.keys);
    await assertRunsTimers(this.redis, this.keys);
    await this.#check();
    this.emit('admitted');
  }

  #outage(cause?: unknown): Outage {
    if (!this.#problem && this.headroom.isFull) return this.headroom.outage(cause);
    return new Outage('unavailable', `${this.#problem || OUT_OF_REACH}.`, { cause });
  }

  #noteFailure(err: unknown): void {
    this.uptime.interrupt();
    this.#wasBusy = true;
    // An Outage wraps an error that this method has already handled.
    if (err instanceof Outage) return;
    if (isOutOfMemory(err)) {
      this.headroom.noteRefusal();
      return;
    }
    if (!this.keys.isCluster && isFromCluster(err)) this.emit('cluster');
    // A call made while disconnected does not show the cause. The connection's own error event logs that.
    const isLoggedElsewhere = /enableOfflineQueue/.test(String(err));
    const problem = err instanceof SetupError ? err.message : isLoggedElsewhere ? '' : OUT_OF_REACH;
    if (problem && problem !== this.#problem) {
      const store = parseRedisUri(this.uri).endpoint;
      if (err instanceof SetupError) this.logger.error({ store }, problem);
      else this.logger.warn({ err, store }, problem);
    }
    this.#problem = problem || this.#problem || '';
  }
}
