import PQueue from 'p-queue';
import { bytes, codecFailure } from './codecs.ts';
import type { Envelope } from './envelope-schema.ts';
import { RelayError } from './errors.ts';
import type { Log } from './log.ts';
import type { Message, Topic } from './topic.ts';

/** A wildcard that matches every topic and content type. `*` is not a valid name for a real topic. */
export const EVERY_TOPIC: Topic<Uint8Array> = { name: '*', codec: { ...bytes(), contentType: '*/*' } };

/** A handler counts against the concurrency limit until the promise that it returns has settled. */
export type Handler<T> = (message: Message<T>) => unknown;

export interface Subscription {
  readonly active: boolean;
  /** Unsubscribes. The handler is not called again, not even for messages that are already queued. */
  close(): void;
}

interface Subscriber<T = unknown> {
  topic: Topic<T>;
  handle(message: Message<T>): unknown;
}

/** Delivers envelopes to subscribers through one bounded queue. A failed delivery does not affect the others. */
export class Dispatcher {
  readonly counts = { rejected: 0, dropped: 0, failed: 0 };
  readonly #subscribers = new Set<Subscriber>();
  readonly #queue: PQueue;

  constructor(
    private readonly limits: { concurrency: number; queueCapacity: number },
    private readonly log: Log,
  ) {
    this.#queue = new PQueue({ concurrency: limits.concurrency });
  }

  get queued(): number {
    return this.#queue.size;
  }

  get busy(): number {
    return this.#queue.pending;
  }

  get topics(): Topic<unknown>[] {
    return Array.from(this.#subscribers, ({ topic }) => topic);
  }

  subscribe<T>(topic: Topic<T>, handle: Handler<T>): Subscription {
    const subscriber: Subscriber<T> = { topic, handle };
    const subscribers = this.#subscribers.add(subscriber);
    return {
      get active() {
        return subscribers.has(subscriber);
      },
      close: () => void subscribers.delete(subscriber),
    };
  }

  dispatch(envelope: Envelope): void {
    for (const subscriber of this.#subscribers) {
      const { topic } = subscriber;
      if (topic !== EVERY_TOPIC && topic.name !== envelope.topic) continue;
      if (this.queued < this.limits.queueCapacity) {
        void this.#queue.add(() => this.#deliver(envelope, subscriber));
      } else {
        this.counts.dropped++;
        this.log.dropped(topic.name);
      }
    }
  }

  /** Ends every subscription, and resolves when the running handlers have finished. */
  close(): Promise<void> {
    this.#subscribers.clear();
    this.#queue.clear();
    return this.#queue.onIdle();
  }

  async #deliver(envelope: Envelope, subscriber: Subscriber): Promise<void> {
    if (!this.#subscribers.has(subscriber)) return;
    const message = await open(envelope, subscriber.topic);
    // The subscription may have been closed while the payload was being decoded.
    if (!this.#subscribers.has(subscriber)) return;

    if (message instanceof RelayError) {
      this.counts.rejected++;
      return this.log.rejected(message, subscriber.topic.name);
    }
    try {
      await subscriber.handle(message);
    } catch (error) {
      this.counts.failed++;
      this.log.handlerFailed(error, subscriber.topic.name);
    }
  }
}

/** Decodes a separate message for each subscriber, so that no handler can change what another sees. */
async function open<T>({ schema, ...envelope }: Envelope, topic: Topic<T>): Promise<Message<T> | RelayError> {
  const { codec } = topic;
  if (topic.name !== EVERY_TOPIC.name && envelope.contentType !== codec.contentType) {
    return new RelayError('wrong-content-type', `${envelope.origin} did not send it as ${codec.contentType}.`);
  }
  try {
    return {
      ...envelope,
      createdAt: new Date(envelope.createdAt),
      correlationId: envelope.correlationId ?? undefined,
      headers: { ...envelope.headers },
      payload: await codec.decode(Buffer.from(envelope.payload, 'base64')),
    };
  } catch (error) {
    return codecFailure(error, codec);
  }
}
