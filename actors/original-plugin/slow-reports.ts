import { randomUUID } from 'node:crypto';
import pRetry from 'p-retry';
import { Outage } from '../../infra/errors.ts';
import { asOf, disconnectedAt, type Report } from '../../machines/player/presence.ts';
import type { ProxyLife } from '../../machines/proxy/life.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { PLAYER } from '../kinds/player.ts';
import { noteSignOfLife, readSignsOfLife } from '../presence/proxy-records.ts';
import { applyReport, applyReports, prepareReport, readOfflineNotes } from '../presence/reports.ts';
import { readFlag, readFrom, readList } from '../records/reads.ts';

/** The list of a replica that died in the middle of a report expires after this. */
const LONGEST_REPORT_MS = '60000';

type Noted = [playerId: string, connectionId: string | null, atUs: number];

export const readIsSlowReportRunning = (proxyId: string) => readFlag((keys) => ['EXISTS', keys.slowReports(proxyId)]);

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
        tx.readAhead([readSignsOfLife(tx, proxyId), readOfflineNotes(playerId)]);
        await tx.read(tx.record(PLAYER, playerId));
        const { seenUs } = await noteSignOfLife(tx, proxyId);
        atUs ||= seenUs;
        await applyReport(tx, playerId, which);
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
        const readIsRunning = atUs === undefined && readIsSlowReportRunning(proxyId);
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

  /** Runs a slow report, which is a sign of its proxy's life, and then applies again the disconnects that came meanwhile. */
  async during(proxyId: string, apply: (life: ProxyLife) => Promise<void>): Promise<void> {
    const { store } = this.dispatcher;
    const [key, token] = [store.keys.slowReports(proxyId), randomUUID()];
    let noted: Noted[];
    try {
      const life = await this.dispatcher.run((tx) => {
        tx.writeBookkeeping([
          ['ZADD', key, '0', token],
          ['PEXPIRE', key, LONGEST_REPORT_MS],
        ]);
        return noteSignOfLife(tx, proxyId);
      });
      await apply(life);
      const readNoted = readList(() => ['ZRANGEBYSCORE', key, `(${life.seenUs}`, '+inf']);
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
