import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import type { StoreConnection } from './connection.ts';

/** Events are batched for this long, since one socket write costs as much as a tenth of a party command. */
const BATCH_DELAY_MS = 10;
const MAX_UNANSWERED_CHARS = 8 * 2 ** 20;

/**
 * Publishes events on the store's Pub/Sub channel, at most once. It uses a separate connection, and commands do not
 * wait for it: Dragonfly blocks a publisher for as long as a subscriber does not read.
 */
export class Channel extends EventEmitter<{ published: [type: string, isAccepted: boolean] }> {
  readonly #redis: Redis;
  readonly #waiting: { type: string; json: string }[] = [];
  #unansweredChars = 0;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(
    connection: StoreConnection,
    private readonly name: string,
  ) {
    super();
    // No timeout: each reconnect after a timeout would leave one more blocked connection behind in the store.
    this.#redis = connection.another({
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      keepAlive: 5000,
    });
  }

  publish(type: string, json: string): void {
    if (this.#unansweredChars > MAX_UNANSWERED_CHARS) {
      this.emit('published', type, false);
      return;
    }
    this.#unansweredChars += json.length;
    if (this.#waiting.push({ type, json }) === 1) this.#latest = sleep(BATCH_DELAY_MS).then(() => this.#send());
  }

  async flush(): Promise<void> {
    await pTimeout(this.#latest, { milliseconds: 500, message: false });
  }

  async #send(): Promise<void> {
    const events = this.#waiting.splice(0);
    const pipeline = this.#redis.pipeline(events.map(({ json }) => ['publish', this.name, json]));
    const replies = await pipeline.exec().catch(() => undefined);
    for (const [i, { type, json }] of events.entries()) {
      this.#unansweredChars -= json.length;
      this.emit('published', type, replies?.[i]?.[0] === null);
    }
  }
}
