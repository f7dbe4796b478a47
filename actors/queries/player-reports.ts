// Reading players' reports. Only a report's lines go into the audit, so those are read by a plan.
import { expiryOf, mayHandle, type PlayerReport } from '../../machines/player/player-reports.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { OPEN, type ReportIndex, readReport, readReportIds } from '../records/player-reports.ts';
import { ifReadable } from '../records/reads.ts';

/** Those of the reports that are still kept. */
export async function reportsByIds(tx: Transaction, ids: readonly number[]): Promise<PlayerReport[]> {
  const reports = await tx.read(ids.map((id) => ifReadable(readReport(id))));
  return reports.flatMap((report) => (report && tx.now < expiryOf(report) ? report : []));
}

/** Oldest first. */
export const reportsIn = async (tx: Transaction, index: ReportIndex): Promise<PlayerReport[]> =>
  reportsByIds(tx, await tx.read(readReportIds(index)));

/** The open reports that a member of staff may handle, oldest first. */
export const openReports = async (tx: Transaction, staffId?: string): Promise<PlayerReport[]> =>
  (await reportsIn(tx, OPEN)).filter((report) => mayHandle(staffId, report));
