// What staff do, by any door. Each plan puts its own line into the audit.
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { inForce, type Mute } from '../../machines/player/moderation.ts';
import { refreshed } from '../../machines/player/presence.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { applyWithin } from '../presence/reports.ts';
import { fileOn, type PlayerFile } from '../queries/player-files.ts';
import { type AuditEntry, addToAudit } from '../records/audit.ts';
import { type ChatLine, eraseLinesOf, linesOf, partiesSpokenIn } from '../records/chat-history.ts';
import { eraseLastNames } from '../records/last-names.ts';
import { muteWrites } from '../records/mutes.ts';
import { OFFLINE, type Outcome } from './guests.ts';
import { command } from './party-plans.ts';

/** Who acts, by which client, and why. */
export type Author = Pick<AuditEntry, 'by' | 'byId' | 'clientId' | 'reason'>;

type Action =
  'info' | 'chat' | 'spy' | 'unspy' | 'disband' | 'remove' | 'mute' | 'unmute' | 'hide' | 'unhide' | 'erase';

/** It does not make the answer worth keeping, or a look at chat would store a copy of that chat. */
function audit(tx: Transaction, author: Author, action: Action, subject: Partial<AuditEntry>): void {
  tx.count(addToAudit(tx.store.keys, { at: tx.now, ...author, action, ...subject }, tx.rules.auditLength));
}

const about = ({ id, name, partyId }: PlayerFile) => ({ playerId: id, playerName: name, partyId });

export async function inspect(tx: Transaction, author: Author, playerId: string): Promise<PlayerFile> {
  const file = await fileOn(tx, playerId);
  audit(tx, author, 'info', about(file));
  return file;
}

export async function chatOfPlayer(tx: Transaction, author: Author, playerId: string): Promise<ChatLine[]> {
  audit(tx, author, 'chat', { ...about(await fileOn(tx, playerId)), partyId: undefined });
  const lines = await linesOf(tx, await partiesSpokenIn(tx, playerId), tx.rules.chatHistoryMs);
  return lines.filter(({ senderId }) => senderId === playerId);
}

export async function chatOfParty(tx: Transaction, author: Author, partyId: string): Promise<ChatLine[]> {
  const lines = await linesOf(tx, [partyId], tx.rules.chatHistoryMs);
  audit(tx, author, 'chat', { partyId });
  return lines;
}

/** `named` is the player by whom staff have found the party. */
export async function disband(tx: Transaction, author: Author, partyId: string, named?: PlayerFile): Promise<Outcome> {
  const outcome = await command(tx, partyId, { type: 'staffDisband' });
  if (!isRefusal(outcome)) audit(tx, author, 'disband', { ...(named && about(named)), partyId });
  return outcome;
}

export async function remove(tx: Transaction, author: Author, playerId: string): Promise<Outcome> {
  const file = await fileOn(tx, playerId);
  if (!file.partyId) return { refused: 'not-in-party' };
  const outcome = await command(tx, file.partyId, { type: 'staffRemove', targetId: playerId });
  if (!isRefusal(outcome)) audit(tx, author, 'remove', about(file));
  return outcome;
}

function setMute(tx: Transaction, { id, name, mute: old }: PlayerFile, terms: Mute | undefined): Mute | undefined {
  const next = inForce(terms && { ...terms, name }, tx.now);
  tx.write(...muteWrites(tx.store.keys, id, old, next, tx.now));
  return next;
}

/** Without `until`, it lasts until it is lifted. */
export async function mute(
  tx: Transaction,
  author: Author,
  playerId: string,
  until: number | undefined,
): Promise<void> {
  const file = await fileOn(tx, playerId);
  if (!setMute(tx, file, { until, isByStaff: true })) return unmute(tx, author, playerId);
  audit(tx, author, 'mute', { ...about(file), until });
  tx.notify(file, { type: 'player.muted', payload: { forMs: until && until - tx.now } });
}

export async function unmute(tx: Transaction, author: Author, playerId: string): Promise<void> {
  const file = await fileOn(tx, playerId);
  if (!file.mute) return;
  setMute(tx, file, undefined);
  audit(tx, author, 'unmute', about(file));
  tx.notify(file, { type: 'player.unmuted', payload: {} });
}

/**
 * For a punishment plugin, which tells the player and keeps records by itself. Only where it overrules staff does it get
 * into the audit, so that it cannot push their lines out.
 */
export async function reportMute(
  tx: Transaction,
  clientId: string,
  playerId: string,
  terms: Mute | undefined,
): Promise<void> {
  const file = await fileOn(tx, playerId);
  if (terms) tx.assertRoom();
  const next = setMute(tx, file, terms);
  if (file.mute?.isByStaff)
    audit(tx, { by: clientId, clientId }, next ? 'mute' : 'unmute', { ...about(file), until: next?.until });
}

export async function hide(
  tx: Transaction,
  author: Author,
  playerId: string,
  hidden: boolean,
): Promise<Refusal | undefined> {
  const file = await fileOn(tx, playerId);
  if (!file.presence) return OFFLINE;
  await applyWithin(tx, playerId, refreshed({ hidden }));
  audit(tx, author, hidden ? 'hide' : 'unhide', about(file));
  // A repeat of a typed line would turn the switch back.
  tx.hasDecided = true;
  return undefined;
}

/** It lasts for the spy's login, and goes with the watched player from party to party. Without one, it ends. */
export async function spy(
  tx: Transaction,
  author: Author,
  spyId: string,
  watchedId: string | undefined,
): Promise<void> {
  const { spies } = tx.store.keys;
  tx.write(watchedId ? ['HSET', spies, spyId, watchedId] : ['HDEL', spies, spyId]);
  if (watchedId) await recordSpying(tx, author, watchedId);
  else audit(tx, author, 'unspy', {});
}

/** All that is stored for a spy who reads the event log, and so needs no login. */
export async function recordSpying(tx: Transaction, author: Author, watchedId: string): Promise<void> {
  audit(tx, author, 'spy', about(await fileOn(tx, watchedId)));
}

/** All that outlives a login. docs/player-data.md says what stays, and for how long. */
export async function erase(tx: Transaction, author: Author, playerId: string): Promise<void> {
  const { keys } = tx.store;
  const file = await fileOn(tx, playerId);
  tx.write(
    ['DEL', keys.preferences(playerId)],
    ...(await eraseLinesOf(tx, playerId)),
    ...(await eraseLastNames(tx, playerId)),
  );
  setMute(tx, file, undefined);
  audit(tx, author, 'erase', { playerId });
}
