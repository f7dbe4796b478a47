import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import type { Logger } from './logger.ts';
import { connect, FAIL_FAST } from './redis.ts';
import type { Store } from './store/store.ts';

export interface Entry {
  readonly position: string;
  /** An event's JSON, and its type. */
  readonly event?: string;
  readonly type?: string;
  /** Shaped like an event, but only for the players that it concerns. */
  readonly aside?: string;
  /** Whom the event or aside concerns, as JSON. */
  readonly notice?: string;
  readonly traceparent?: string;
  /** The id of a proxy whose streams must end, so that it reports its players again. */
  readonly resync?: string;
}

/** An entry that says nothing. It gives readers a fresh position, and shows up the loss of the writes beside it. */
export const MARK = ['mark', ''] as const;

const PAGE_SIZE = 128;
const BLOCK_MS = 500;
/** A page costs one write for each stream, however little it holds, so a busy log is left to fill for a moment. */
const GATHER_MS = 5;

const isPosition = (text: string) => /^[1-9]\d{0,14}-(0|[1-9]\d{0,14})$/.test(text);

export function isBefore(position: string, other: string): boolean {
  const [ms = 0, sequence = 0] = position.split('-').map(Number);
  const [otherMs = 0, otherSequence = 0] = other.split('-').map(Number);
  return ms < otherMs || (ms === otherMs && sequence < otherSequence);
}

function toEntry([position, fields]: [string, string[]]): Entry {
  const entry: Entry & Record<string, string | undefined> = { position };
  for (let i = 0; i < fields.length; i += 2) entry[fields[i] as string] = fields[i + 1];
  return entry;
}

/**
 * The log that commits append to, followed once by each replica.
 *
 * A position is good only while that very entry is there. Comparing ids would not do: a store restored from an
 * older snapshot hands out later ones as if nothing were missing.
 */
export class EventLog extends EventEmitter<{ entries: [readonly Entry[]]; gap: [] }> {
  /** The last entry that listeners were given, unless we have yet to find our place. */
  position: string | undefined;
  readonly #follower: Redis;
  readonly #trimmer: NodeJS.Timeout;
  #isClosed = false;

  constructor(
    private readonly store: Store,
    private readonly maxAgeMs: number,
    private readonly logger: Logger,
  ) {
    super();
    this.#follower = connect(store.connection.uri, { ...FAIL_FAST, socketTimeout: BLOCK_MS + 2500 });
    this.#trimmer = setInterval(() => this.#trim().catch(() => {}), Math.min(maxAgeMs / 4, 30_000));
  }

  /** Starts to follow. If the store is there, `position` is known once this settles. */
  async start(): Promise<void> {
    await this.end().catch(() => {});
    void this.#follow();
  }

  /** The position of the newest entry, which is also where we follow from if we had lost our place. */
  async end(): Promise<string> {
    const { connection, keys } = this.store;
    const [newest] = await connection.call(connection.redis.xrevrange(keys.log, '+', '-', 'COUNT', 1));
    const end = newest?.[0] ?? (await this.#mark());
    this.position ??= end;
    return end;
  }

  /** The entry at `position` and a page after it, or `undefined` if that position is not good. */
  async from(position: string): Promise<Entry[] | undefined> {
    if (!isPosition(position)) return undefined;
    const { connection, keys } = this.store;
    const page = await connection.call(connection.redis.xrange(keys.log, position, '+', 'COUNT', PAGE_SIZE + 1));
    return page[0]?.[0] === position ? page.map(toEntry) : undefined;
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#trimmer);
    this.#follower.disconnect();
  }

  async #follow(): Promise<void> {
    while (!this.#isClosed) {
      const page = await this.#nextPage().catch(() => sleep(50, []));
      if (!page) {
        this.logger.warn(
          'The event log no longer holds our position: ending all streams, so that proxies report again',
        );
        this.position = undefined;
        this.emit('gap');
      } else if (page.length > 0) {
        this.position = page.at(-1)?.position;
        this.emit('entries', page);
        if (page.length < PAGE_SIZE) await sleep(GATHER_MS);
      }
    }
  }

  async #nextPage(): Promise<Entry[] | undefined> {
    if (this.position === undefined) return this.end().then(() => []);
    const { log } = this.store.keys;
    // In this order: if our entry is there after the read, then nothing that followed it was missing from the read.
    const [read, ours] = await Promise.all([
      this.#follower.xread('COUNT', PAGE_SIZE, 'BLOCK', BLOCK_MS, 'STREAMS', log, this.position),
      this.#follower.xrange(log, this.position, this.position),
    ]);
    return ours.length === 0 ? undefined : (read?.[0]?.[1] ?? []).map(toEntry);
  }

  async #mark(): Promise<string> {
    const { connection, keys } = this.store;
    return (await connection.call(connection.redis.xadd(keys.log, '*', ...MARK))) as string;
  }

  /** Marking first moves the readers of a quiet log on, before the entry that they stand at grows too old. */
  async #trim(): Promise<void> {
    // After an outage all positions look old, and readers need a moment to come back for them.
    if (this.store.connection.steadyForMs < Math.min(this.maxAgeMs / 2, 60_000)) return;
    const now = Number.parseInt(await this.#mark(), 10);
    await this.store.connection.redis.xtrim(this.store.keys.log, 'MINID', now - this.maxAgeMs);
  }
}
