import { LRUCache } from 'lru-cache';
import type { Store } from '../infra/store/store.ts';

const RETRY_MS = 250;

/**
 * Asks proxies to report their players again, by ending their streams on whichever replica holds them.
 * The original plugin never repeats a report, and sends a snapshot only when it opens its stream.
 */
export class Resyncs {
  /** Wishes that the store has not taken yet, which is usually why they were made. */
  readonly #waiting = new LRUCache<string, true>({ max: 10_000 });
  readonly #retrier = setInterval(() => this.flush(), RETRY_MS);
  #isFlushing = false;

  constructor(private readonly store: Store) {}

  async now(proxyIds: string[]): Promise<void> {
    await this.store.commit({ entries: proxyIds.map((proxyId) => ['resync', proxyId]) });
  }

  soon(proxyId: string): void {
    this.#waiting.set(proxyId, true);
  }

  async flush(): Promise<void> {
    if (this.#waiting.size === 0 || this.#isFlushing) return;
    const proxyIds = [...this.#waiting.keys()];
    this.#waiting.clear();
    this.#isFlushing = true;
    await this.now(proxyIds).catch(() => {
      for (const proxyId of proxyIds) this.soon(proxyId);
    });
    this.#isFlushing = false;
  }

  close(): Promise<void> {
    clearInterval(this.#retrier);
    return this.flush();
  }
}
