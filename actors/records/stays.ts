// The parties that a player has lately left, and from when to when they were a member: a sorted set, scored by the end.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { hadCompany, type Member, type Party } from '../../machines/party/schema.ts';
import type { Span } from '../../machines/player/conversations.ts';
import { RECENT_MS } from '../../machines/player/player-reports.ts';
import { readScored } from './indexes.ts';
import type { Read } from './reads.ts';

/** A player who pushes their own stays past this cap hides no line: the chat history has an index of its own. */
const MOST_STAYS = 100;

/** `party` is as it was before the member left. A stay without company is not worth its memory. */
export function keepStay(keys: Keys, party: Party, member: Member, now: number, rules: Rules): Op[] {
  if (!hadCompany(party, member)) return [];
  const { id, joinedAt } = member;
  const [key, keptMs] = [keys.stays(id), Math.max(rules.chatHistoryMs, RECENT_MS)];
  return [
    ['ZADD', key, String(now), `${party.id}\t${joinedAt}`],
    ['ZREMRANGEBYSCORE', key, '-inf', String(now - keptMs)],
    ['ZREMRANGEBYRANK', key, '0', String(-MOST_STAYS - 1)],
    ['PEXPIRE', key, String(keptMs)],
  ];
}

export const readPastStays = (playerId: string): Read<Span[]> =>
  readScored(
    (keys) => keys.stays(playerId),
    0,
    (entry, leftAt) => {
      const [partyId = '', joinedAt] = entry.split('\t');
      return { partyId, fromUs: Number(joinedAt) * 1000, toUs: leftAt * 1000 + 999 };
    },
  );
