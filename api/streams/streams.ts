import { EventEmitter } from 'node:events';
import { type Span, SpanKind, type Tracer } from '@opentelemetry/api';
import type { Request, Response } from 'express';
import type { Bookmarks } from '../../actors/original-plugin/bookmarks.ts';
import { Outage } from '../../infra/errors.ts';
import { type Entry, type EventLog, isBefore } from '../../infra/event-log.ts';
import { contextOf } from '../../infra/telemetry/tracing.ts';
import { clientOf } from '../access.ts';
import { chunkOf, type Feed, resetFrame } from './feeds.ts';
import { type EndReason, Stream } from './stream.ts';

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

const NOTHING = chunkOf([]);

/** This replica's open streams. Each stream gets every entry of the log after its position, once and in order. */
export class Streams extends EventEmitter<{ ended: [reason: EndReason, clientId: string | undefined] }> {
  readonly #open = new Set<Stream>();
  readonly #keepAlive: NodeJS.Timeout;
  #isClosed = false;

  constructor(
    private readonly log: EventLog,
    private readonly bookmarks: Bookmarks,
    private readonly settings: { readonly keepAliveMs: number; readonly streamBuffer: number },
    private readonly tracer: Tracer | undefined,
  ) {
    super();
    log.on('entries', (page) => this.#fanOut(page));
    log.on('gap', () => this.#end('log-gap'));
    this.#keepAlive = setInterval(() => {
      for (const stream of this.#open) stream.keepAlive();
    }, settings.keepAliveMs);
  }

  get size(): number {
    return this.#open.size;
  }

  async open(req: Request, res: Response, feed: Feed, clientId: string | undefined): Promise<undefined> {
    const { position, opening, missed } = await this.#start(req.get('last-event-id'), feed, clientId);
    const stream = this.#add(res, feed, clientId, position);
    if (!stream) return;
    stream.write(opening);
    stream.send(missed);
    await this.#catchUp(stream).catch(() => stream.end('outage'));
  }

  /** For a stream that does not resume, and writes its messages by itself. `onPage` gets the log from now on. */
  async watch(res: Response, onPage: (page: readonly Entry[]) => void): Promise<Stream | undefined> {
    await this.log.end();
    if (this.log.position === undefined) throw new Outage('unavailable', 'This replica has lost its place in the log.');
    const feed: Feed = (page) => {
      onPage(page);
      return NOTHING;
    };
    const stream = this.#add(res, feed, undefined, this.log.position);
    if (stream) stream.isLive = true;
    return stream;
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#keepAlive);
    this.#end('shutdown');
  }

  #add(res: Response, feed: Feed, clientId: string | undefined, position: string): Stream | undefined {
    if (this.#isClosed) throw new Outage('unavailable', 'This replica is shutting down.');
    if (res.destroyed) return undefined;

    const { expiresAt = Number.POSITIVE_INFINITY } = clientOf(res);
    const expiry = setTimeout(() => stream.end('token-expired'), Math.min(expiresAt - Date.now(), LONGEST_TIMEOUT_MS));
    const stream = new Stream(
      res,
      feed,
      clientId,
      position,
      this.settings.streamBuffer,
      async (reason, hasAllItWasSent) => {
        clearTimeout(expiry);
        this.#open.delete(stream);
        this.emit('ended', reason, clientId);
        if (clientId && hasAllItWasSent) await this.bookmarks.save(clientId, stream.position);
      },
    );
    this.#open.add(stream);
    return stream;
  }

  /** Every client gets a position at once, so that it can resume even if it never sees an event. */
  async #start(
    lastId: string | undefined,
    feed: Feed,
    clientId: string | undefined,
  ): Promise<{ position: string; opening: string; missed: Entry[] }> {
    const end = await this.log.end();
    const bookmark = clientId && (await this.bookmarks.take(clientId));
    if (!lastId) {
      const [{ position } = { position: end }, ...missed] = (bookmark && (await this.log.from(bookmark))) || [];
      return { position, opening: `id: ${position}\n\n`, missed };
    }
    const [, position = '', had] = /^([^/]+)(?:\/(\d+))?$/.exec(lastId) ?? [];
    const [last, ...missed] = (await this.log.from(position)) ?? [];
    if (!last) return { position: end, opening: resetFrame(end), missed };
    const restOfLast = had === undefined ? [] : feed([last]).frames.slice(Number(had));
    return { position, opening: `id: ${lastId}\n\n${restOfLast.join('')}`, missed };
  }

  /** Reads at the client's pace. No await lies between the last comparison and going live, so no page is missed. */
  async #catchUp(stream: Stream): Promise<void> {
    while (!stream.isEnded) {
      if (this.log.position === undefined) return stream.end('log-gap');
      if (!isBefore(stream.position, this.log.position)) break;
      await stream.drained();
      const page = (await this.log.from(stream.position))?.slice(1);
      if (!page?.length) return stream.end('log-gap');
      stream.send(page);
    }
    stream.isLive = true;
  }

  #fanOut(page: readonly Entry[]): void {
    const spans = this.tracer ? page.map((entry) => this.#startSpan(entry)) : [];
    const resyncs = page.filter(({ resync }) => resync !== undefined);
    for (const stream of this.#open) {
      const mustResync = resyncs.some(
        ({ resync, position }) => resync === stream.clientId && isBefore(stream.position, position),
      );
      if (stream.isLive) stream.send(page);
      if (mustResync) stream.end('resync');
    }
    for (const span of spans) span?.end();
  }

  #startSpan({ type, traceparent }: Entry): Span | undefined {
    const options = { kind: SpanKind.CONSUMER, attributes: { 'quelea.streams': this.#open.size } };
    return traceparent ? this.tracer?.startSpan(`fan-out ${type}`, options, contextOf(traceparent)) : undefined;
  }

  #end(reason: EndReason): void {
    for (const stream of this.#open) stream.end(reason);
  }
}
