import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { type Mute, muteSchema } from '../../machines/player/moderation.ts';
import { recordFormat } from './formats.ts';
import { nameKey } from './last-names.ts';
import { type Read, readOf, readStored } from './reads.ts';

const muteFormat = recordFormat<Mute>(muteSchema, []);

export const readMute = (playerId: string): Read<Mute | undefined> =>
  readStored((keys) => ['GET', keys.mute(playerId)], muteFormat);

/** The id of the player who was muted under that name. */
export const readMutedOwner = (name: string): Read<string | undefined> =>
  readOf(
    (keys) => ['GET', keys.mutedOwner(nameKey(name))],
    (reply) => (reply as string | null) ?? undefined,
  );

/** `next` must be in force. Its keys expire when the mute ends. */
export function muteWrites(keys: Keys, playerId: string, now: number, old?: Mute, next?: Mute): Op[] {
  const writes: Op[] = [['DEL', keys.mute(playerId)]];
  if (old?.name) writes.push(['DEL', keys.mutedOwner(nameKey(old.name))]);
  if (!next) return writes;
  const expiry = next.until === undefined ? [] : ['PX', String(next.until - now)];
  // Overwrite rather than delete and set, so that a torn commit leaves the player muted.
  writes[0] = ['SET', keys.mute(playerId), muteFormat.encode(next), ...expiry];
  if (next.name) writes.push(['SET', keys.mutedOwner(nameKey(next.name)), playerId, ...expiry]);
  return writes;
}
