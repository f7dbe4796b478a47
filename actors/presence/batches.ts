// Proxies' batches of reports. Those on players who are in no party need no party's lock, and so can share one commit.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import { disconnectedAt, type Login, loggedIn, moved, type Report } from '../../machines/player/presence.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Plan } from '../dispatch/transaction.ts';
import { PLAYER, readPartyIdOf } from '../kinds/player.ts';
import { readIsSlowReportRunning } from '../original-plugin/slow-reports.ts';
import { mapRead, readEach, readFrom } from '../records/reads.ts';
import { noteSignOfLife, readSignsOfLife } from './proxy-records.ts';
import { applyTogether, readOfflineNotes } from './reports.ts';

export interface Move {
  readonly server: string;
  readonly connectionId?: string;
  readonly isByChoice: boolean;
}

/** A login, a move, or else a disconnect. */
export type PlayerNews = { readonly proxyId: string; readonly playerId: string } & (
  | { readonly login: Login }
  | { readonly move: Move }
  | { readonly connectionId: string | undefined }
);

/** As many as one batch may have. */
const MOST_IN_A_COMMIT = 100;

/** A player whose report is still to be applied, with the id of their party, or else their own id. */
type Left = [playerId: string, group: string];

const readGroupOf = (playerId: string) =>
  mapRead(readPartyIdOf(playerId), (partyId): Left => [playerId, partyId ?? playerId]);

const isDisconnect = (news: PlayerNews) => 'connectionId' in news;

const proxyIdsIn = (reports: readonly PlayerNews[]) => [...new Set(reports.map(({ proxyId }) => proxyId))];

function reportOf(news: PlayerNews, atUs: number): Report {
  if ('login' in news) return loggedIn(news.proxyId, news.login);
  if ('move' in news) return moved(news.proxyId, news.move.server, news.move.connectionId);
  return disconnectedAt(news.proxyId, news.connectionId, atUs);
}

function applyOutsideParties(all: readonly PlayerNews[]): Plan<Left[]> {
  const logins = all.filter((news) => 'login' in news);
  const [withLogins, withDisconnects] = [proxyIdsIn(logins), proxyIdsIn(all.filter(isDisconnect))];
  let atUs = 0;
  return async (tx) => {
    // A player who holds a seat needs that server's lock.
    tx.trips.waitBrieflyForLocks();
    tx.readAhead([
      withLogins.map((proxyId) => readSignsOfLife(tx, proxyId)),
      logins.map(({ playerId }) => readOfflineNotes(playerId)),
    ]);
    const [mustNoteDisconnects] = await tx.read([
      readEach(withDisconnects, readIsSlowReportRunning),
      all.map(({ playerId }) => tx.record(PLAYER, playerId)),
    ]);
    atUs ||= tx.nowUs;
    for (const proxyId of withLogins) await noteSignOfLife(tx, proxyId);
    const shared = all.filter((news) => !(isDisconnect(news) && mustNoteDisconnects[news.proxyId]));
    const reports = new Map(shared.map((news) => [news.playerId, reportOf(news, atUs)]));
    const members = await applyTogether(tx, reports, { isTimely: true }, [...reports.keys()]);
    const left = all.filter(({ playerId }) => !reports.has(playerId) || members.includes(playerId));
    return left.map(({ playerId }) => [playerId, tx.get(PLAYER, playerId).partyId ?? playerId]);
  };
}

/** The batches that arrive in one turn of the event loop share a commit, whichever proxies have sent them. */
export class SharedCommits {
  #next: { readonly byPlayer: Map<string, PlayerNews>; readonly left: Promise<Map<string, string>> } | undefined;

  constructor(private readonly dispatcher: Dispatcher) {}

  /** Applies the reports that can share a commit. Returns the others grouped by party, in the batch's order. */
  async apply(batch: readonly PlayerNews[]): Promise<PlayerNews[][]> {
    const hinted = new Map(batch.map(({ playerId }) => [playerId, this.dispatcher.hints.partyOf(playerId)?.partyId]));
    const others = batch.filter(({ playerId }) => !hinted.get(playerId));
    const left = others.length > 0 ? await this.#join(others) : undefined;

    const groups = new Map<string, PlayerNews[]>();
    for (const news of batch) {
      const group = hinted.get(news.playerId) ?? left?.get(news.playerId);
      if (group && !groups.get(group)?.push(news)) groups.set(group, [news]);
    }
    return [...groups.values()];
  }

  #join(reports: readonly PlayerNews[]) {
    // A commit takes one report on each player, and a player who changes proxies is reported by both.
    const fitsInto = (byPlayer: Map<string, PlayerNews>) =>
      byPlayer.size + reports.length <= MOST_IN_A_COMMIT && !reports.some(({ playerId }) => byPlayer.has(playerId));
    if (!this.#next || !fitsInto(this.#next.byPlayer)) {
      const byPlayer = new Map<string, PlayerNews>();
      this.#next = { byPlayer, left: this.#commitSoon(byPlayer) };
    }
    for (const news of reports) this.#next.byPlayer.set(news.playerId, news);
    return this.#next.left;
  }

  async #commitSoon(byPlayer: Map<string, PlayerNews>): Promise<Map<string, string>> {
    await nextTurn();
    if (this.#next?.byPlayer === byPlayer) this.#next = undefined;
    return new Map(
      await this.dispatcher.run(applyOutsideParties([...byPlayer.values()])).catch((error) => {
        if (!(error instanceof Outage || error instanceof UnreadableRecord)) throw error;
        // A report that cannot be applied, such as a login while the store is full, must not hold up the others.
        return readFrom(this.dispatcher.store, [...byPlayer.keys()].map(readGroupOf));
      }),
    );
  }
}
