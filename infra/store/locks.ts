import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import AsyncLock from 'async-lock';
import { Outage } from '../errors.ts';
import type { Lease, Opened } from './store.ts';

export interface HeldLock {
  readonly lease: Lease;
  /** Lets this replica's next command for the same lock go ahead. The caller must delete the store's lock key. */
  readonly passOn: () => void;
}

export const lockTimeout = (why: string, cause?: unknown) => new Outage('lock-timeout', why, { cause });

const BUSY = 'The party, or the game server that it wants, is busy.';

/** Party and game server locks. A replica queues its commands per lock, so only the first competes at the store. */
export class Locks extends EventEmitter<{ waited: [ms: number] }> {
  readonly #queues = new AsyncLock({ maxPending: 1000 });

  constructor(
    private readonly leaseMs: number,
    private readonly waitMs: number,
  ) {
    super();
  }

  /**
   * Waits in this replica's queue for the lock, and then retries `open` until the store's lock is free. Once `onTurn`
   * has been called, the caller must release the lock, even if this method throws.
   */
  async take(
    key: string,
    onTurn: (held: HeldLock) => void,
    open: (lease: Lease) => Promise<Opened>,
    mostWaitMs = this.waitMs,
  ): Promise<Opened> {
    const waitMs = Math.min(mostWaitMs, this.waitMs);
    const since = performance.now();
    try {
      const held = await this.#waitInLine(key, waitMs);
      onTurn(held);
      for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 1.5, 20)) {
        const opened = await open(held.lease);
        if (opened.status !== 'busy') return opened;
        if (performance.now() - since >= waitMs) throw lockTimeout(BUSY);
        await sleep(1 + Math.random() * pauseMs);
      }
    } finally {
      this.emit('waited', performance.now() - since);
    }
  }

  /** Gives the first place in this replica's queue for each lock, unless another command has one of those places. */
  turnsIfFree(keys: readonly string[]): Promise<HeldLock[]> | undefined {
    if (keys.some((key) => this.#queues.isBusy(key))) return undefined;
    return Promise.all(keys.map((key) => this.#waitInLine(key, this.waitMs)));
  }

  #waitInLine(key: string, waitMs: number): Promise<HeldLock> {
    const lease = { key, token: randomUUID(), ms: this.leaseMs };
    return new Promise((resolve, reject) => {
      const onTurn = (done: () => void) => resolve({ lease, passOn: () => done() });
      // To async-lock, a timeout of 0 means for ever.
      this.#queues
        .acquire(key, onTurn, { timeout: Math.max(waitMs, 1) })
        .catch((cause) => reject(lockTimeout(BUSY, cause)));
    });
  }
}
