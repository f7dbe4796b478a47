import { type Entry, type EventLog, MARK } from './event-log.ts';
import type { Store } from './store/store.ts';

const SIZE_CHECK_MS = 1000;
/** The largest share of the store's memory limit that the log may use. */
const LARGEST_SHARE = 0.25;
/** The size that the log keeps even when the store is full, so that streams keep working. */
const SMALLEST_BYTES = 256 * 1024;
const MAX_CUTS = 20;
/** A store's allocator rounds sizes up by a quarter at most. */
const ALLOCATED_PER_BYTE = 1.3;

export interface LogBounds {
  readonly logAgeMs: number;
  readonly logMegabytes: number;
}

const sizeOf = (entry: Entry) => Object.values(entry).reduce((sum, text) => sum + text.length, 64);

/** Trims the event log by age and by size in bytes. Commits trim it by number of entries. */
export class LogTrimmer {
  readonly #timers: NodeJS.Timeout[];
  #addedBytes = 1;
  /** Entries that this replica has read, thinned out to as many as the log has. */
  readonly #sample = { count: 0, bytes: 0 };
  #isTrimming = false;

  constructor(
    private readonly store: Store,
    log: EventLog,
    private readonly bounds: LogBounds,
  ) {
    this.#timers = [
      setInterval(() => this.#trimByAge().catch(() => {}), Math.min(bounds.logAgeMs / 4, 30_000)),
      setInterval(() => this.#trimBySize(), SIZE_CHECK_MS),
    ];
    log.on('entries', (page) => {
      const bytes = page.reduce((sum, entry) => sum + sizeOf(entry), 0);
      this.#addedBytes += bytes;
      this.#sample.bytes += bytes;
      this.#sample.count += page.length;
      if (this.#addedBytes > this.#maxBytes / 8) void this.#trimBySize();
    });
  }

  close(): void {
    for (const timer of this.#timers) clearInterval(timer);
  }

  get #maxBytes(): number {
    const share = (this.store.connection.headroom.memory?.maxBytes || Number.POSITIVE_INFINITY) * LARGEST_SHARE;
    return Math.min(this.bounds.logMegabytes * 2 ** 20, share);
  }

  /** Appends a mark first, so that readers of a quiet log advance before their current entry is trimmed. */
  async #trimByAge(): Promise<void> {
    const { connection, keys } = this.store;
    const mark = (await connection.redis.xadd(keys.log, '*', ...MARK)) as string;
    // After an outage or a clock jump all positions look old, so give readers time to advance before trimming.
    if (connection.uptime.steadyForMs < Math.min(this.bounds.logAgeMs / 2, 60_000)) return;
    await connection.redis.xtrim(keys.log, 'MINID', Number.parseInt(mark, 10) - this.bounds.logAgeMs);
  }

  /** Some hosted stores have no MEMORY USAGE, or deny it. The size then follows from the latest entries. */
  async #measure(): Promise<{ bytes: number; length: number }> {
    const [{ connection, keys }, sample] = [this.store, this.#sample];
    const usage = connection.redis.memory('USAGE', keys.log, 'SAMPLES', 0).catch((error: Error) => {
      if (error.name !== 'ReplyError') throw error;
    });
    const [bytes, length] = await Promise.all([usage, connection.redis.xlen(keys.log)]);
    const meanBytes = sample.bytes / Math.max(sample.count, 1);
    sample.count = Math.min(sample.count, length);
    sample.bytes = sample.count * meanBytes;
    return { bytes: bytes ?? length * meanBytes * ALLOCATED_PER_BYTE, length };
  }

  /** Uses no command that a store refuses when it is full. */
  async #trimBySize(): Promise<void> {
    const { redis, headroom } = this.store.connection;
    if (this.#isTrimming || (this.#addedBytes === 0 && !headroom.isFull)) return;
    this.#isTrimming = true;
    this.#addedBytes = 0;
    const { log } = this.store.keys;
    try {
      let target: number | undefined;
      // Entries differ in size, so one proportional trim may not be enough.
      for (let cuts = 0; cuts < MAX_CUTS; cuts++) {
        const { bytes, length } = await this.#measure();
        target ??= Math.min(this.#maxBytes, headroom.isFull ? Math.max(bytes / 2, SMALLEST_BYTES) : Infinity);
        if (bytes <= target || length <= 1) break;
        await redis.xtrim(log, 'MAXLEN', Math.max(Math.floor((length * 0.9 * target) / bytes), 1));
      }
    } catch {
      this.#addedBytes++; // The next check tries again.
    } finally {
      this.#isTrimming = false;
    }
  }
}
