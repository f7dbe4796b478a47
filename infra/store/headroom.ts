import { EventEmitter } from 'node:events';
import type { Redis } from 'ioredis';
import { Outage } from '../errors.ts';
import type { Logger } from '../logger.ts';
import { type Memory, memoryOf } from './server-info.ts';

/** Dragonfly aborts a script half way when memory runs out. The last 10% is reserved for commits that free memory. */
const FULL_AT = 0.9;
/** The store counts as full for this long after an OOM error, even if it accepts a small write meanwhile. */
const FULL_AFTER_REFUSAL_MS = 3000;

/** Matches both Redis's and Dragonfly's error message. */
export const isOutOfMemory = (error: unknown): boolean =>
  error instanceof Error && /\bOOM\b|Out of memory/i.test(error.message);

/** How much of its memory the store has left. */
export class Headroom extends EventEmitter<{ regained: [] }> {
  /** `undefined` until the store has answered, or if the store's user may not run INFO. */
  memory: Memory | undefined;
  #refusedAt = Number.NEGATIVE_INFINITY;
  #wasFull = false;
  #hasWarned = false;

  constructor(
    private readonly redis: Redis,
    private readonly logger: Logger,
  ) {
    super();
  }

  get isFull(): boolean {
    const { usedBytes = 0, maxBytes = 0 } = this.memory ?? {};
    const isNearLimit = maxBytes > 0 && usedBytes > maxBytes * FULL_AT;
    return isNearLimit || performance.now() - this.#refusedAt < FULL_AFTER_REFUSAL_MS;
  }

  async measure(): Promise<void> {
    this.memory = await memoryOf(this.redis);
    if (!this.memory && !this.#hasWarned) {
      this.#hasWarned = true;
      this.logger.warn("The store's user may not run INFO, so a full store or a failover is noticed late: add +info");
    }
    this.#tellChange();
  }

  noteRefusal(): void {
    this.#refusedAt = performance.now();
    this.#tellChange();
  }

  outage(cause?: unknown): Outage {
    return new Outage('unavailable', 'The store is full.', { cause });
  }

  #tellChange(): void {
    if (this.isFull === this.#wasFull) return;
    this.#wasFull = !this.#wasFull;
    if (this.#wasFull) this.logger.warn({ ...this.memory }, 'The store is full: refusing what would make it grow');
    else this.logger.info({ ...this.memory }, 'The store has room again');
    if (!this.#wasFull) this.emit('regained');
  }
}
