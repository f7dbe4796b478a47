import { EventEmitter } from 'node:events';
import type { Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import type { StoreConnection } from './connection.ts';

const MAX_UNANSWERED_CHARS = 8 * 2 ** 20;

/**
 * Publishes events on the store's channel, at most once. It has a connection of its own, and nobody waits for it:
 * Dragonfly parks a publisher for as long as a subscriber does not read.
 */
export class Channel extends EventEmitter<{ published: [type: string, isAccepted: boolean] }> {
  readonly #redis: Redis;
  #unansweredChars = 0;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(
    connection: StoreConnection,
    private readonly name: string,
  ) {
    super();
    // No time limit: it would leave one more parked connection behind each time that it ran out.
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
    const settle = (isAccepted: boolean) => () => {
      this.#unansweredChars -= json.length;
      this.emit('published', type, isAccepted);
    };
    this.#latest = this.#redis.publish(this.name, json).then(settle(true), settle(false));
  }

  async flush(): Promise<void> {
    await pTimeout(this.#latest, { milliseconds: 500, message: false });
  }
}
