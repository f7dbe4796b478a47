import type { ConnectionOptions as TlsOptions } from 'node:tls';
import type { Redis } from 'ioredis';
import { connect, FAIL_FAST } from '../../infra/redis.ts';

export interface ConnectionSettings {
  uri: string;
  tls: TlsOptions | undefined;
  heartbeatMs: number;
  timeoutMs: number;
}

/** A connection that is up only once Redis has accepted its greeting, and is replaced when it falls silent. */
export class RedisConnection {
  readonly redis: Redis;
  isUp = false;
  timesUp = 0;
  /** Why it is down, once that is known. */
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
      // The greeting does that. ioredis would not tell when it had resubscribed.
      autoResubscribe: false,
      // ioredis's own count starts again with each accepted socket, so a refused greeting would never back off.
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
    // `socketTimeout` runs only while an answer is due, so without pings an idle half-open connection would stay.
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

  /** The first error on a socket is the cause, and the others follow from it. */
  #note(error: unknown): void {
    this.#firstError ??= describe(error);
  }
}

/** Succeeds if Redis serves this connection. To be told that its user may not PING proves that as well. */
export async function ping(redis: Redis): Promise<void> {
  await redis.ping().catch((error: Error) => {
    if (!error.message.startsWith('NOPERM')) throw error;
  });
}

/** Words that are safe to log. ioredis's errors carry the command's arguments, and Redis may quote them too. */
export function describe(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return (message || String(code)).replace(/, with args beginning.*|\.$/s, '');
}
