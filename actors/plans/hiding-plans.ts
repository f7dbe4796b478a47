// Hiding a player and showing them again, by staff and by plugins.
import {
  hasTooManySources,
  isHiddenByPlugin,
  pluginSource,
  STAFF_SOURCE,
  withSource,
} from '../../machines/hiding/sources.ts';
import { hiding } from '../../machines/player/presence.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { FIELD, fieldIsAsRead, keepEnded, PLAYER } from '../kinds/player.ts';
import { applyReport } from '../presence/reports.ts';
import { fileOn } from '../queries/player-files.ts';
import { type Author, about, audit, EVEN_IF_FULL } from './auditing.ts';
import { OFFLINE } from './guests.ts';

/** Says whether a plugin hides the player too, which this does not change. */
export async function hide(tx: Transaction, author: Author, playerId: string, isHidden: boolean) {
  const file = await fileOn(tx, playerId);
  if (!file.presence) return OFFLINE;
  await applyReport(tx, playerId, hiding(STAFF_SOURCE, isHidden));
  audit(tx, author, isHidden ? 'hide' : 'unhide', about(file));
  return { isHiddenByPlugin: isHiddenByPlugin(file.presence) };
}

export async function setPluginHiding(tx: Transaction, playerId: string, name: string | undefined, isHidden: boolean) {
  const source = pluginSource(name);
  await applyReport(tx, playerId, hiding(source, isHidden));
  const player = tx.get(PLAYER, playerId);
  const { presence, ended } = player;
  if (presence && isHidden && hasTooManySources(presence)) return { refused: 'too-many-sources' } as const;
  if (presence || !ended || isHidden) return;
  // The player's proxy may only be cut off, and would bring the player back hidden.
  const { keys } = tx.store;
  tx.expectations.push(...[FIELD.presence, FIELD.ended].map((field) => fieldIsAsRead(keys, player, field)));
  tx.write(keepEnded(keys, playerId, { ...ended, hiddenBy: withSource(ended.hiddenBy, source, false) }), EVEN_IF_FULL);
}
