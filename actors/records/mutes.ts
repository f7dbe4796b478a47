// A player's mutes are one record: the longest mute, with the others in a field of it. So a chat line is checked
// against one mute, the record expires with that mute, and a release that knows of no sources enforces the right one.
import { z } from 'zod';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { type Mute, muteSchema } from '../../machines/player/mutes.ts';
import { recordFormat } from './formats.ts';
import { nameKey } from './last-names.ts';
import { mapRead, type Read, readOf, readStored } from './reads.ts';

const storedSchema = muteSchema.extend({ name: z.string().optional(), others: z.array(muteSchema).optional() });
const muteFormat = recordFormat<z.infer<typeof storedSchema>>(storedSchema, []);

export interface Muted {
  /** The player's name at the latest change, by which staff can find them while a mute lasts. */
  readonly name?: string;
  /** The longest comes first. */
  readonly mutes: readonly Mute[];
}

/** Some of the mutes may have ended. */
export const readMuted = (playerId: string): Read<Muted> =>
  mapRead(
    readStored((keys) => ['GET', keys.mute(playerId)], muteFormat),
    (stored) => {
      if (!stored) return { mutes: [] };
      const { name, others = [], ...longest } = stored;
      return { name, mutes: [longest, ...others] };
    },
  );

/** The id of the player who was muted under that name. */
export const readMutedOwner = (name: string): Read<string | undefined> =>
  readOf(
    (keys) => ['GET', keys.mutedOwner(nameKey(name))],
    (reply) => (reply as string | null) ?? undefined,
  );

/** The mutes of `next` must be in force. The keys expire when the longest ends. */
export function muteWrites(keys: Keys, playerId: string, now: number, old: Muted, next: Muted): Op[] {
  const writes: Op[] = [['DEL', keys.mute(playerId)]];
  if (old.name) writes.push(['DEL', keys.mutedOwner(nameKey(old.name))]);
  const [longest, ...others] = next.mutes;
  if (!longest) return writes;
  const expiry = longest.until === undefined ? [] : ['PX', String(longest.until - now)];
  const stored = muteFormat.encode({ ...longest, name: next.name, ...(others.length > 0 && { others }) });
  // Overwrite rather than delete and set, so that a torn commit leaves the player muted.
  writes[0] = ['SET', keys.mute(playerId), stored, ...expiry];
  if (next.name) writes.push(['SET', keys.mutedOwner(nameKey(next.name)), playerId, ...expiry]);
  return writes;
}
