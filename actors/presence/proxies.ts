import pRetry from 'p-retry';
import { Outage } from '../../infra/errors.ts';
import type { Logger } from '../../infra/logger.ts';
import type { Store } from '../../infra/store/store.ts';
import type { Timers } from '../../infra/timers.ts';
import {
  asOf,
  disconnected,
  disconnectedAt,
  type Login,
  listed,
  loggedIn,
  moved,
  type Report,
} from '../../machines/player/presence.ts';
import type { ProxyLife } from '../../machines/proxy/life.ts';
import { timeToWaitMs } from '../../machines/proxy/silence.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { ProxyRecords, timerOf } from './proxy-records.ts';
import { applyReport, applyReports, type Reports } from './reports.ts';
import { Resyncs } from './resyncs.ts';
import { RosterLine } from './roster-line.ts';
import { SlowReports } from './slow-reports.ts';

export interface ProxySettings {
  readonly proxyTimeoutMs: number;
  readonly lockTtlMs: number;
}

const isBusy = (error: unknown) => error instanceof Outage && error.code === 'lock-timeout';

/** What proxies report, and what happens when one stops. */
export class Proxies {
  readonly records: ProxyRecords;
  readonly resyncs: Resyncs;
  readonly rosters = new RosterLine();
  readonly timeoutMs: number;
  readonly #slowReports: SlowReports;

  constructor(
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
    timers: Timers,
    private readonly settings: ProxySettings,
    private readonly logger: Logger,
  ) {
    this.timeoutMs = settings.proxyTimeoutMs;
    this.records = new ProxyRecords(store, timers, this.timeoutMs);
    this.#slowReports = new SlowReports(store);
    this.resyncs = new Resyncs(store);
  }

  heartbeat(proxyId: string): Promise<ProxyLife> {
    return this.records.noteSignOfLife(proxyId);
  }

