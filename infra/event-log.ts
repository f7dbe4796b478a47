import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import type { Logger } from './logger.ts';
import { FAIL_FAST } from './redis.ts';
import { ENTRY_FIELDS } from './store/ops.ts';
import type { Store } from './store/store.ts';

export interface Entry {
  readonly position: string;
  /** The event as JSON. A public event goes to every stream, and a private one only to the players it concerns. */
  readonly publicEvent?: string;
  readonly privateEvent?: string;
  /** The public event without hidden players, if that differs. Empty if the whole event is hidden. */
  readonly withoutHidden?: string;
  readonly type?: string;
  /** Whom the event concerns, as JSON. */
  readonly notice?: string;
  readonly traceparent?: string;
  /** As JSON: for each server, which of its parties and held seats the commit has changed. */
  readonly servers?: string;
  /** The id of a proxy whose streams must end, so that it reports its players again. */
  readonly resync?: string;
  /** Present if earlier events are missing, or describe changes that the store has lost. */
  readonly reset?: string;
}

const FIELD_NAMES = new Map<string, string>(Object.entries(ENTRY_FIELDS).map(([ours, stored]) => [stored, ours]));

/** An empty entry. It gives readers a fresh position, and if it vanishes, the writes around it were lost too. */
export const MARK = ['mark', ''] as const;

export const RESET = ['reset', ''] as const;

const PAGE_SIZE = 128;
const BLOCK_MS = 2000;
/** Each page costs one socket write per stream, however small it is, so we pause between reads to batch entries. */
const BATCH_DELAY_MS = 10;

export const isPosition = (text: string) => /^[1-9]\d{0,14}-(0|[1-9]\d{0,14})$/.test(text);

export function isBefore(position: string, other: string): boolean {
  const [ms, otherMs] = [Number.parseInt(position, 10), Number.parseInt(other, 10)];
  // Within one millisecond, the shorter sequence number is the lower.
  return (ms - otherMs || position.length - other.length || (position < other ? -1 : 0)) < 0;
}

/** Treats a log key of the wrong Redis type as an empty log. */
function asEmpty(error: Error): never[] {
  if (!error.message.includes('WRONGTYPE')) throw error;
  return [];
}

function toEntry([position, fields]: [string, string[]]): Entry {
  const entry: Entry & Record<string, string | undefined> = { position };
  for (let i = 0; i < fields.length; i += 2) {
    const field = fields[i] as string;
    entry[FIELD_NAMES.get(field) ?? field] = fields[i + 1];
  }
  return entry;
}

/**
 * The log that commits append to, followed once by each replica.
 *
 * A position is valid only while that exact entry exists. Comparing ids is not enough: a store restored from an older
 * snapshot hands out later ids as if nothing were missing.
 */
export class EventLog extends EventEmitter<{ entries: [readonly Entry[]]; gap: [] }> {
  /** The position of the last entry emitted. `undefined` at the start and after a gap, until `findPlace` has run. */
  position: string | undefined;
  readonly #follower: Redis;
  /** Our position when we detected a gap. Kept until `findPlace` has found a new position. */
  #lostPosition: string | undefined;
  #isClosed = false;

  constructor(
    private readonly store: Store,
    private readonly logger: Logger,
  ) {
    super();
    this.#follower = store.connection.another({ ...FAIL_FAST, socketTimeout: BLOCK_MS + 2500 });
    void this.#follow();
  }

  /** Whether the last entry we read still exists. It is `missing` if older entries remain, and else `trimmed`. */
  async place(): Promise<'none' | 'there' | 'trimmed' | 'missing'> {
    const position = this.position ?? this.#lostPosition;
    if (!position) return 'none';
    const { connection, keys } = this.store;
    const [nearest] = await connection.redis.xrevrange(keys.log, position, '-', 'COUNT', 1).catch(asEmpty);
    return !nearest ? 'trimmed' : nearest[0] === position ? 'there' : 'missing';
  }

  /** Starts to follow the log from its newest entry, unless our position is still valid. */
  async findPlace(): Promise<void> {
    if ((await this.place()) === 'there') return;
    if (this.position) this.#reportGap();
    const { connection, keys } = this.store;
    // Delete a log key of the wrong type here: while it exists every commit fails, a repair's commits included.
    if (!['stream', 'none'].includes(await connection.redis.type(keys.log))) await connection.redis.del(keys.log);
    this.position = await this.#newest();
    this.#lostPosition = undefined;
  }

  /** The position of the newest entry. */
  end(): Promise<string> {
    this.store.connection.assertUp();
    return this.#newest();
  }

  /** The entry at `position` and a page after it, or `undefined` if the log has no entry at that position. */
  async from(position: string): Promise<Entry[] | undefined> {
    if (!isPosition(position)) return undefined;
    const { connection, keys } = this.store;
    const page = await connection.call(connection.redis.xrange(keys.log, position, '+', 'COUNT', PAGE_SIZE + 1));
    return page[0]?.[0] === position ? page.map(toEntry) : undefined;
  }

  close(): void {
    this.#isClosed = true;
  }

  async #follow(): Promise<void> {
    while (!this.#isClosed) {
      const from = this.position;
      const page = from ? await this.#pageAfter(from).catch(() => sleep(50, [])) : await sleep(BATCH_DELAY_MS, []);
      if (from !== this.position) continue;
      if (!page) {
        this.#reportGap();
        this.store.connection.checkAgain();
      } else if (page.length > 0) {
        this.position = page.at(-1)?.position;
        this.#emitPage(page);
        if (page.length < PAGE_SIZE) await sleep(BATCH_DELAY_MS);
      }
    }
  }

  async #pageAfter(position: string): Promise<Entry[] | undefined> {
    const { log } = this.store.keys;
    // The order matters: if our entry still exists after the XREAD, then the XREAD skipped no later entry.
    const [read, ours] = await Promise.all([
      this.#follower.xread('COUNT', PAGE_SIZE, 'BLOCK', BLOCK_MS, 'STREAMS', log, position).catch(asEmpty),
      this.#follower.xrange(log, position, position).catch(asEmpty),
    ]);
    return ours.length === 0 ? undefined : (read?.[0]?.[1] ?? []).map(toEntry);
  }

  #emitPage(page: readonly Entry[]): void {
    try {
      this.emit('entries', page);
    } catch (err) {
      this.logger.error({ err, position: this.position }, 'A page of the event log could not be handed on');
    }
  }

  #reportGap(): void {
    this.logger.warn('The event log no longer holds our position: ending all streams, so that proxies report again');
    [this.#lostPosition, this.position] = [this.position, undefined];
    this.emit('gap');
  }

  async #newest(): Promise<string> {
    const { connection, keys } = this.store;
    const [newest] = await connection.call(connection.redis.xrevrange(keys.log, '+', '-', 'COUNT', 1));
    return newest?.[0] ?? ((await connection.call(connection.redis.xadd(keys.log, '*', ...MARK))) as string);
  }
}
