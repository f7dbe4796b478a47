// Reading the chat history: a party's lines, or those that a player was there for.
import { findMember } from '../../machines/party/schema.ts';
import { between, type ChatLine, NO_END, onePerParty, type Span } from '../../machines/player/conversations.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import { readLinesIn } from '../records/chat-history.ts';
import { readPartiesSpokenIn } from '../records/speakers.ts';
import { readPastStays } from '../records/stays.ts';

/** The most that one command reads: an hour's chat of twenty players who type all that the default allowance lets them. */
export const MOST_LINES_READ = 20_000;

// One script reads this much at most, so that other commands get their turn at the store.
const SPANS_AT_ONCE = 20;
const LINES_AT_ONCE = 500;

export interface LineQuery {
  readonly limit: number;
  /** For the next page: the time of the oldest line of the page before. */
  readonly beforeUs?: number;
  readonly senderId?: string;
}

const historyStartUs = ({ nowUs, rules }: Transaction) => nowUs - rules.chatHistoryMs * 1000 + 1;

/** The latest lines of spans that do not overlap, oldest first. Reads no further back than the answer needs. */
export async function linesIn(tx: Transaction, spans: readonly Span[], query: LineQuery): Promise<ChatLine[]> {
  const { limit, beforeUs = NO_END, senderId } = query;
  if (tx.rules.chatHistoryMs === 0) return [];
  await tx.read([]);
  const pageSize = senderId ? LINES_AT_ONCE : Math.min(limit, LINES_AT_ONCE);
  let [unread, lines] = [between(spans, historyStartUs(tx), beforeUs - 1), [] as ChatLine[]];
  while (unread.length > 0) {
    const batch = unread.sort((a, b) => a.toUs - b.toUs).splice(-SPANS_AT_ONCE);
    const pages = await tx.read(batch.map((span) => readLinesIn(span, pageSize)));
    const wanted = pages.flat().filter((line) => !senderId || line.senderId === senderId);
    lines = [...wanted, ...lines].sort((a, b) => a.atUs - b.atUs).slice(-limit);
    const older = batch.flatMap((span, i) => {
      const oldestUs = pages[i]?.length === pageSize ? (pages[i][0] as ChatLine).atUs : NO_END;
      // A clock that went back leaves lines out of order. A span must shrink all the same, or this loop would not end.
      return oldestUs < span.toUs ? { ...span, toUs: oldestUs - 1 } : [];
    });
    unread = between([...unread, ...older], lines.length === limit ? (lines[0] as ChatLine).atUs : 0);
  }
  return lines;
}

/** The player's stays in parties, including the present one. */
export async function staysOf(tx: Transaction, playerId: string): Promise<Span[]> {
  const [{ partyId }, past] = await tx.read([tx.record(PLAYER, playerId), readPastStays(playerId)]);
  if (!partyId) return past;
  await tx.read(tx.record(PARTY, partyId));
  // Not the party after its deadlines: a stay that a deadline has ended is not among the past ones yet.
  const member = findMember(tx.changeOf(PARTY, partyId).before, playerId);
  return member ? [...past, { partyId, fromUs: member.joinedAt * 1000, toUs: NO_END }] : past;
}

/** What a player has said, and what was said to them, in any party. */
export async function conversationOf(tx: Transaction, playerId: string, query: LineQuery): Promise<ChatLine[]> {
  const stays = await staysOf(tx, playerId);
  const spokenIn = await tx.read(readPartiesSpokenIn(playerId));
  return linesIn(tx, onePerParty(between([...stays, ...spokenIn], historyStartUs(tx))), query);
}

export const lastPartySpokenIn = async (tx: Transaction, playerId: string): Promise<string | undefined> =>
  (await tx.read(readPartiesSpokenIn(playerId))).at(-1)?.partyId;
