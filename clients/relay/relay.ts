import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import pTimeout from 'p-timeout';
import { codecFailure } from './codecs.ts';
import { Dispatcher, EVERY_TOPIC, type Handler, type Subscription } from './dispatcher.ts';
import { readEnvelope, writeEnvelope } from './envelope.ts';
import { RelayError } from './errors.ts';
import { Log } from './log.ts';
import { observeMetrics, type RelayMetrics } from './metrics.ts';
import { channelOf, type Destination } from './names.ts';
import { parseOptions, type RelayOptions, type Settings, settingsSchema } from './options.ts';
import { redisTransport } from './redis-transport.ts';
import { type RelayDiagnostics, type RelayStatus, type TopicSubscriptions, tally } from './reports.ts';
import type { Topic } from './topic.ts';
import type { Link } from './transport.ts';

const CLOSE_GRACE_MS = 2000;

export interface PublishOptions {
  /** The id of the message that this one answers or follows from. */
  correlationId?: string;
  headers?: Readonly<Record<string, string>>;
}

/** A node of a Relay network. It starts whether or not Redis is up, and keeps reconnecting until it is closed. */
export class Relay {
  readonly #settings: Settings;
  readonly #channels: string[];
  readonly #log: Log;
  readonly #dispatcher: Dispatcher;
  readonly #link: Link;
  readonly #stopObserving: (() => void) | undefined;
  readonly #events = new EventEmitter<{ change: [] }>().setMaxListeners(0);
  readonly #counts = { published: 0, received: 0, rejected: 0 };
  readonly #sending = new Set<Promise<string>>();
  #closing: Promise<void> | undefined;

  constructor(options: RelayOptions) {
    this.#settings = parseOptions(settingsSchema, options);
    const { nodeId, namespace, role } = this.#settings;
    const { transport = redisTransport(), logger, meter } = options;
    const destinations: Destination[] = ['broadcast', ...(role ? [role] : []), `node:${nodeId}`];

    this.#channels = destinations.map((destination) => channelOf(namespace, destination));
    this.#log = new Log(logger);
    this.#dispatcher = new Dispatcher(this.#settings, this.#log);
    this.#link = transport.open(this.#channels, {
      received: (channel, data) => this.#receive(channel, data),
      changed: () => this.#onChange(),
    });
    this.#stopObserving = meter && observeMetrics(meter, () => this.metrics());
  }

  /** Waits until the node is connected. On a timeout it rejects with the reason, and the node keeps reconnecting. */
  async ready({ timeoutMs = 5000 } = {}): Promise<void> {
    const signal = AbortSignal.timeout(timeoutMs);
    while (!this.#closing && !this.#isConnected()) {
      await once(this.#events, 'change', { signal }).catch(() => {
        const { problem = 'No answer yet' } = this.#link.state();
        throw new RelayError('unavailable', `Cannot connect to ${this.#link.endpoint}: ${problem}.`);
      });
    }
    this.#assertOpen();
  }

  /** Resolves to the message's id once Redis has accepted the message. A failed publish is never retried. */
  async publish<T>(topic: Topic<T>, to: Destination, value: NoInfer<T>, options: PublishOptions = {}): Promise<string> {
    this.#assertOpen();
    const sending = this.#send(topic, to, value, options);
    this.#sending.add(sending);
    return sending.finally(() => this.#sending.delete(sending));
  }

  /** Takes effect at once and lasts through outages: topics are matched here, not by Redis. */
  subscribe<T>(topic: Topic<T>, handler: Handler<T>): Subscription {
    this.#assertOpen();
    return this.#dispatcher.subscribe(topic, handler);
  }

  /** For tools: every message that reaches this node, whatever its topic, with the payload not decoded. */
  subscribeToAll(handler: Handler<Uint8Array>): Subscription {
    return this.subscribe(EVERY_TOPIC, handler);
  }

  status(): RelayStatus {
    const { topics, queued, busy } = this.#dispatcher;
    const { nodeId } = this.#settings;
    return { connected: this.#isConnected(), nodeId, subscriptions: topics.length, queued, busyHandlers: busy };
  }

  subscriptions(): TopicSubscriptions[] {
    return tally(this.#dispatcher.topics);
  }

  /** Call after a Redis failover: the old primary still accepts publishes, which never reach the new one. */
  reconnect(): void {
    if (!this.#closing) this.#link.reconnect?.();
  }

  diagnostics(): RelayDiagnostics {
    return {
      ...this.status(),
      role: this.#settings.role ?? null,
      namespace: this.#settings.namespace,
      channels: [...this.#channels],
      endpoint: this.#link.endpoint,
      problem: this.#link.state().problem ?? null,
      metrics: this.metrics(),
    };
  }

  metrics(): RelayMetrics {
    const { counts: deliveries, queued } = this.#dispatcher;
    const { reconnects, publisherConnected, subscriberConnected } = this.#link.state();
    return {
      relay_messages_published_total: this.#counts.published,
      relay_messages_received_total: this.#counts.received,
      relay_messages_rejected_total: this.#counts.rejected + deliveries.rejected,
      relay_dispatch_queue_drops_total: deliveries.dropped,
      relay_handler_failures_total: deliveries.failed,
      relay_redis_reconnects_total: reconnects,
      relay_dispatch_queue_size: queued,
      relay_redis_publisher_connected: Number(publisherConnected),
      relay_redis_subscriber_connected: Number(subscriberConnected),
    };
  }

  /** Ends every subscription at once, waits up to two seconds for running handlers and publishes, and disconnects. */
  close(): Promise<void> {
    if (this.#closing) return this.#closing;
    const finished = Promise.allSettled([this.#dispatcher.close(), ...this.#sending]);
    this.#closing = pTimeout(finished, { milliseconds: CLOSE_GRACE_MS, message: false }).then(() => this.#link.close());
    this.#stopObserving?.();
    this.#events.emit('change');
    return this.#closing;
  }

  async #send<T>(
    { name, codec }: Topic<T>,
    destination: Destination,
    value: T,
    options: PublishOptions,
  ): Promise<string> {
    const { correlationId = null, headers = {} } = options;
    let payload: string;
    try {
      payload = Buffer.from(await codec.encode(value)).toString('base64');
    } catch (error) {
      throw codecFailure(error, codec);
    }
    const id = randomUUID();
    const data = writeEnvelope(
      {
        schema: 1,
        id,
        topic: name,
        origin: this.#settings.nodeId,
        destination,
        createdAt: new Date().toISOString(),
        contentType: codec.contentType,
        correlationId,
        headers,
        payload,
      },
      this.#settings,
    );
    await this.#link.publish(channelOf(this.#settings.namespace, destination), data);
    this.#counts.published++;
    return id;
  }

  #receive(channel: string, data: Buffer): void {
    if (this.#closing) return;
    const envelope = readEnvelope(channel, data, this.#settings, Date.now());
    if (envelope instanceof RelayError) {
      this.#counts.rejected++;
      this.#log.rejected(envelope);
    } else {
      this.#counts.received++;
      this.#dispatcher.dispatch(envelope);
    }
  }

  #onChange(): void {
    if (this.#closing) return;
    this.#log.connection(this.#link.endpoint, this.#isConnected(), this.#link.state().problem);
    this.#events.emit('change');
  }

  #isConnected(): boolean {
    const { publisherConnected, subscriberConnected } = this.#link.state();
    return publisherConnected && subscriberConnected;
  }

  #assertOpen(): void {
    if (this.#closing) throw new RelayError('closed', 'This Relay node is closed.');
  }
}
