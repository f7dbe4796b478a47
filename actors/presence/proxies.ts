import pMap from 'p-map';
import { Outage } from '../../infra/errors.ts';
import type { Logger } from '../../infra/logger.ts';
import type { Store } from '../../infra/store/store.ts';
import type { Login, Report } from '../../machines/player/presence.ts';
import { asOf, disconnected, listed, loggedIn, moved } from '../../machines/player/presence.ts';
import type { ProxyLife } from '../../machines/proxy/life.ts';
import { timeToWaitMs } from '../../machines/proxy/silence.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { isUnchanged, PROXY, timerOf } from '../kinds/proxy.ts';
import { SlowReports } from '../original-plugin/slow-reports.ts';
import { readCensus } from '../queries/census.ts';
import { readFrom, storeTimeUs } from '../records/reads.ts';
import { readDigest } from '../records/roster-digest.ts';
import { type Move, type PlayerNews, SharedCommits } from './batches.ts';
import { recountDigest } from './digests.ts';
import {
  forgetProxy,
  listProxies,
  noteDeath,
  noteSignOfLife,
  playerIdsOn,
  readLastHeartbeats,
} from './proxy-records.ts';
import { applyReport, applyReports } from './reports.ts';
import { Resyncs } from './resyncs.ts';
import { RosterLine } from './roster-line.ts';

/** What proxies report, and what happens when a proxy stops. */
export class Proxies {
  readonly resyncs: Resyncs;
  readonly rosters = new RosterLine();
  readonly timeoutMs: number;
  readonly #store: Store;
  readonly #slowReports: SlowReports;
  readonly #sharedCommits: SharedCommits;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly logger: Logger,
  ) {
    this.#store = dispatcher.store;
    this.timeoutMs = dispatcher.rules.proxyTimeoutMs;
    this.#slowReports = new SlowReports(dispatcher);
    this.#sharedCommits = new SharedCommits(dispatcher);
    this.resyncs = new Resyncs(dispatcher.store);
  }

  list() {
    return listProxies(this.#store);
  }

  heartbeat(proxyId: string): Promise<ProxyLife> {
    return this.dispatcher.run((tx) => noteSignOfLife(tx, proxyId));
  }

  login(proxyId: string, playerId: string, login: Login): Promise<void> {
    return this.#orResync(proxyId, () => this.#slowReports.login(proxyId, playerId, loggedIn(proxyId, login)));
  }

  disconnect(proxyId: string, playerId: string, connectionId?: string): Promise<void> {
    return this.#orResync(proxyId, () => this.#slowReports.disconnect(proxyId, playerId, connectionId));
  }

  /** Not retried here, where a retry could overtake the next move. Plugins that report moves retry in order. */
  moved(proxyId: string, playerId: string, move: Move): Promise<void> {
    const report = moved(proxyId, move.server, move.connectionId);
    return this.#orResync(proxyId, () => this.dispatcher.run((tx) => applyReport(tx, playerId, report, move)));
  }

  /** Each player may be named once. Fails if any report does, but only after those outside its party have been applied. */
  async batch(proxyId: string, batch: readonly PlayerNews[]): Promise<void> {
    const applyAlone = (news: PlayerNews) => {
      if ('login' in news) return this.login(proxyId, news.playerId, news.login);
      if ('move' in news) return this.moved(proxyId, news.playerId, news.move);
      return this.disconnect(proxyId, news.playerId, news.connectionId);
    };
    const groups = await this.#orResync(proxyId, () => this.#sharedCommits.apply(batch));
    const results = await Promise.allSettled(groups.map((group) => pMap(group, applyAlone, { concurrency: 1 })));
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  roster(proxyId: string, logins: ReadonlyMap<string, Login>): Promise<void> {
    const applyAsOf = async (life: ProxyLife) => {
      const reports = await this.#forAllOn(proxyId, asOf(life.seenUs, disconnected(proxyId)));
      for (const [playerId, login] of logins) reports.set(playerId, asOf(life.seenUs, listed(proxyId, login)));
      const provided = isUnchanged(this.#store.keys, life, 'bornUs');
      await this.#slowReports.whileBusy(() => applyReports(this.dispatcher, reports, { provided }));
    };
    // The roster counts as made when it arrived, and not when its turn comes, so that it undoes no later report.
    const apply = (life: ProxyLife) => this.rosters.inTurn(proxyId, () => applyAsOf(life));
    return this.#orResync(proxyId, () =>
      this.rosters.admit(logins.size, () => this.#slowReports.during(proxyId, apply)),
    );
  }

  /** Whether a roster with this digest would change nothing. */
  async isDigestSame(proxyId: string, digest: number): Promise<boolean> {
    if ((await readFrom(this.#store, readDigest(proxyId))) === digest) return true;
    const recount = () => this.rosters.inTurn(proxyId, () => recountDigest(this.#store, proxyId));
    return (await this.rosters.admit(0, recount)) === digest;
  }

  /** What a proxy's timer does. Gives the time until the next check, or nothing if this life of the proxy is over. */
  async checkOn(proxyId: string, timerId: string): Promise<number | undefined> {
    const reads = [PROXY.read({ id: proxyId }), readLastHeartbeats, readCensus.proxies, storeTimeUs] as const;
    const [life, heartbeats, count, nowUs] = await readFrom(this.#store, reads);
    if (!life || timerOf(life).id !== timerId) return undefined;

    const { connection } = this.#store;
    // The store's clock may have stepped since the last pulse.
    await connection.isUp();
    const mayBeCutOff = count > 1;
    const { steadyForMs } = connection.uptime;
    const waitMs = timeToWaitMs({ nowUs, seenUs: life.seenUs, heartbeats, mayBeCutOff, steadyForMs }, this.timeoutMs);
    if (waitMs > 0) return waitMs;

    this.logger.warn({ proxyId }, 'A proxy has gone silent: disconnecting its players');
    return (await this.#clearOut(life)) ? undefined : this.timeoutMs;
  }

  close(): Promise<void> {
    return this.resyncs.close();
  }

  /** The proxy's list of players is the work list, and its record goes last, so a crash half way strands nobody. */
  async #clearOut(life: ProxyLife): Promise<boolean> {
    const [store, { proxyId }] = [this.#store, life];
    // First, in case the proxy is alive: its roster then stops this work, and brings its players back.
    await this.resyncs.now([proxyId]);
    const reports = await this.#forAllOn(proxyId, disconnected(proxyId));
    // A proxy that shut down cleanly has left no players.
    if (reports.size > 0 && !store.connection.headroom.isFull) await noteDeath(store, life, reports.size);
    try {
      await applyReports(this.dispatcher, reports, { provided: isUnchanged(store.keys, life, 'seenUs') });
    } catch (error) {
      if (!(error instanceof Outage) || (await readFrom(store, PROXY.read({ id: proxyId })))?.seenUs === life.seenUs)
        throw error;
    }
    return this.dispatcher.run((tx) => forgetProxy(tx, life));
  }

  async #forAllOn(proxyId: string, report: Report): Promise<Map<string, Report>> {
    const playerIds = await playerIdsOn(this.#store, proxyId);
    return new Map(playerIds.map((playerId) => [playerId, report]));
  }

  async #orResync<T>(proxyId: string, report: () => Promise<T>): Promise<T> {
    try {
      return await report();
    } catch (error) {
      this.resyncs.soon(proxyId);
      throw error;
    }
  }
}