  login(proxyId: string, playerId: string, login: Login): Promise<void> {
    return this.#orResync(proxyId, async () => {
      const life = await this.heartbeat(proxyId);
      const terms = { provided: this.records.lives(life) };
      const report = loggedIn(proxyId, login);
      await this.#apply(playerId, report, terms).catch((error) => {
        if (!isBusy(error)) throw error;
        // By now, later reports on the player may overtake this one.
        const late = asOf(life.seenUs, report);
        return this.#undoneByLaterDisconnects(proxyId, () => this.#whileBusy(() => this.#apply(playerId, late, terms)));
      });
    });
  }

  disconnect(proxyId: string, playerId: string, connectionId?: string): Promise<void> {
    return this.#orResync(proxyId, async () => {
      const atUs = await this.#slowReports.noteDisconnect(proxyId, playerId, connectionId);
      await this.#whileBusy(() => this.#apply(playerId, disconnectedAt(proxyId, connectionId, atUs)));
    });
  }

  /** Not tried again here, where it could overtake the next move. The plugins that report moves repeat them in order. */
  moved(
    proxyId: string,
    playerId: string,
    server: string,
    { connectionId, isByChoice }: { connectionId?: string; isByChoice: boolean },
  ): Promise<void> {
    return this.#orResync(proxyId, () => this.#apply(playerId, moved(proxyId, server, connectionId), { isByChoice }));
  }

  roster(proxyId: string, logins: ReadonlyMap<string, Login>): Promise<void> {
    const applyAsOf = async (life: ProxyLife) => {
      const byPlayer = await this.#allOn(proxyId, asOf(life.seenUs, disconnected(proxyId)));
      for (const [playerId, login] of logins) byPlayer.set(playerId, asOf(life.seenUs, listed(proxyId, login)));
      await this.#whileBusy(() => this.#applyAll(proxyId, { byPlayer, provided: this.records.lives(life) }));
    };
    // Its time is taken before it waits for its turn.
    const apply = () => this.heartbeat(proxyId).then((life) => this.rosters.inTurn(proxyId, () => applyAsOf(life)));
    return this.#orResync(proxyId, () =>
      this.rosters.admit(logins.size, () => this.#undoneByLaterDisconnects(proxyId, apply)),
    );
  }

  /** For what a player's own command brings along, such as their language. */
  refresh(playerId: string, report: Report): Promise<void> {
    return this.#apply(playerId, report);
  }

  /** What a proxy's timer does. Gives the time until it should look again, unless that life is over. */
  async checkOn(proxyId: string, timerId: string): Promise<number | undefined> {
    const { life, heartbeats, count, nowUs } = await this.records.read(proxyId);
    if (!life || timerOf(life).id !== timerId) return undefined;

    const { connection } = this.store;
    // The clock may have stepped since the last pulse.
    await connection.isUp();
    // A gateway sends nothing to replicas whose store is full.
    const mayBeCutOff = count > 1 || connection.headroom.isFull;
    const { steadyForMs } = connection.uptime;
    const waitMs = timeToWaitMs({ nowUs, seenUs: life.seenUs, heartbeats, mayBeCutOff, steadyForMs }, this.timeoutMs);
    if (waitMs > 0) return waitMs;

    this.logger.warn({ proxyId }, 'A proxy has gone silent: disconnecting its players');
    return (await this.#clearOut(life)) ? undefined : this.timeoutMs;
  }

  close(): Promise<void> {
    return this.resyncs.close();
  }

  /** Its list of players is the work list and the record goes last, so a crash half way strands nobody. */
  async #clearOut(life: ProxyLife): Promise<boolean> {
    // First, in case it lives: its roster then stops this work and undoes what was done to presence.
    await this.resyncs.now([life.proxyId]);
    const byPlayer = await this.#allOn(life.proxyId, disconnected(life.proxyId));
    // One that stopped in good order has left no players.
    if (byPlayer.size > 0 && !this.store.connection.headroom.isFull) await this.records.noteDeath(life, byPlayer.size);
    try {
      await this.#applyAll(life.proxyId, { byPlayer, provided: this.records.staysSilent(life) });
    } catch (error) {
      const hasSpoken = error instanceof Outage && (await this.records.read(life.proxyId)).life?.seenUs !== life.seenUs;
      if (!hasSpoken) throw error;
    }
    return this.records.forget(life);
  }

  async #allOn(proxyId: string, report: Report): Promise<Map<string, Report>> {
    return new Map((await this.records.playersOn(proxyId)).map((playerId) => [playerId, report]));
  }

  #apply(playerId: string, report: Report, terms?: Omit<Reports, 'byPlayer'>): Promise<void> {
    return applyReport(this.dispatcher, playerId, report, terms);
  }

  async #applyAll(proxyId: string, reports: Reports): Promise<void> {
    for (const err of await applyReports({ store: this.store, dispatcher: this.dispatcher }, reports))
      this.logger.error({ err, proxyId }, "Some of a proxy's players were left as they are");
  }

  async #undoneByLaterDisconnects(proxyId: string, apply: () => Promise<void>): Promise<void> {
    const byPlayer = await this.#slowReports.during(proxyId, apply);
    await this.#whileBusy(() => this.#applyAll(proxyId, { byPlayer }));
  }

  /** The original plugin never repeats a report, so we do, for as long as a crashed replica's lock can last. */
  #whileBusy(apply: () => Promise<void>): Promise<void> {
    const pauses = { minTimeout: 50, factor: 1, retries: Number.POSITIVE_INFINITY };
    return pRetry(apply, {
      ...pauses,
      maxRetryTime: this.settings.lockTtlMs,
      shouldRetry: ({ error }) => isBusy(error),
    });
  }

  async #orResync(proxyId: string, report: () => Promise<void>): Promise<void> {
    try {
      await report();
    } catch (error) {
      this.resyncs.soon(proxyId);
      throw error;
    }
  }
}
