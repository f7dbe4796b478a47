import type { Redis } from 'ioredis';
import { Outage } from '../errors.ts';
import type { Logger } from '../logger.ts';
import { connect, FAIL_FAST } from '../redis.ts';

/** With the default wait for a lock on top, a request that meets a frozen store is still answered within 2 s. */
const COMMAND_TIMEOUT_MS = 900;
const PULSE_INTERVAL_MS = 250;
/** A longer gap between two pulses means that the store, the network or this process stood still. */
const LONGEST_PULSE_GAP_MS = 1000;
const PASSING_REPLY = /\b(LOADING|READONLY|BUSY|OOM|MISCONF|MASTERDOWN|NOREPLICAS|CLUSTERDOWN|TRYAGAIN|NOAUTH)\b/;

/** The connection that commands use, and what this replica knows of its health. */
export class StoreConnection {
  readonly redis: Redis;
  readonly #pulse: NodeJS.Timeout;
  #lastPulseAt = Number.NEGATIVE_INFINITY;
  #steadySince = 0;
  #isDown = false;
  #storeClock = { us: 0, readAt: 0 };

  constructor(
    readonly uri: string,
    private readonly pulseKey: string,
    private readonly logger: Logger,
  ) {
    this.redis = connect(uri, {
      ...FAIL_FAST,
      commandTimeout: COMMAND_TIMEOUT_MS,
      socketTimeout: 3000,
      reconnectOnError: (error) => error.message.includes('READONLY'),
    });
    this.redis.on('error', (error) => this.#noteTrouble(error));
    this.redis.on('ready', () => this.isUp());
    this.#pulse = setInterval(() => this.isUp(), PULSE_INTERVAL_MS);
  }

  /** Settles once the first attempt to connect has, either way: a replica may start before its store. */
  async firstAttempt(): Promise<void> {
    await new Promise((resolve) => this.redis.once('ready', resolve).once('close', resolve));
    await this.isUp();
  }

  /** Asks with a write, since a store that only reads takes no heartbeats either. */
  async isUp(): Promise<boolean> {
    try {
      const [[seconds, microseconds]] = await Promise.all([
        this.redis.time(),
        this.redis.set(this.pulseKey, '', 'PX', 60_000),
      ]);
      this.#storeClock = { us: Number(seconds) * 1e6 + Number(microseconds), readAt: performance.now() };
    } catch (error) {
      this.#noteTrouble(error);
      return false;
    }
    const now = performance.now();
    if (now - this.#lastPulseAt > LONGEST_PULSE_GAP_MS) this.#steadySince = now;
    this.#lastPulseAt = now;
    if (this.#isDown) this.logger.info('The store is within reach again');
    this.#isDown = false;
    return true;
  }

  /** For how long, without a break, this replica would have been able to record a sign of life. */
  get steadyForMs(): number {
    const now = performance.now();
    return now - this.#lastPulseAt > LONGEST_PULSE_GAP_MS ? 0 : now - this.#steadySince;
  }

  /** The store's time without a round trip, to within one. */
  get roughTimeUs(): number {
    return this.#storeClock.us + (performance.now() - this.#storeClock.readAt) * 1000;
  }

  /** Refuses at once from one failure to the next good pulse, so that requests do not each wait out a frozen store. */
  assertUp(): void {
    if (this.#isDown) throw new Outage('unavailable', 'The store is out of reach.');
  }

  /** Awaits a call on this connection, and tells an outage from a bug. */
  async call<T>(pending: Promise<T>): Promise<T> {
    try {
      return await pending;
    } catch (cause) {
      if (cause instanceof Error && cause.name === 'ReplyError' && !PASSING_REPLY.test(cause.message)) throw cause;
      this.#noteTrouble(cause);
      throw new Outage('unavailable', 'The store is out of reach.', { cause });
    }
  }

  close(): void {
    clearInterval(this.#pulse);
    this.#isDown = true;
    this.redis.disconnect();
  }

  #noteTrouble(err: unknown): void {
    this.#lastPulseAt = Number.NEGATIVE_INFINITY;
    if (!this.#isDown) this.logger.warn({ err, store: new URL(this.uri).host }, 'The store is out of reach');
    this.#isDown = true;
  }
}
