// A batch of a proxy's reports. Those on players who are in no party need no lock, and so can share one commit.
import { disconnectedAt, type Login, loggedIn, moved, type Report } from '../../machines/player/presence.ts';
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

/** The plan returns the reports that it has not applied, each of which needs a commit of its own. */
export function applyOutsideParties(proxyId: string, batch: readonly PlayerNews[]): Plan<PlayerNews[]> {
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
    return batch.filter(({ playerId }) => !reports.has(playerId) || members.includes(playerId));
  };
}
