// Players' reports: a record and a list of lines for each, and sorted sets of their ids, scored by expiry.
// Every key expires with the last report that it concerns, so no timer is needed.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { ChatLine } from '../../machines/player/conversations.ts';
import {
  expiryOf,
  type PlayerReport,
  playerReportSchema,
  REPORT_KEPT_MS,
} from '../../machines/player/player-reports.ts';
import { decodeLine, encodeLine } from './chat-history.ts';
import { recordFormat } from './formats.ts';
import { onlyIn } from './indexes.ts';
import { nameKey } from './last-names.ts';
import { mapRead, type Read, readHash, readList, readNumber, readOf, readStored } from './reads.ts';

const reportFormat = recordFormat<PlayerReport>(playerReportSchema, []);

/** Gives the key of one of the sorted sets. */
export type ReportIndex = (keys: Keys) => string;

export const OPEN: ReportIndex = (keys) => keys.reports('open');
export const CLOSED: ReportIndex = (keys) => keys.reports('closed');

const indexBy =
  (role: string) =>
  (idOrName: string): ReportIndex =>
  (keys) =>
    keys.reports(role, encodeURIComponent(nameKey(idOrName).toWellFormed()));

export const [filedBy, filedOn, quoting] = [indexBy('by'), indexBy('on'), indexBy('quoting')];

function indexKeysOf(keys: Keys, report: PlayerReport | undefined): string[] {
  if (!report) return [];
  const { closedAt, reporter, target, quotedIds } = report;
  const indexes = [closedAt ? CLOSED : OPEN, filedOn(target.id), filedOn(target.name), ...quotedIds.map(quoting)];
  return [...indexes, ...(reporter ? [filedBy(reporter.id)] : [])].map((index) => index(keys));
}

/** Gives the latest report's id. Every change to any report changes this hash too, so watching it guards them all. */
export const readLatestReportId: Read<number> = readHash(
  ({ reportCounts }) => reportCounts,
  (hash) => Number(hash.get('latest') ?? 0),
);

export const noteReportsChanged = (keys: Keys): Op => ['HINCRBY', keys.reportCounts, 'changes', '1'];

/** Oldest first. */
export const readReportIds =
  (index: ReportIndex): Read<number[]> =>
  (batch) =>
    mapRead(
      readList((keys) => ['ZRANGEBYSCORE', index(keys), `${Math.round(batch.store.roughNow)}`, '+inf']),
      (ids) => ids.map(Number).sort((a, b) => a - b),
    )(batch);

export const readReportCount = (index: ReportIndex, now: number): Read<number> =>
  readNumber((keys) => ['ZCOUNT', index(keys), `${now}`, '+inf']);

export const readReport = (id: number): Read<PlayerReport | undefined> =>
  readStored((keys) => ['GET', keys.report(`${id}`)], reportFormat);

const encodeQuoted = (line: ChatLine) => `${line.partyId}\t${encodeLine(line)}`;

/** Oldest first. */
export const readQuotedLines = (id: number): Read<ChatLine[]> =>
  readOf(
    (keys) => ['LRANGE', keys.reportChat(`${id}`), '0', '-1'],
    (reply, key) =>
      (Array.isArray(reply) ? reply : []).map((stored: string) => {
        const tab = stored.indexOf('\t');
        return decodeLine(key, stored.slice(0, tab), stored.slice(tab + 1));
      }),
  );

export function removeQuotedLine(keys: Keys, id: number, line: ChatLine): Op {
  return ['LREM', keys.reportChat(`${id}`), '1', encodeQuoted(line)];
}

/** Without `after`, deletes the report. */
export function reportWrites(keys: Keys, now: number, before: PlayerReport | undefined, after?: PlayerReport): Op[] {
  const report = (after ?? before) as PlayerReport;
  const [id, expiry] = [`${report.id}`, expiryOf(report)];
  const [was, is] = [indexKeysOf(keys, before), indexKeysOf(keys, after)];
  // An index gains its entry before the record is written, and loses it after: a torn commit hides nothing from erasure.
  const added = onlyIn(is, was, String).flatMap((key): Op[] => [
    ['ZADD', key, `${expiry}`, id],
    ['ZREMRANGEBYSCORE', key, '-inf', `(${now}`],
    ['PEXPIRE', key, `${REPORT_KEPT_MS}`],
  ]);
  const record: Op[] = after
    ? [['SET', keys.report(id), reportFormat.encode(after), 'PX', `${Math.max(expiry - now, 1)}`]]
    : [keys.reportChat(id), keys.report(id)].map((key) => ['DEL', key]);
  return [
    noteReportsChanged(keys),
    ...added,
    ...record,
    ...onlyIn(was, is, String).map((key): Op => ['ZREM', key, id]),
  ];
}

export function newReportWrites(keys: Keys, report: PlayerReport, lines: readonly ChatLine[]): Op[] {
  const chat = keys.reportChat(`${report.id}`);
  const writes: Op[] = [
    ['HSET', keys.reportCounts, 'latest', `${report.id}`],
    ...reportWrites(keys, report.at, undefined, report),
    ['DEL', chat],
  ];
  if (lines.length > 0)
    writes.push(['RPUSH', chat, ...lines.map(encodeQuoted)], ['PEXPIRE', chat, `${REPORT_KEPT_MS}`]);
  return writes;
}
