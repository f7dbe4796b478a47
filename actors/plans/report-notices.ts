// Telling staff of players' reports: at once if they are online, and otherwise when they come.
import { isLoggingIn, type Rules } from '../../machines/party/rules.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import { mayHandle, type PlayerReport } from '../../machines/player/player-reports.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { openReportIdsFor } from '../queries/player-reports.ts';
import { readByPrefix } from '../records/name-index.ts';
import { ifReadable } from '../records/reads.ts';

/** Staff share their index of names with hidden players. */
const MOST_UNLISTED = 2000;

/** A player on a login server has yet to prove that they are staff. */
const isOnDuty = (rules: Rules, presence: Presence | undefined) =>
  presence !== undefined && isStaff(presence) && !isLoggingIn(rules, presence);

export async function tellStaffOf(tx: Transaction, report: PlayerReport, reporter: Person): Promise<void> {
  const unlisted = await tx.read(readByPrefix('unlistedNames', '', MOST_UNLISTED));
  const players = await tx.read(unlisted.map(({ id }) => ifReadable(tx.record(PLAYER, id))));
  const payload = { reportId: report.id, reporterName: reporter.name, targetName: report.target.name };
  for (const player of players)
    if (player && isOnDuty(tx.rules, player.presence) && mayHandle(player.id, report))
      tx.set(PLAYER, player.id, player, [{ type: 'report.filed', payload: { ...payload, reason: report.reason } }]);
}

/** Whether this change of presence brings a member of staff, who should hear of the reports that wait. */
export const comesOnDuty = (rules: Rules, before: Presence | undefined, after: Presence | undefined): boolean =>
  isOnDuty(rules, after) && !(isOnDuty(rules, before) && before?.sinceUs === after?.sinceUs);

export async function tellOfOpenReports(tx: Transaction, staffId: string): Promise<void> {
  const count = (await openReportIdsFor(tx, staffId)).length;
  if (count > 0) tx.set(PLAYER, staffId, tx.get(PLAYER, staffId), [{ type: 'reports.waiting', payload: { count } }]);
}
