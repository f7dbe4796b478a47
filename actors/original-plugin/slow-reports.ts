import { randomUUID } from 'node:crypto';
import pRetry from 'p-retry';
import { Outage } from '../../infra/errors.ts';
import { asOf, disconnectedAt, type Report } from '../../machines/player/presence.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { PLAYER } from '../kinds/player.ts';
import { noteSignOfLife } from '../presence/proxy-records.ts';
import { applyReport, applyReports, prepareReport, readOfflineNotes } from '../presence/reports.ts';
import { mapRead, readFlag, readFrom, readList, storeTimeUs } from '../records/reads.ts';

/** The list of a replica that died in the middle of a report expires after this. */
const LONGEST_REPORT_MS = '60000';

type Noted = [playerId: string, connectionId: string | null, atUs: number];

const isBusy = (error: unknown) => error instanceof Outage && error.code === 'lock-timeout';

/**
 * The original plugin never repeats a report, and does not keep its reports in order. So we retry a report that meets a
 * busy lock. And a slow report, which is such a retry or a roster, may bring a player online whose disconnect has
 * overtaken it. So while a slow report runs, we note its proxy's disconnects, and apply them again at its end.
 * One sorted set for each proxy holds a token for each slow report, with score 0, and the disconnects by time.
 */
export class SlowReports {
  constructor(private readonly dispatcher: Dispatcher) {}

  /** A login is also a sign of its proxy's life, in the same commit. */
  async login(proxyId: string, playerId: string, report: Report): Promise<void> {
    let atUs = 0;
    const apply = (which: Report) =>
      this.dispatcher.run(async (tx) => {
        const read = mapRead([tx.record(PLAYER, playerId), readOfflineNotes(playerId)], ([, notes]) => notes);
        const { life, extra: notes } = await noteSignOfLife(tx, proxyId, read);
        atUs ||= life.seenUs;
        await applyReport(tx, playerId, which, { notes });
      });
    await apply(report).catch((error) => {
      if (!isBusy(error)) throw error;
      // From here on, later reports on the player may overtake this one.
      return this.during(proxyId, () => this.whileBusy(() => apply(asOf(atUs, report))));
    });
  }

  /** Costs no round trip of its own, unless a slow report is running. */
  async disconnect(proxyId: string, playerId: string, connectionId: string | undefined): Promise<void> {
    const { store } = this.dispatcher;
    const key = store.keys.slowReports(proxyId);
    let atUs: number | undefined;
    await this.whileBusy(() =>
      this.dispatcher.run(async (tx) => {
        const readIsRunning = atUs === undefined && readFlag(() => ['EXISTS', key]);
        prepareReport(tx, playerId);
        const [isRunning] = await tx.read([readIsRunning, tx.record(PLAYER, playerId)]);
        atUs ??= tx.nowUs;
        // Not through `tx`: the slow report may end while this disconnect waits for a lock.
        const noted = JSON.stringify([playerId, connectionId ?? null, atUs] satisfies Noted);
        if (isRunning)
          await store.commit({ expects: [[['EXISTS', key], '1']], writes: [['ZADD', key, `${atUs}`, noted]] });
        await applyReport(tx, playerId, disconnectedAt(proxyId, connectionId, atUs));
      }),
    );
  }

  /** Runs a slow report, and then applies again the disconnects that came meanwhile. */
  async during(proxyId: string, apply: () => Promise<void>): Promise<void> {
    const { store } = this.dispatcher;
    const [key, token] = [store.keys.slowReports(proxyId), randomUUID()];
    const sinceUs = await readFrom(store, storeTimeUs);
    let noted: Noted[];
    try {
      const expiry = ['PEXPIRE', key, LONGEST_REPORT_MS] as const;
      await store.commit({ writes: [['ZADD', key, '0', token], expiry] });
      await apply();
      const readNoted = readList(() => ['ZRANGEBYSCORE', key, `(${sinceUs}`, '+inf']);
      noted = (await readFrom(store, readNoted)).map((entry) => JSON.parse(entry));
    } finally {
      // If the store is unreachable, the key expires by itself.
      await Promise.allSettled([
        store.commit({ writes: [['ZREM', key, token]] }),
        store.commit({ expects: [[['ZCOUNT', key, '0', '0'], '0']], writes: [['DEL', key]] }),
      ]);
    }
    const reports = new Map(
      noted.map(([id, connectionId, atUs]) => [id, disconnectedAt(proxyId, connectionId ?? undefined, atUs)]),
    );
    await this.whileBusy(() => applyReports(this.dispatcher, reports));
  }

  /** Retries for as long as a crashed replica's lock can last. */
  whileBusy(apply: () => Promise<void>): Promise<void> {
    const pauses = { minTimeout: 50, factor: 1, retries: Infinity, maxRetryTime: this.dispatcher.rules.lockTtlMs };
    return pRetry(apply, { ...pauses, shouldRetry: ({ error }) => isBusy(error) });
  }
}
