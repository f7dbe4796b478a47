// Reading players' reports. Only a report's lines go into the audit, so those are read by a plan.
import { expiryOf, type PlayerReport } from '../../machines/player/player-reports.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { filedOn, OPEN, type ReportIndex, readReport, readReportIds } from '../records/player-reports.ts';
import { ifReadable } from '../records/reads.ts';

/** Those of the reports that are still kept. */
export async function reportsByIds(tx: Transaction, ids: readonly number[]): Promise<PlayerReport[]> {
  const reports = await tx.read(ids.map((id) => ifReadable(readReport(id))));
  return reports.flatMap((report) => (report && tx.now < expiryOf(report) ? report : []));
}

/** Oldest first. */
export const reportsIn = async (tx: Transaction, index: ReportIndex): Promise<PlayerReport[]> =>
  reportsByIds(tx, await tx.read(readReportIds(index)));

export const openReports = (tx: Transaction): Promise<PlayerReport[]> => reportsIn(tx, OPEN);

/** The open reports that a member of staff may handle in game, which are those on other players. Oldest first. */
export async function openReportIdsFor(tx: Transaction, staffId: string): Promise<number[]> {
  const [open, onThem] = await tx.read([readReportIds(OPEN), readReportIds(filedOn(staffId))]);
  return open.filter((id) => !onThem.includes(id));
}
