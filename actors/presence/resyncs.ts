import { LRUCache } from 'lru-cache';
import type { Store } from '../../infra/store/store.ts';

const RETRY_MS = 250;
/** A roster that fails asks for the next, which must not come at once. */
const PAUSE_PER_PROXY_MS = 2000;

/**
 * Asks proxies to report their players again, by ending their streams on whichever replica holds them.
 * The original plugin never repeats a report, and sends a roster only when it opens its stream.
 */
export class Resyncs {
  /** The proxies that are still to be asked. Usually their report failed because the store was away. */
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
    // A full store would refuse their rosters too.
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
