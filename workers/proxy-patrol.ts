import { LRUCache } from 'lru-cache';
import { timerOf } from '../actors/kinds/proxy.ts';
import type { Proxies } from '../actors/presence/proxies.ts';
import { Outage } from '../infra/errors.ts';
import type { Logger } from '../infra/logger.ts';
import { clashesAmong } from '../machines/proxy/clashes.ts';
import { ageMs } from '../machines/proxy/silence.ts';

const LONGEST_INTERVAL_MS = 15_000;
const CLASH_REMINDER_MS = 10 * 60_000;

/**
 * Periodically checks for dead proxies, as a fallback for their heartbeat timers. If a timer's job was removed or its
 * queue paused, a silent proxy sends nothing that would set the timer again.
 */
export class ProxyPatrol {
  readonly #intervalMs: number;
  readonly #timer: NodeJS.Timeout;
  readonly #namedClashes = new LRUCache<string, true>({ max: 1000, ttl: CLASH_REMINDER_MS });
  #running: Promise<void> | undefined;

  constructor(
    private readonly proxies: Proxies,
    private readonly logger: Logger,
  ) {
    this.#intervalMs = Math.min(proxies.timeoutMs, LONGEST_INTERVAL_MS);
    this.#timer = setInterval(() => {
      this.#running ??= this.#patrol()
        .catch((err) => logger[err instanceof Outage ? 'debug' : 'error']({ err }, 'The proxies were not looked over'))
        .finally(() => {
          this.#running = undefined;
        });
    }, this.#intervalMs);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#running;
  }

  async #patrol(): Promise<void> {
    const { lives, nowUs } = await this.proxies.list();
    for (const clash of clashesAmong(lives).filter(({ name }) => !this.#namedClashes.has(name))) {
      this.#namedClashes.set(clash.name, true);
      this.logger.warn(clash, 'Two proxies run under one name: give each its own proxy-id');
    }
    // Wait one interval beyond the timeout, so that the proxy's own timer normally fires first.
    const overdue = lives.filter(({ seenUs }) => ageMs(seenUs, nowUs) > this.proxies.timeoutMs + this.#intervalMs);
    for (const life of overdue) await this.proxies.checkOn(life.proxyId, timerOf(life).id);
  }
}
