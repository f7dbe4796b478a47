import type { Keys } from '../../infra/store/keys.ts';
import type { Op, Read } from '../../infra/store/store.ts';
import { type Mute, muteSchema } from '../../machines/player/moderation.ts';
import { recordFormat } from './formats.ts';
import { nameKey } from './last-names.ts';

const muteFormat = recordFormat<Mute>(muteSchema, []);

export const readMute = (keys: Keys, playerId: string): Read => ['GET', keys.mute(playerId)];

export const muteIn = (keys: Keys, playerId: string, stored: unknown): Mute | undefined =>
  stored === null ? undefined : muteFormat.decode(keys.mute(playerId), stored);

/** `next` must be in force. The store forgets it when it ends. */
export function muteWrites(
  keys: Keys,
  playerId: string,
  old: Mute | undefined,
  next: Mute | undefined,
  now: number,
): Op[] {
  const writes: Op[] = [['DEL', keys.mute(playerId)]];
  if (old?.name) writes.push(['DEL', keys.mutedOwner(nameKey(old.name))]);
  if (!next) return writes;
  const expiry = next.until === undefined ? [] : ['PX', String(next.until - now)];
  // In place of the deletion, so that a commit which is torn leaves the player muted.
  writes[0] = ['SET', keys.mute(playerId), muteFormat.encode(next), ...expiry];
  if (next.name) writes.push(['SET', keys.mutedOwner(nameKey(next.name)), playerId, ...expiry]);
  return writes;
}
