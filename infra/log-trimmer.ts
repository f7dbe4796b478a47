import { type Entry, type EventLog, MARK } from './event-log.ts';
import type { Store } from './store/store.ts';

const SIZE_CHECK_MS = 1000;
/** The log never takes more of a store that has a limit. */
const LARGEST_SHARE = 0.25;
/** What a full store leaves it, so that streams go on. */
const SMALLEST_BYTES = 256 * 1024;
const MAX_CUTS = 20;

export interface LogBounds {
  readonly logAgeMs: number;
  readonly logMegabytes: number;
}

const sizeOf = ({ publicEvent, privateEvent, notice }: Entry) =>
  (publicEvent ?? privateEvent ?? '').length + (notice?.length ?? 0) + 64;

/** Bounds the log in age and in bytes. Each commit bounds it in length. */
export class LogTrimmer {
  readonly #timers: NodeJS.Timeout[];
  #addedBytes = 1;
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
      for (const entry of page) this.#addedBytes += sizeOf(entry);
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

  /** Marking first moves the readers of a quiet log on, before the entry that they stand at grows too old. */
  async #trimByAge(): Promise<void> {
    const { connection, keys } = this.store;
    const mark = (await connection.redis.xadd(keys.log, '*', ...MARK)) as string;
    // After an outage or a step of the clock all positions look old, and readers need a moment to move on.
    if (connection.uptime.steadyForMs < Math.min(this.bounds.logAgeMs / 2, 60_000)) return;
    await connection.redis.xtrim(keys.log, 'MINID', Number.parseInt(mark, 10) - this.bounds.logAgeMs);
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
      // Entries differ in size, so one cut in proportion may not be enough.
      for (let cuts = 0; cuts < MAX_CUTS; cuts++) {
        const [bytes, length] = await Promise.all([redis.memory('USAGE', log, 'SAMPLES', 0), redis.xlen(log)]);
        target ??= Math.min(this.#maxBytes, headroom.isFull ? Math.max(Number(bytes) / 2, SMALLEST_BYTES) : Infinity);
        if (!bytes || bytes <= target || length <= 1) break;
        await redis.xtrim(log, 'MAXLEN', Math.max(Math.floor((length * 0.9 * target) / bytes), 1));
      }
    } catch {
      this.#addedBytes++; // The next check tries again.
    } finally {
      this.#isTrimming = false;
    }
  }
}
