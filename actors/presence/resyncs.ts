import { LRUCache } from 'lru-cache';
import type { Store } from '../../infra/store/store.ts';

const RETRY_MS = 250;
/** A failed roster triggers another resync, so each proxy's resyncs are spaced out to avoid a tight loop. */
const PAUSE_PER_PROXY_MS = 2000;

/**
 * Asks proxies to report their players again, by ending their streams on whichever replica holds them.
 * The original plugin never repeats a report, and sends a roster only when it opens its stream.
 */
export class Resyncs {
  /** Proxies whose resync is still to be sent. Usually their report failed because the store was unreachable. */
  readonly #waiting = new LRUCache<string, true>({ max: 10_000 });
  readonly #askedLately = new LRUCache<string, true>({ max: 10_000, ttl: PAUSE_PER_PROXY_MS });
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
    // Wait while the store is full: it would refuse the rosters that a resync brings.
    if (this.#isFlushing || this.store.connection.headroom.isFull) return;
    const proxyIds = [...this.#waiting.keys()].filter((proxyId) => !this.#askedLately.has(proxyId));
    if (proxyIds.length === 0) return;
    for (const proxyId of proxyIds) this.#waiting.delete(proxyId);
    this.#isFlushing = true;
    try {
      await this.now(proxyIds);
      for (const proxyId of proxyIds) this.#askedLately.set(proxyId, true);
    } catch {
      for (const proxyId of proxyIds) this.soon(proxyId);
    }
    this.#isFlushing = false;
  }

  close(): Promise<void> {
    clearInterval(this.#retrier);
    this.#askedLately.clear();
    return this.flush();
  }
}
