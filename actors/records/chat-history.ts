// Recent chat: a list of lines for each party, and for each player a sorted set of the parties that they spoke in.
// A network keeps millions of lines, so a line is only its four fields with tabs between them, the message last.
import { UnreadableRecord } from '../../infra/errors.ts';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { mapRead, type Read, readList, readOf } from './reads.ts';

const MOST_LINES = 100;
const MOST_PARTIES = 100;

export interface ChatLine {
  readonly partyId: string;
  readonly atUs: number;
  readonly senderId: string;
  readonly senderName: string;
  readonly message: string;
}

const encode = ({ atUs, senderId, senderName, message }: ChatLine) => [atUs, senderId, senderName, message].join('\t');

function decode(key: string, partyId: string, stored: string): ChatLine {
  const [, atUs, senderId = '', senderName = '', message = ''] = /^(\d+)\t(.*?)\t(.*?)\t(.*)$/s.exec(stored) ?? [];
  if (!atUs) throw new UnreadableRecord(key, 'a line lacks a field');
  return { partyId, atUs: Number(atUs), senderId, senderName, message };
}

/** The time of a party's oldest line, or NaN if it has none. */
export const readOldestTimeUs = (partyId: string): Read<number> =>
  readOf(
    (keys) => ['LINDEX', keys.chat(partyId), '0'],
    (reply) => Number.parseInt(String(reply), 10),
  );

const readStoredLines = (partyId: string) =>
  readOf(
    (keys) => ['LRANGE', keys.chat(partyId), '0', '-1'],
    (reply, key) => ({ key, stored: reply as string[] }),
  );

/** Oldest first. A list is trimmed only when a line is added, so it may hold lines that have expired. */
export const readLines = (partyIds: readonly string[]): Read<ChatLine[]> =>
  mapRead(
    partyIds.map((id) =>
      mapRead(readStoredLines(id), ({ key, stored }) => stored.map((each) => decode(key, id, each))),
    ),
    (lists) => lists.flat().sort((a, b) => a.atUs - b.atUs),
  );

/** Lines are removed by their text, since an erasure may shift their positions meanwhile. */
export const readRemovalsUpTo = (partyId: string, upToUs: number): Read<Op[]> =>
  mapRead(readStoredLines(partyId), ({ key, stored }) =>
    stored.filter((each) => Number.parseInt(each, 10) <= upToUs).map((each): Op => ['LREM', key, '1', each]),
  );

export function keepLine(keys: Keys, line: ChatLine, keptMs: number): Op[] {
  const [lines, parties] = [keys.chat(line.partyId), keys.spokeIn(line.senderId)];
  return [
    ['RPUSH', lines, encode(line)],
    ['LTRIM', lines, String(-MOST_LINES), '-1'],
    ['PEXPIRE', lines, String(keptMs)],
    ['ZADD', parties, String(line.atUs), line.partyId],
    ['ZREMRANGEBYSCORE', parties, '-inf', String(line.atUs - keptMs * 1000)],
    ['ZREMRANGEBYRANK', parties, '0', String(-MOST_PARTIES - 1)],
    ['PEXPIRE', parties, String(keptMs)],
  ];
}

export const removeLine = (keys: Keys, line: ChatLine): Op => ['LREM', keys.chat(line.partyId), '1', encode(line)];

/** The latest party comes last. */
export const readPartiesSpokenIn = (playerId: string): Read<string[]> =>
  readList((keys) => ['ZRANGEBYSCORE', keys.spokeIn(playerId), '-inf', '+inf']);
