// Recent chat: a list of lines for each party. speakers.ts has the parties that each player has spoken in.
// A network keeps millions of lines, so a line is only its four fields with tabs between them, the message last.
// Neither has a cap, since a flood would push evidence past a cap. The sender's chat allowance bounds both.
import { UnreadableRecord } from '../../infra/errors.ts';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { ChatLine, Span } from '../../machines/player/conversations.ts';
import { mapRead, type OpFor, type Read, readNumber, readOf } from './reads.ts';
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

/** Gives the writes that erase a sender's lines in a party, including those that have expired and are still stored. */
export const readErasureOfLines = (keys: Keys, partyId: string, senderId: string): Read<Op[]> =>
  mapRead(
    readLines(partyId, () => ['LRANGE', keys.chat(partyId), '0', '-1']),
    (lines) =>
      lines
        .filter((line) => line.senderId === senderId)
        .map((line): Op => ['LREM', keys.chat(partyId), '1', encodeLine(line)]),
  );

export function keepLine(keys: Keys, line: ChatLine, keptMs: number): Op[] {
  const lines = keys.chat(line.partyId);
  return [
    ['LDROPUPTO', lines, String(line.atUs - keptMs * 1000)],
    ['RPUSH', lines, encodeLine(line)],
    ['PEXPIRE', lines, String(keptMs)],
    // A list is trimmed only when a line is added, so a line may be stored for twice its time. An erasure must find it.
    ...noteSpeaker(keys, line, 2 * keptMs),
  ];
}

/** When the player's chat allowance will be whole again. Each line that is kept changes this time. */
export const readAllowanceFullAt = (playerId: string): Read<number> =>
  readNumber((keys) => ['GET', keys.chatAllowance(playerId)]);

export function noteAllowance(keys: Keys, playerId: string, fullAt: number, now: number): Op {
  return ['SET', keys.chatAllowance(playerId), `${fullAt}`, 'PX', `${Math.max(fullAt - now, 1)}`];
}
