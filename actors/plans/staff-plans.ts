// What staff do, in game, over REST or on /admin. Each plan adds its own entry to the audit, and works on a full store.
import type { PlayerEvent } from '../../machines/player/events.ts';
import { inForce, type Mute } from '../../machines/player/moderation.ts';
import { refreshed } from '../../machines/player/presence.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { applyReport } from '../presence/reports.ts';
import { fileOn, type PlayerFile } from '../queries/player-files.ts';
import { type AuditEntry, addToAudit } from '../records/audit.ts';
import { type ChatLine, readLines, readPartiesSpokenIn, removeLine } from '../records/chat-history.ts';
import { readErasureOfNames } from '../records/last-names.ts';
import { muteWrites } from '../records/mutes.ts';
import { decide, type Outcome } from './decide.ts';
import { OFFLINE } from './guests.ts';

/** Who acts, by which client, and why. */
export type Author = Pick<AuditEntry, 'by' | 'byId' | 'clientId' | 'reason'>;

type Action =
  'info' | 'chat' | 'spy' | 'unspy' | 'disband' | 'remove' | 'mute' | 'unmute' | 'hide' | 'unhide' | 'erase';

const EVEN_IF_FULL = { evenIfFull: true };

/** A refusal discards this entry along with the rest. */
function audit(tx: Transaction, author: Author, action: Action, subject: Partial<AuditEntry>): void {
  const entry = addToAudit(tx.store.keys, { at: tx.now, ...author, action, ...subject }, tx.rules.auditLength);
  // A look must not make its answer worth storing, or a look at chat would store a copy of that chat.
  if (action === 'info' || action === 'chat') tx.writeBookkeeping([entry]);
  else tx.write([entry], EVEN_IF_FULL);
}

const about = ({ id, name, partyId }: PlayerFile) => ({ playerId: id, playerName: name, partyId });

const notify = (tx: Transaction, id: string, event: PlayerEvent) => tx.set(PLAYER, id, tx.get(PLAYER, id), [event]);

export async function inspect(tx: Transaction, author: Author, playerId: string): Promise<PlayerFile> {
  const file = await fileOn(tx, playerId);
  audit(tx, author, 'info', about(file));
  return file;
}

async function linesBy(tx: Transaction, playerId: string): Promise<ChatLine[]> {
  const lines = await tx.read(readLines(await tx.read(readPartiesSpokenIn(playerId))));
  return lines.filter(({ senderId }) => senderId === playerId);
}

const unexpired = ({ nowUs, rules: { chatHistoryMs } }: Transaction, lines: ChatLine[]) =>
  lines.filter(({ atUs }) => chatHistoryMs > 0 && atUs > nowUs - chatHistoryMs * 1000);

export async function chatOfPlayer(tx: Transaction, author: Author, playerId: string): Promise<ChatLine[]> {
  audit(tx, author, 'chat', { ...about(await fileOn(tx, playerId)), partyId: undefined });
  return unexpired(tx, await linesBy(tx, playerId));
}

export async function chatOfParty(tx: Transaction, author: Author, partyId: string): Promise<ChatLine[]> {
  const lines = await tx.read(readLines([partyId]));
  audit(tx, author, 'chat', { partyId });
  return unexpired(tx, lines);
}

/** `named` is the player by whom staff have found the party. */
export async function disband(tx: Transaction, author: Author, partyId: string, named?: PlayerFile): Promise<Outcome> {
  const outcome = await decide(tx, partyId, { type: 'staffDisband' });
  audit(tx, author, 'disband', { ...(named && about(named)), partyId });
  return outcome;
}

export async function remove(tx: Transaction, author: Author, playerId: string): Promise<Outcome> {
  const file = await fileOn(tx, playerId);
  audit(tx, author, 'remove', about(file));
  return decide(tx, file.partyId, { type: 'staffRemove', targetId: playerId });
}

function setMute(tx: Transaction, { id, name, mute: old }: PlayerFile, terms: Mute | undefined): Mute | undefined {
  const next = inForce(terms && { ...terms, name }, tx.now);
  tx.write(muteWrites(tx.store.keys, id, tx.now, old, next), { evenIfFull: next?.isByStaff });
  return next;
}

/** Without `until`, the mute lasts until it is lifted. */
export async function mute(tx: Transaction, author: Author, playerId: string, until?: number): Promise<void> {
  const file = await fileOn(tx, playerId);
  if (!setMute(tx, file, { until, isByStaff: true })) return unmute(tx, author, playerId);
  audit(tx, author, 'mute', { ...about(file), until });
  notify(tx, playerId, { type: 'player.muted', payload: { forMs: until && until - tx.now } });
}

export async function unmute(tx: Transaction, author: Author, playerId: string): Promise<void> {
  const file = await fileOn(tx, playerId);
  if (!file.mute) return;
  setMute(tx, file, undefined);
  audit(tx, author, 'unmute', about(file));
  notify(tx, playerId, { type: 'player.unmuted', payload: {} });
}

/**
 * For a punishment plugin, which tells the player and keeps its own records. It gets into the audit only when it
 * overrules staff, so that it cannot push their entries out.
 */
export async function reportMute(tx: Transaction, clientId: string, playerId: string, terms?: Mute): Promise<void> {
  const file = await fileOn(tx, playerId);
  const next = setMute(tx, file, terms);
  if (file.mute?.isByStaff)
    audit(tx, { by: clientId, clientId }, next ? 'mute' : 'unmute', { ...about(file), until: next?.until });
}

export async function hide(tx: Transaction, author: Author, playerId: string, hidden: boolean) {
  const file = await fileOn(tx, playerId);
  if (!file.presence) return OFFLINE;
  await applyReport(tx, playerId, refreshed({ hidden }));
  audit(tx, author, hidden ? 'hide' : 'unhide', about(file));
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

/** Erases all that outlives a login. docs/player-data.md says what stays, and for how long. */
export async function erase(tx: Transaction, author: Author, playerId: string): Promise<void> {
  const { keys } = tx.store;
  setMute(tx, await fileOn(tx, playerId), undefined);
  tx.write([['DEL', keys.preferences(playerId)], ...(await tx.read(readErasureOfNames(keys, playerId)))]);
  tx.write([...(await linesBy(tx, playerId)).map((line) => removeLine(keys, line)), ['DEL', keys.spokeIn(playerId)]]);
  audit(tx, author, 'erase', { playerId });
}
