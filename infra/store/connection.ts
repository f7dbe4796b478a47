import { EventEmitter } from 'node:events';
import type { Redis } from 'ioredis';
import { Outage, SetupError } from '../errors.ts';
import type { Logger } from '../logger.ts';
import { type ConnectOptions, connect, FAIL_FAST } from '../redis.ts';
import { parseRedisUri } from '../redis-uri.ts';
import { Headroom, isOutOfMemory } from './headroom.ts';
import type { Keys } from './keys.ts';
import { StoreUptime } from './uptime.ts';

/** With the default wait for a lock on top, a request that meets a frozen store is still answered within 2 s. */
const COMMAND_TIMEOUT_MS = 900;
const PULSE_INTERVAL_MS = 250;
const PASSING_REPLY = /\b(LOADING|READONLY|BUSY|MISCONF|MASTERDOWN|NOREPLICAS|CLUSTERDOWN|TRYAGAIN|NOAUTH)\b/;

const OUT_OF_REACH = 'The store is out of reach';

interface ConnectionEvents {
  /** The store is in use, after a connect. */
  admitted: [];
  /** The address may lead to another server now. */
  reconnected: [];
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
  #check: () => Promise<void> = async () => {};
  /** Settles once the present connection has passed its checks. */
  #admission: Promise<void> | undefined;
  /** Why the store cannot be used, if it cannot. */
  #problem: string | undefined = '';

  constructor(
    private readonly uri: string,
    private readonly keys: Keys,
    private readonly logger: Logger,
  ) {
    super();
    this.redis = connect(uri, { ...FAIL_FAST, commandTimeout: COMMAND_TIMEOUT_MS, socketTimeout: 3000 });
    this.headroom = new Headroom(this.redis, logger);
    this.redis.on('error', (error) => this.#noteTrouble(error));
    // Only a write learns that its node has been demoted. The others would stay there, and hear nothing for good.
    this.redis.once('ready', () =>
      this.redis.on('ready', () => {
        for (const other of this.#others) other.disconnect(true);
        this.emit('reconnected');
      }),
    );
  }

  /**
   * `check` runs after each connect, before any command does. Settles once the first attempt to connect has, either
   * way: a replica may start before its store.
   */
  async start(check: () => Promise<void>): Promise<void> {
    this.#check = check;
    if (this.redis.status !== 'ready')
      await new Promise((resolve) => this.redis.once('ready', resolve).once('close', resolve).once('error', resolve));
    this.redis.on('ready', () => this.checkAgain());
    this.#pulse = setInterval(() => this.isUp(), PULSE_INTERVAL_MS);
    await this.isUp();
  }

  /** Holds commands back until the store has passed its checks once more. */
  checkAgain(): void {
    this.#admission = undefined;
    this.#problem ??= '';
    void this.isUp();
  }

  /** One more connection to the store, which goes wherever this one goes. */
  another(options: ConnectOptions): Redis {
    const follow = (other: Redis) => {
      this.#others.add(other);
      return other.on('duplicated', follow).on('error', () => {}); // This connection logs the store's troubles.
    };
    return follow(connect(this.uri, options));
  }

  /** Asks with a write, since a store that only reads takes no heartbeats either. */
  async isUp(): Promise<boolean> {
    const admission = this.#admission ?? this.#admit();
    this.#admission = admission;
    try {
      await admission.catch((error) => {
        if (this.#admission === admission) this.#admission = undefined;
        throw error;
      });
      const [[seconds, microseconds]] = await Promise.all([
        this.redis.time(),
        this.headroom.measure(),
        this.redis.set(this.keys.pulse, '', 'PX', 60_000),
      ]);
      this.uptime.notePulse(Number(seconds) * 1e6 + Number(microseconds));
    } catch (error) {
      this.#noteTrouble(error);
      return false;
    }
    if (this.#admission !== admission) return false;
    if (this.#problem) this.logger.info('The store is within reach again');
    this.#problem = undefined;
    return true;
  }

  /** Refuses at once from one failure to the next good pulse, so that requests do not each wait out a frozen store. */
  assertUp(): void {
    if (this.#problem !== undefined) throw this.#outage();
  }

  /** Awaits a call on this connection, and tells an outage from a bug. */
  async call<T>(pending: Promise<T>): Promise<T> {
    this.pending++;
    try {
      return await pending;
    } catch (cause) {
      const isReply = cause instanceof Error && cause.name === 'ReplyError';
      if (isReply && !PASSING_REPLY.test(cause.message) && !isOutOfMemory(cause)) throw cause;
      this.#noteTrouble(cause);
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

  async #admit(): Promise<void> {
    const tagged = this.keys.timers('probe');
    await this.redis
      .eval("return redis.call('EXISTS', ARGV[1])", 1, `${tagged}:declared`, `${tagged}:undeclared`)
      .catch((error: Error) => {
        if (!/undeclared key/.test(error.message)) throw error;
        throw new SetupError('The store cannot run timers: start Dragonfly with --lock_on_hashtags');
      });
    await this.#check();
    this.emit('admitted');
  }

  #outage(cause?: unknown): Outage {
    return this.headroom.isFull
      ? this.headroom.outage(cause)
      : new Outage('unavailable', `${OUT_OF_REACH}.`, { cause });
  }

  #noteTrouble(err: unknown): void {
    this.uptime.interrupt();
    // Whatever it wraps has been here already.
    if (err instanceof Outage) return;
    if (isOutOfMemory(err)) this.headroom.noteRefusal();
    // A call that meets no connection says nothing of the cause, which the connection's own error will.
    const isLoggedElsewhere = isOutOfMemory(err) || /enableOfflineQueue/.test(String(err));
    const problem = err instanceof SetupError ? err.message : isLoggedElsewhere ? '' : OUT_OF_REACH;
    if (problem && problem !== this.#problem) {
      const store = parseRedisUri(this.uri).endpoint;
      if (err instanceof SetupError) this.logger.error({ store }, problem);
      else this.logger.warn({ err, store }, problem);
    }
    this.#problem = problem || this.#problem || '';
  }
}
