// A batch of a proxy's reports. Those on players who are in no party need no lock, and so can share one commit.
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import { disconnectedAt, type Login, loggedIn, moved, type Report } from '../../machines/player/presence.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Plan } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { readIsSlowReportRunning } from '../original-plugin/slow-reports.ts';
import { noteSignOfLife, readSignsOfLife } from './proxy-records.ts';
import { applyTogether, readOfflineNotes } from './reports.ts';

export interface Move {
  readonly server: string;
  readonly connectionId?: string;
  readonly isByChoice: boolean;
}

/** A login, a move, or else a disconnect. */
export type PlayerNews = { readonly playerId: string } & (
  | { readonly login: Login }
  | { readonly move: Move }
  | { readonly connectionId: string | undefined }
);

const isDisconnect = (news: PlayerNews) => 'connectionId' in news;

function reportOf(proxyId: string, news: PlayerNews, atUs: number): Report {
  if ('login' in news) return loggedIn(proxyId, news.login);
  if ('move' in news) return moved(proxyId, news.move.server, news.move.connectionId);
  return disconnectedAt(proxyId, news.connectionId, atUs);
}

/** The plan returns the players whose reports it has not applied, each with the id of their party, or else their own id. */
function applyOutsideParties(proxyId: string, batch: readonly PlayerNews[]): Plan<[string, string][]> {
  const logins = batch.filter((news) => 'login' in news);
  let atUs = 0;
  return async (tx) => {
    tx.readAhead(
      logins.length > 0 && [readSignsOfLife(tx, proxyId), logins.map(({ playerId }) => readOfflineNotes(playerId))],
    );
    const [mustNoteDisconnects] = await tx.read([
      batch.some(isDisconnect) && readIsSlowReportRunning(proxyId),
      batch.map(({ playerId }) => tx.record(PLAYER, playerId)),
    ]);
    atUs ||= tx.nowUs;
    if (logins.length > 0) await noteSignOfLife(tx, proxyId);
    const shared = batch.filter((news) => !(mustNoteDisconnects && isDisconnect(news)));
    const reports = new Map(shared.map((news) => [news.playerId, reportOf(proxyId, news, atUs)]));
    const members = await applyTogether(tx, reports, { isTimely: true }, [...reports.keys()]);
    const left = batch.filter(({ playerId }) => !reports.has(playerId) || members.includes(playerId));
    return left.map(({ playerId }) => [playerId, tx.get(PLAYER, playerId).partyId ?? playerId]);
  };
}

/** Applies the reports that can share a commit. Returns the others in groups: those of one party, in the batch's order. */
export async function applyShared(dispatcher: Dispatcher, proxyId: string, batch: readonly PlayerNews[]) {
  const groupOf = new Map(batch.map(({ playerId }) => [playerId, dispatcher.hints.partyOf(playerId)?.partyId]));
  const others = batch.filter(({ playerId }) => !groupOf.get(playerId));
  // A report that cannot be applied, such as a login while the store is full, must not hold up the others.
  const orEachAlone = (error: unknown) => {
    if (!(error instanceof Outage || error instanceof UnreadableRecord)) throw error;
    return others.map(({ playerId }) => [playerId, playerId] as const);
  };
  const left = others.length > 0 ? await dispatcher.run(applyOutsideParties(proxyId, others)).catch(orEachAlone) : [];
  for (const [playerId, group] of left) groupOf.set(playerId, group);

  const groups = new Map<string, PlayerNews[]>();
  for (const news of batch) {
    const group = groupOf.get(news.playerId);
    if (group && !groups.get(group)?.push(news)) groups.set(group, [news]);
  }
  return [...groups.values()];
}
