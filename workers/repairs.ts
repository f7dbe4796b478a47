import { randomUUID } from 'node:crypto';
import { noteIncident } from '../actors/records/incidents.ts';
import type { Checker } from '../actors/repair/checker.ts';
import { Outage } from '../infra/errors.ts';
import type { EventLog } from '../infra/event-log.ts';
import type { Logger } from '../infra/logger.ts';
import type { Op } from '../infra/store/ops.ts';
import type { Lease, Store } from '../infra/store/store.ts';

const POLL_MS = 500;
/** While no repair is known to be due, only every nth poll asks the store. */
const IDLE_POLLS = 4;
const LEASE_MS = 5000;
const LOGGED_EXAMPLES = 10;

/**
 * Has one replica repair the store whenever a commit may have been torn (partly applied): after a failed commit, a gap
 * in the log, and each connect, since a failover tears commits silently. The request stays in the store until a repair
 * that began after it has finished, so if a replica dies half way, another takes over.
 */
export class Repairs {
  /** A repair request that is not yet written to the store, and whether it includes a reset of the streams. */
  #unsent: { mustReset: boolean } | undefined;
  #running: Promise<void> | undefined;
  #isClosed = false;
  #pollsToSkip = 0;
  readonly #poller = setInterval(() => (this.#unsent || --this.#pollsToSkip <= 0) && this.#poll(), POLL_MS);

  constructor(
    private readonly store: Store,
    log: EventLog,
    private readonly checker: Checker,
    private readonly logger: Logger,
  ) {
    store.connection.on('admitted', () => this.#request(false));
    // Memory may have run out half way through one of BullMQ's scripts, whose failures we do not see.
    store.connection.headroom.on('regained', () => this.#request(false));
    log.on('gap', () => this.#request(false));
    store.on('failed', ({ error, isTorn, fences }) => {
      const held = fences.map(({ key }) => key);
      logger.warn({ err: error, isTorn, held }, 'A commit failed: repairing the store');
      // A torn commit's events are missing even if the records are consistent, so the streams must be reset.
      this.#request(isTorn);
    });
  }

  /** Whether no repair is due or running, on any replica. */
  async isIdle(): Promise<boolean> {
    const { connection, keys } = this.store;
    return !this.#unsent && (await connection.call(connection.redis.exists(keys.repair, keys.repairLock))) === 0;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#poller);
    await Promise.all([this.#running, this.#send().catch(() => {})]);
  }

  #request(mustReset: boolean): void {
    this.#unsent = { mustReset: mustReset || this.#unsent?.mustReset === true };
    this.#poll();
  }

  #poll(): void {
    if (this.#isClosed) return;
    const sent = this.#send().catch(() => {});
    this.#running ??= sent
      .then(() => this.#repairIfRequested())
      .catch((err) =>
        this.logger[err instanceof Outage ? 'debug' : 'error']({ err }, 'A repair stopped, and will go on'),
      )
      .finally(() => {
        this.#running = undefined;
      });
  }

  async #send(): Promise<void> {
    const request = this.#unsent;
    if (!request) return;
    const fields = ['request', randomUUID(), ...(request.mustReset ? ['reset', randomUUID()] : [])];
    await this.store.commit({ writes: [['HSET', this.store.keys.repair, ...fields]] });
    if (this.#unsent === request) this.#unsent = undefined;
    this.#pollsToSkip = 0;
  }

  async #repairIfRequested(): Promise<void> {
    const { connection, keys } = this.store;
    this.#pollsToSkip = IDLE_POLLS;
    if (this.#isClosed || !(await connection.call(connection.redis.exists(keys.repair)))) return;
    this.#pollsToSkip = 0;
    const lease: Lease = { key: keys.repairLock, token: randomUUID(), ms: LEASE_MS };
    const opened = await this.store.open([['HMGET', keys.repair, 'request', 'reset']], undefined, [lease]);
    if (opened.status !== 'ok') return;
    try {
      const [request, reset] = opened.values[0] as (string | null)[];
      if (request) await this.#repair(lease, request, reset ?? '');
    } finally {
      this.store.release([lease]);
    }
  }

  async #repair(lease: Lease, request: string, reset: string): Promise<void> {
    const { repair } = this.store.keys;
    const report = await this.checker.repair(reset !== '', async (hasChanged) => {
      const renew: Op = ['PEXPIRE', lease.key, String(LEASE_MS)];
      // Record that streams need a reset: a replica that takes over would not see what we have already repaired.
      const writes: Op[] = hasChanged ? [renew, ['HSETNX', repair, 'reset', request]] : [renew];
      const { status } = await this.store.commit({ fences: [lease], writes });
      if (status !== 'committed' || this.#isClosed) throw new Outage('lock-timeout', 'The repair is handed on.');
    });

    const fieldIs = (field: string, value: string) => [[['HGET', repair, field], value]] as const;
    await this.store.commit({ expects: fieldIs('reset', reset || request), writes: [['HDEL', repair, 'reset']] });
    const { status } = await this.store.commit({ expects: fieldIs('request', request), writes: [['DEL', repair]] });
    // If another repair has been requested, leave it the faults that it can fix, and report only the others.
    const forOperator = status === 'committed' ? report.remaining : report.withoutRemedy;
    for (const [{ count, messages }, level, message] of [
      [report.repaired, 'warn', 'The store has been repaired'],
      [forOperator, 'error', 'The store has faults that need an operator: run `quelea check`'],
    ] as const) {
      if (count === 0) continue;
      this.logger[level]({ count, examples: messages.slice(0, LOGGED_EXAMPLES) }, message);
      const text = `${message}. Faults: ${count}, such as: ${messages[0]}.`;
      await this.store.commit({ writes: noteIncident(this.store.keys, this.store.roughNow, text) });
    }
  }
}
