import { setTimeout as sleep } from 'node:timers/promises';
import { isBefore } from '../../infra/event-log.ts';

/** The log's events and resets, straight from the store. The log itself is cut short when the store is full. */
export class LogCopy {
  told = [];
  hasGap = false;
  #position;

  constructor(
    private cluster,
    private key,
  ) {}

  async follow(signal) {
    for (; !signal.aborted; await sleep(25)) await this.update().catch(() => {});
  }

  async update() {
    const from = this.#position;
    const page = await this.cluster.redis.xrange(this.key, from ?? '-', '+');
    if (from !== this.#position) return this.update();
    if (from && page.shift()?.[0] !== from) this.hasGap = true;
    for (const [position, [kind, json]] of page) {
      if (kind === 'event' || kind === 'reset')
        this.told.push({ position, event: json ? JSON.parse(json) : undefined });
      this.#position = position;
    }
  }

  /** Whether a stream has had all of it, once and in order, but for what it was told it missed. */
  explains(heard, mayMiss) {
    let next = 0;
    for (const { id, isReset } of heard) {
      if (id === this.told[next]?.position) next++;
      else if (isReset && mayMiss) next = this.told.findLastIndex(({ position }) => !isBefore(id, position)) + 1;
      else return false;
    }
    return next === this.told.length;
  }
}
