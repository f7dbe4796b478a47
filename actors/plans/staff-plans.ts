// What staff do, in game, over REST or on /admin.

import { findMember } from '../../machines/party/schema.ts';
import { wholeOf } from '../../machines/player/conversations.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { conversationOf, type LineQuery, linesIn } from '../queries/conversations.ts';
import { fileOn, type PlayerFile } from '../queries/player-files.ts';
import { type Author, about, audit, EVEN_IF_FULL } from './auditing.ts';
import { decide, type Outcome } from './decide.ts';
import { lockParty } from './locks.ts';

export type { Author } from './auditing.ts';
export { erase } from './erasure.ts';
export { hide } from './hiding-plans.ts';
export { mute, unmute } from './mute-plans.ts';
export { closeReport, readReport } from './report-plans.ts';

export async function inspect(tx: Transaction, author: Author, playerId: string): Promise<PlayerFile> {
  const file = await fileOn(tx, playerId);
  audit(tx, author, 'info', about(file));
  return file;
}

export async function chatOfPlayer(tx: Transaction, author: Author, playerId: string, query: LineQuery) {
  audit(tx, author, 'chat', { ...about(await fileOn(tx, playerId)), partyId: undefined });
  return conversationOf(tx, playerId, query);
}

export async function chatOfParty(tx: Transaction, author: Author, partyId: string, query: LineQuery) {
  await tx.read([]);
  audit(tx, author, 'chat', { partyId });
  return linesIn(tx, [wholeOf(partyId)], query);
}

/** `named` is the player by whom staff have found the party. Without one, the audit names the leader. */
export async function disband(tx: Transaction, author: Author, partyId: string, named?: PlayerFile): Promise<Outcome> {
  const party = await lockParty(tx, partyId);
  const { id: playerId, name: playerName } = named ?? findMember(party, party.leaderId) ?? {};
  audit(tx, author, 'disband', { playerId, playerName, partyId });
  return decide(tx, partyId, { type: 'staffDisband' });
}

export async function remove(tx: Transaction, author: Author, playerId: string): Promise<Outcome> {
  const file = await fileOn(tx, playerId);
  audit(tx, author, 'remove', about(file));
  return decide(tx, file.partyId, { type: 'staffRemove', targetId: playerId });
}

/** Spying follows the watched player from party to party, until the spy logs off or `watchedId` is absent. */
export async function spy(tx: Transaction, author: Author, spyId: string, watchedId?: string): Promise<void> {
  const { spies } = tx.store.keys;
  tx.write([watchedId ? ['HSET', spies, spyId, watchedId] : ['HDEL', spies, spyId]], EVEN_IF_FULL);
  if (watchedId) await recordSpying(tx, author, watchedId);
  else audit(tx, author, 'unspy', {});
}

/** A spy over REST reads the event log, so the audit's entry is all that is stored. */
export async function recordSpying(tx: Transaction, author: Author, watchedId: string): Promise<void> {
  audit(tx, author, 'spy', about(await fileOn(tx, watchedId)));
}
