// Whom a player has lately been in a party with. This goes only by what that player could see, so that it tells them
// nothing about a hidden player: neither that one is online, nor that one was in the party before or after them.
import { viewerFor } from '../../machines/hiding/viewer.ts';
import { between, type ChatLine, overlap, type Span } from '../../machines/player/conversations.ts';
import { named } from '../../machines/player/names.ts';
import { RECENT_MS } from '../../machines/player/player-reports.ts';
import { type Person, person } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { linesIn, staysOf } from './conversations.ts';
import { findLastOwner, findOnline, fullName } from './names.ts';
import { partyOf } from './parties.ts';

export interface Company {
  readonly playerId: string;
  readonly stays: readonly Span[];
  /** What was said during those stays. */
  readonly lines: readonly ChatLine[];
  /** Whoever spoke, and the present members. */
  readonly people: readonly Person[];
}

export async function recentCompanyOf(tx: Transaction, playerId: string, mostLines: number): Promise<Company> {
  const stays = between(await staysOf(tx, playerId), tx.nowUs - RECENT_MS * 1000);
  const lines = await linesIn(tx, stays, { limit: mostLines });
  const party = await partyOf(tx, viewerFor(tx.get(PLAYER, playerId)), playerId);
  const speakers = new Map(lines.map(({ senderId: id, senderName: name }) => [`${id} ${name}`, { id, name }]));
  return { playerId, stays, lines, people: [...speakers.values(), ...(party?.members.map(person) ?? [])] };
}

/** The fellow member of that name, and the chat of the parties that the two have shared. */
export async function findFellow(tx: Transaction, { playerId, stays, lines, people }: Company, text: string) {
  const typed = await fullName(tx, playerId, text, people);
  const known = named(people, typed);
  // A member who has left without a word is found by their name alone, and then by their own stays.
  const found = known ?? (await findOnline(tx, playerId, typed)) ?? (await findLastOwner(tx, typed));
  if (!found) return undefined;
  const shared = [
    ...(await staysOf(tx, found.id)).filter((stay) => stays.some((own) => overlap(own, stay))),
    ...lines.filter(({ senderId }) => senderId === found.id),
  ];
  const partyIds = new Set(shared.map(({ partyId }) => partyId));
  if (partyIds.size === 0) return undefined;
  return { fellow: person(found), lines: lines.filter(({ partyId }) => partyIds.has(partyId)) };
}
