import type { ConnectionOptions as TlsOptions } from 'node:tls';
import type { Redis } from 'ioredis';
import { connect, FAIL_FAST } from '../../infra/redis.ts';

export interface ConnectionSettings {
  uri: string;
  tls: TlsOptions | undefined;
  heartbeatMs: number;
  timeoutMs: number;
}

/** Counts as up only once `greet` (PING or SUBSCRIBE) has succeeded, and reconnects when a heartbeat times out. */
export class RedisConnection {
  readonly redis: Redis;
  isUp = false;
  timesUp = 0;
  /** Why the connection is down, once that is known. */
  problem: string | undefined;

  #failures = 0;
  #firstError: string | undefined;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(
    private readonly settings: ConnectionSettings,
    private readonly greet: (redis: Redis) => Promise<unknown>,
    private readonly changed: () => void,
  ) {
    this.redis = connect(settings.uri, {
      ...FAIL_FAST,
      tls: settings.tls,
      connectTimeout: settings.timeoutMs,
      socketTimeout: settings.timeoutMs,
      // `greet` resubscribes instead, because ioredis does not signal when its own resubscription is done.
      autoResubscribe: false,
      // ioredis resets its attempt count whenever a socket connects, so a failing `greet` would never back off.
      retryStrategy: () => Math.min(50 * 2 ** this.#failures++, 2000) * (0.5 + Math.random() / 2),
    });
    this.redis.on('error', (error) => this.#note(error));
    this.redis.on('ready', () => this.#onReady());
    this.redis.on('close', () => this.#onClose());
  }

  async close(): Promise<void> {
    if (this.redis.status === 'end') return;
    const ended = new Promise((resolve) => this.redis.once('end', resolve));
    this.redis.disconnect();
    await ended;
    this.isUp = false;
  }

  async #onReady(): Promise<void> {
    try {
      await this.greet(this.redis);
    } catch (error) {
      if (this.redis.status !== 'ready') return;
      this.#note(error);
      return this.redis.disconnect(true);
    }
    this.isUp = true;
    this.timesUp++;
    this.problem = undefined;
    this.#failures = 0;
    // `socketTimeout` runs only while a reply is due, so it takes pings to detect an idle half-open connection.
    this.#heartbeat = setInterval(() => this.redis.ping().catch(() => {}), this.settings.heartbeatMs);
    this.changed();
  }

  #onClose(): void {
    clearInterval(this.#heartbeat);
    this.isUp = false;
    this.problem = this.#firstError ?? 'The connection was closed';
    this.#firstError = undefined;
    this.changed();
  }

  /** Keeps only a socket's first error, which is the cause of any later ones. */
  #note(error: unknown): void {
    this.#firstError ??= describe(error);
  }
}

/** Resolves if Redis answers on this connection. A NOPERM reply to the PING counts as an answer. */
export async function ping(redis: Redis): Promise<void> {
  await redis.ping().catch((error: Error) => {
    if (!error.message.startsWith('NOPERM')) throw error;
  });
}

/** Describes an error safely for logs. ioredis's errors carry the command's arguments, and Redis may quote them. */
export function describe(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return (message || String(code)).replace(/, with args beginning.*|\.$/s, '');
}
