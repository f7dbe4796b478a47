// Muting and unmuting, by staff and by plugins.
import type { PlayerEvent } from '../../machines/player/events.ts';
import { areTooMany, BY_STAFF, byPlugins, endOf, type Mute, withMuteFrom } from '../../machines/player/mutes.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { fileOn, type PlayerFile } from '../queries/player-files.ts';
import { muteWrites } from '../records/mutes.ts';
import { type Author, about, audit, EVEN_IF_FULL } from './auditing.ts';

const notify = (tx: Transaction, id: string, event: PlayerEvent) => tx.set(PLAYER, id, tx.get(PLAYER, id), [event]);

const writesFor = (tx: Transaction, { id, name, storedMutes }: PlayerFile, mutes: readonly Mute[]) =>
  muteWrites(tx.store.keys, id, tx.now, storedMutes, { name, mutes });

/** Replaces staff's own mute. Without `until`, the mute lasts until it is lifted. Gives the plugins' mutes, which stay. */
export async function mute(tx: Transaction, author: Author, playerId: string, until?: number): Promise<Mute[]> {
  const file = await fileOn(tx, playerId);
  const mutes = withMuteFrom(file.mutes, BY_STAFF, { until }, tx.now);
  const [own, others] = [mutes.find(({ isByStaff }) => isByStaff), byPlugins(mutes)];
  // An `until` that has passed ends staff's mute, if there is one.
  if (!own && !file.mutes.some(({ isByStaff }) => isByStaff)) return others;
  tx.write(writesFor(tx, file, mutes), EVEN_IF_FULL);
  audit(tx, author, own ? 'mute' : 'unmute', { ...about(file), until: own?.until });
  if (own) {
    const isOutlasted = others.some((other) => endOf(other) > endOf(own));
    notify(tx, playerId, { type: 'player.muted', payload: { forMs: until && until - tx.now, isOutlasted } });
  } else if (others.length === 0) notify(tx, playerId, { type: 'player.unmuted', payload: {} });
  return others;
}

/** Lifts the mutes of all sources. */
export async function unmute(tx: Transaction, author: Author, playerId: string): Promise<void> {
  const file = await fileOn(tx, playerId);
  if (file.mutes.length === 0) return;
  tx.write(writesFor(tx, file, []));
  audit(tx, author, 'unmute', about(file));
  notify(tx, playerId, { type: 'player.unmuted', payload: {} });
}

/**
 * Replaces a plugin's own mute, or lifts it if there are no `terms`. A punishment plugin tells the player and keeps its
 * own records. It is not in the audit, so that it cannot push staff's entries out.
 */
export async function setPluginMute(tx: Transaction, playerId: string, source?: string, terms?: Pick<Mute, 'until'>) {
  const file = await fileOn(tx, playerId);
  const mutes = withMuteFrom(file.mutes, { source }, terms, tx.now);
  if (areTooMany(mutes)) return { refused: 'too-many-sources' } as const;
  tx.write(writesFor(tx, file, mutes), { evenIfFull: !terms });
}
