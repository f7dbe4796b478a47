// Erasing what is kept about a player. docs/player-data.md says what stays, and for how long.
import { withoutPlayer } from '../../machines/player/player-reports.ts';
import { erased } from '../../machines/player/presence.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { applyReport } from '../presence/reports.ts';
import { reportsByIds } from '../queries/player-reports.ts';
import { readAllowanceFullAt, readErasureOfLines } from '../records/chat-history.ts';
import { forgetDropout } from '../records/dropouts.ts';
import { readErasureOfNames } from '../records/last-names.ts';
import { forgetMissed } from '../records/missed.ts';
import { muteWrites, readMuted } from '../records/mutes.ts';
import * as reports from '../records/player-reports.ts';
import { readSpoken } from '../records/speakers.ts';
import { type Author, audit, EVEN_IF_FULL } from './auditing.ts';

/** One script reads this many parties' chat, so that other commands get their turn at the store. */
const PARTIES_AT_ONCE = 50;

async function eraseChat(tx: Transaction, playerId: string): Promise<void> {
  const { keys } = tx.store;
  // The allowance is watched: a line that came in meanwhile would stay, and lose its entry in the index.
  const [spoken] = await tx.read([readSpoken(playerId), tx.watch(readAllowanceFullAt(playerId))]);
  const parties = [...new Set(spoken.map(({ partyId }) => partyId))];
  while (parties.length > 0) {
    const reads = parties.splice(0, PARTIES_AT_ONCE).map((partyId) => readErasureOfLines(keys, partyId, playerId));
    tx.write((await tx.read(reads)).flat());
  }
  tx.write([...spoken.map(({ removal }) => removal), ['DEL', keys.stays(playerId)]]);
}

async function eraseFromReports(tx: Transaction, playerId: string): Promise<void> {
  const { keys } = tx.store;
  const indexes = [reports.filedOn, reports.filedBy, reports.quoting].map((index) => index(playerId));
  const [, ids] = await tx.read([tx.watch(reports.readLatestReportId), indexes.map(reports.readReportIds)]);
  // A report that is being filed may have read the player's lines already, and must start again.
  const writes = [reports.noteReportsChanged(keys)];
  for (const report of await reportsByIds(tx, [...new Set(ids.flat())])) {
    const rest = withoutPlayer(report, playerId);
    for (const line of rest ? await tx.read(reports.readQuotedLines(report.id)) : [])
      if (line.senderId === playerId) writes.push(reports.removeQuotedLine(keys, report.id, line));
    writes.push(...reports.reportWrites(keys, tx.now, report, rest));
  }
  tx.write(writes, EVEN_IF_FULL);
}

export async function erase(tx: Transaction, author: Author, playerId: string): Promise<void> {
  const { keys } = tx.store;
  await applyReport(tx, playerId, erased);
  const [muted, names] = await tx.read([tx.watch(readMuted(playerId)), readErasureOfNames(keys, playerId)]);
  tx.write([
    ...muteWrites(keys, playerId, tx.now, muted, { mutes: [] }),
    ...names,
    forgetMissed(keys, playerId),
    forgetDropout(keys, playerId),
    ['DEL', keys.preferences(playerId)],
    ['DEL', keys.wish(playerId)],
  ]);
  await eraseChat(tx, playerId);
  await eraseFromReports(tx, playerId);
  audit(tx, author, 'erase', { playerId });
}
