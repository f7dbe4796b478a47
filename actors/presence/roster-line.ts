import AsyncLock from 'async-lock';
import PQueue from 'p-queue';
import { Outage } from '../../infra/errors.ts';

const CONCURRENCY = 2;
/** About a second's work. With a longer queue, a proxy would time out and send the same roster again. */
const MAX_QUEUED_PLAYERS = 20_000;
/** A roster counts as at least this many players, so that the number of queued empty rosters is bounded too. */
const MIN_ROSTER_WEIGHT = 100;

/** Queues rosters. After a restart all proxies report at once, and applied in parallel, every roster would time out. */
export class RosterLine {
  readonly #queue = new PQueue({ concurrency: CONCURRENCY });
  readonly #byProxy = new AsyncLock();
  #players = 0;

  get isFull(): boolean {
    return this.#players >= MAX_QUEUED_PLAYERS;
  }

  /** Throws at once if the queue is full. Otherwise runs `work`, which passes its expensive part to `inTurn`. */
  async admit<T>(players: number, work: () => Promise<T>): Promise<T> {
    if (this.isFull) throw new Outage('unavailable', 'This replica has more rosters than it can apply soon.');
    const weight = Math.max(players, MIN_ROSTER_WEIGHT);
    this.#players += weight;
    try {
      return await work();
    } finally {
      this.#players -= weight;
    }
  }

  /** Applies one proxy's rosters in order, or a later roster could miss a player whom an earlier one is adding. */
  inTurn<T>(proxyId: string, apply: () => Promise<T>): Promise<T> {
    return this.#byProxy.acquire(proxyId, () => this.#queue.add(apply) as Promise<T>);
  }
}
