// A player reports a fellow member, and staff read and close the report.
import { type Refusal, refusal } from '../../machines/party/refusals.ts';
import type { ChatLine } from '../../machines/player/conversations.ts';
import * as rules from '../../machines/player/player-reports.ts';
import type { Person } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { MOST_LINES_READ } from '../queries/conversations.ts';
import { findFellow, recentCompanyOf } from '../queries/fellows.ts';
import { reportsByIds, reportsIn } from '../queries/player-reports.ts';
import * as stored from '../records/player-reports.ts';
import { type Author, audit, EVEN_IF_FULL } from './auditing.ts';
import { OFFLINE } from './guests.ts';
import { tellStaffOf } from './report-notices.ts';

/** One way of reading what the reporter has typed. Names may hold spaces, so there can be several. */
export interface Complaint {
  readonly targetName: string;
  readonly reason?: string;
}

export interface ReportWithLines {
  readonly report: rules.PlayerReport;
  readonly lines: readonly ChatLine[];
}

const NOT_FOUND = { refused: 'report-not-found' } as const;

async function firstAboutAFellow(tx: Transaction, reporterId: string, complaints: readonly Complaint[]) {
  const company = await recentCompanyOf(tx, reporterId, MOST_LINES_READ);
  for (const { targetName, reason } of complaints) {
    const found = await findFellow(tx, company, targetName);
    if (found) return { ...found, reason };
  }
}

/** Closed reports make room for new ones, the oldest first. */
async function makeRoom(tx: Transaction, openCount: number): Promise<void> {
  if (openCount + (await tx.read(stored.readReportCount(stored.CLOSED, tx.now))) < rules.MAX_REPORTS) return;
  const ids = await tx.read(stored.readReportIds(stored.CLOSED));
  for (const oldest of await reportsByIds(tx, ids.slice(0, 1)))
    tx.write(stored.reportWrites(tx.store.keys, tx.now, oldest));
}

/** Reports are not in the audit, so that players cannot push staff's entries out. */
export async function fileReport(
  tx: Transaction,
  reporterId: string,
  complaints: readonly Complaint[],
): Promise<ReportWithLines | Refusal> {
  const [{ presence }, latestId] = await tx.read([tx.record(PLAYER, reporterId), tx.watch(stored.readLatestReportId)]);
  if (!presence) return OFFLINE;
  const own = await reportsIn(tx, stored.filedBy(reporterId));
  const openCount = await tx.read(stored.readReportCount(stored.OPEN, tx.now));
  const noRoom = rules.refusalForRoom(own, openCount);
  if (noRoom) return noRoom;

  const found = await firstAboutAFellow(tx, reporterId, complaints);
  if (!found) return refusal('not-recent-member');
  const { fellow: target, reason } = found;
  if (target.id === reporterId) return refusal('cannot-target-self');
  if (rules.isRepeat(own, target, found.lines, tx.now)) return refusal('already-reported', target);

  const lines = rules.linesToKeep(found.lines, reporterId, target.id);
  const quotedIds = [...new Set(lines.map(({ senderId }) => senderId))];
  const reporter: Person = { id: reporterId, name: presence.name };
  const report = { id: latestId + 1, at: tx.now, reporter, target, reason, quotedIds };
  await makeRoom(tx, openCount);
  tx.write(stored.newReportWrites(tx.store.keys, report, lines));
  await tellStaffOf(tx, report, reporter);
  return { report, lines };
}

async function reportFor(tx: Transaction, { byId }: Author, id: number) {
  return (await reportsByIds(tx, [id])).find((report) => rules.mayHandle(byId, report));
}

const about = ({ id, target }: rules.PlayerReport) => ({ reportId: id, playerId: target.id, playerName: target.name });

export async function readReport(tx: Transaction, author: Author, id: number) {
  const report = await reportFor(tx, author, id);
  if (!report) return NOT_FOUND;
  audit(tx, author, 'read-report', about(report));
  return { report, lines: await tx.read(stored.readQuotedLines(id)) };
}

/** Gives the report as it was. One that is closed already stays as it is. */
export async function closeReport(tx: Transaction, author: Author, id: number) {
  await tx.read(tx.watch(stored.readLatestReportId));
  const report = await reportFor(tx, author, id);
  if (!report || report.closedAt) return report ?? NOT_FOUND;
  const closed = { ...report, closedAt: tx.now };
  tx.write(stored.reportWrites(tx.store.keys, tx.now, report, closed), EVEN_IF_FULL);
  audit(tx, author, 'close-report', about(report));
  return report;
}
