// Recent chat: a list of lines for each party. speakers.ts has the parties that each player has spoken in.
// A network keeps millions of lines, so a line is only its four fields with tabs between them, the message last.
// A list has no cap, since a flood would push evidence past a cap. The senders' chat allowances bound its length.
import { UnreadableRecord } from '../../infra/errors.ts';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { ChatLine, Span } from '../../machines/player/conversations.ts';
import { mapRead, type OpFor, type Read, readNumber, readOf, storeTimeUs } from './reads.ts';
import { noteSpeaker } from './speakers.ts';

export const encodeLine = ({ atUs, senderId, senderName, message }: ChatLine): string =>
  [atUs, senderId, senderName, message].join('\t');

export function decodeLine(key: string, partyId: string, stored: string): ChatLine {
  const [, atUs, senderId = '', senderName = '', message = ''] = /^(\d+)\t(.*?)\t(.*?)\t(.*)$/s.exec(stored) ?? [];
  if (!atUs) throw new UnreadableRecord(key, 'a line lacks a field');
  return { partyId, atUs: Number(atUs), senderId, senderName, message };
}

const readLines = (partyId: string, opFor: OpFor): Read<ChatLine[]> =>
  readOf(opFor, (reply, key) => (Array.isArray(reply) ? reply : []).map((each) => decodeLine(key, partyId, each)));

/** The latest lines of a span, oldest first. */
export const readLinesIn = ({ partyId, fromUs, toUs }: Span, limit: number): Read<ChatLine[]> =>
  readLines(partyId, (keys) => ['LBETWEEN', keys.chat(partyId), `${fromUs}`, `${toUs}`, `${limit}`]);

const readAllLines = (partyId: string) => readLines(partyId, (keys) => ['LRANGE', keys.chat(partyId), '0', '-1']);

/** Gives the writes that erase a sender's lines in a party, including those that have expired and are still stored. */
export const readErasureOfLines = (keys: Keys, partyId: string, senderId: string): Read<Op[]> =>
  mapRead(readAllLines(partyId), (lines) =>
    lines
      .filter((line) => line.senderId === senderId)
      .map((line): Op => ['LREM', keys.chat(partyId), '1', encodeLine(line)]),
  );

/** A list is trimmed only when a line is added, so a line may be stored for twice its time. An erasure must find it. */
const storedMsOf = (keptMs: number): number => 2 * keptMs;

export function keepLine(keys: Keys, line: ChatLine, keptMs: number): Op[] {
  const lines = keys.chat(line.partyId);
  return [
    ['LDROPUPTO', lines, String(line.atUs - keptMs * 1000)],
    ['RPUSH', lines, encodeLine(line)],
    ['PEXPIRE', lines, String(keptMs)],
    ...noteSpeaker(keys, line, storedMsOf(keptMs)),
  ];
}

/** Allows for the time between a command's read and its commit. */
const EXPIRY_ERROR_MS = 10_000;

/** Whether the party's last line was kept under a shorter history than this one, going by the expiry of its list. */
export function readIsHistoryLonger(partyId: string, keptMs: number): Read<boolean> {
  const readLastUs = readOf(
    (keys) => ['LINDEX', keys.chat(partyId), '-1'],
    (line) => Number.parseInt(String(line), 10),
  );
  return mapRead(
    [readLastUs, readNumber((keys) => ['PTTL', keys.chat(partyId)]), storeTimeUs],
    ([lastUs, leftMs, nowUs]) => leftMs + (nowUs - lastUs) / 1000 < keptMs - EXPIRY_ERROR_MS,
  );
}

/** A longer history also keeps a party's earlier lines for longer. Gives the writes that let an erasure still find them. */
export const readRenewalOfSpeakers = (keys: Keys, partyId: string, keptMs: number): Read<Op[]> =>
  mapRead(readAllLines(partyId), (lines) => {
    const lastOfEach = new Map(lines.map((line) => [line.senderId, line]));
    return [...lastOfEach.values()].flatMap((line) => noteSpeaker(keys, line, storedMsOf(keptMs)));
  });

/** When the player's chat allowance will be whole again. Each line that is kept changes this time. */
export const readAllowanceFullAt = (playerId: string): Read<number> =>
  readNumber((keys) => ['GET', keys.chatAllowance(playerId)]);

export function noteAllowance(keys: Keys, playerId: string, fullAt: number, now: number): Op {
  return ['SET', keys.chatAllowance(playerId), `${fullAt}`, 'PX', `${Math.max(fullAt - now, 1)}`];
}
