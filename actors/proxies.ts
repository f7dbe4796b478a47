import { Outage } from '../infra/errors.ts';
import type { Logger } from '../infra/logger.ts';
import type { Timers } from '../infra/timers.ts';
import { asOf, disconnected, type Login, listed, loggedIn, moved, type Report } from '../machines/presence.ts';
import type { CommandPath } from './command-path.ts';
import { applyReport, applyReports, type Reports } from './presence.ts';
import { type ProxyLife, ProxyRecords, timerOf } from './proxy-records.ts';
import { Resyncs } from './resyncs.ts';
import { RunningSnapshots } from './running-snapshots.ts';

/** What proxies report, and what happens when one stops. */
export class Proxies {
  readonly records: ProxyRecords;
  readonly #resyncs: Resyncs;
  readonly #snapshots: RunningSnapshots;

  constructor(
    private readonly path: CommandPath,
    private readonly timers: Timers,
    private readonly timeoutMs: number,
    private readonly logger: Logger,
  ) {
    this.records = new ProxyRecords(path.store);
    this.#snapshots = new RunningSnapshots(path.store);
    this.#resyncs = new Resyncs(path.store);
  }

  /** Players are added only after this, so a proxy that has players always has a timer. */
  async heartbeat(proxyId: string): Promise<ProxyLife> {
    const life = await this.records.noteSignOfLife(proxyId);
    const now = Math.floor(life.seenUs / 1000);
    await this.timers.set(timerOf(life), proxyId, now + this.timeoutMs, now);
    return life;
  }

  login(proxyId: string, playerId: string, login: Login): Promise<void> {
    return this.#orResync(proxyId, async () => {
      const provided = this.records.lives(await this.heartbeat(proxyId));
      await applyReport(this.path, playerId, loggedIn(proxyId, login), { provided });
    });
  }

  disconnect(proxyId: string, playerId: string, connectionId?: string): Promise<void> {
    return this.#orResync(proxyId, async () => {
      await this.#snapshots.noteDisconnect(proxyId, playerId, connectionId);
      await applyReport(this.path, playerId, disconnected(proxyId, connectionId));
    });
  }

  moved(
    proxyId: string,
    playerId: string,
    server: string,
    { connectionId, isByChoice }: { connectionId?: string; isByChoice: boolean },
  ): Promise<void> {
    return this.#orResync(proxyId, () =>
      applyReport(this.path, playerId, moved(proxyId, server, connectionId), { isByChoice }),
    );
  }

  snapshot(proxyId: string, logins: ReadonlyMap<string, Login>): Promise<void> {
    return this.#orResync(proxyId, async () => {
      const overtaking = await this.#snapshots.during(proxyId, async () => {
        const life = await this.heartbeat(proxyId);
        const byPlayer = await this.#allOn(proxyId, asOf(life.seenUs, disconnected(proxyId)));
        for (const [playerId, login] of logins) byPlayer.set(playerId, asOf(life.seenUs, listed(proxyId, login)));
        await this.#applyAll(proxyId, { byPlayer, provided: this.records.lives(life) });
      });
      await this.#applyAll(proxyId, { byPlayer: overtaking });
    });
  }

  /** What a proxy's timer does. Gives the time until it should look again, unless that life is over. */
  async checkOn(proxyId: string, timerId: string): Promise<number | undefined> {
    const { life, nowUs } = await this.records.read(proxyId);
    if (!life || timerOf(life).id !== timerId) return undefined;

    // Silence counts only while we could hear. After an outage every heartbeat looks overdue.
    const silentForMs = Math.min((nowUs - life.seenUs) / 1000, this.path.store.connection.steadyForMs);
    if (silentForMs < this.timeoutMs) return Math.ceil(this.timeoutMs - silentForMs);

    this.logger.warn({ proxyId }, 'A proxy has gone silent: disconnecting its players');
    return (await this.#clearOut(life)) ? undefined : this.timeoutMs;
  }

  close(): Promise<void> {
    return this.#resyncs.close();
  }

  /** The roster is the work list and the record goes last, so a crash half way strands nobody. */
  async #clearOut(life: ProxyLife): Promise<boolean> {
    // First, in case it lives: its snapshot then stops this work and undoes what was done to presence.
    await this.#resyncs.now([life.proxyId]);
    try {
      const byPlayer = await this.#allOn(life.proxyId, disconnected(life.proxyId));
      await this.#applyAll(life.proxyId, { byPlayer, provided: this.records.staysSilent(life) });
    } catch (error) {
      const hasSpoken = error instanceof Outage && (await this.records.read(life.proxyId)).life?.seenUs !== life.seenUs;
      if (!hasSpoken) throw error;
    }
    return this.records.bury(life);
  }

  async #allOn(proxyId: string, report: Report): Promise<Map<string, Report>> {
    return new Map((await this.records.roster(proxyId)).map((playerId) => [playerId, report]));
  }

  async #applyAll(proxyId: string, reports: Reports): Promise<void> {
    for (const err of await applyReports(this.path, reports))
      this.logger.error({ err, proxyId }, "Some of a proxy's players were left as they are");
  }

  async #orResync(proxyId: string, report: () => Promise<void>): Promise<void> {
    try {
      await report();
    } catch (error) {
      this.#resyncs.soon(proxyId);
      throw error;
    }
  }
}
