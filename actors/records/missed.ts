// What a player has lost while offline, until their next login. It is a note of its own: as a field of the player's
// hash, its expiry would take an online player's presence along whenever a login and the loss met in one commit.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { type Missed, missedSchema } from '../../machines/player/schema.ts';
import { forgetNote, keepNote, readNote } from './notes.ts';
import { mapRead, type Read } from './reads.ts';

/** Most players who log off in a party get such a note, and after a day they no longer expect their party. */
const KEPT_MS = 24 * 3_600_000;

export const keepMissed = (keys: Keys, playerId: string, { loss, byId }: Missed, now: number): Op[] =>
  keepNote(keys, 'missed', playerId, byId ? `${loss} ${byId}` : loss, { now, keptMs: KEPT_MS });

export const forgetMissed = (keys: Keys, playerId: string): Op => forgetNote(keys, 'missed', playerId);

export const readMissed = (playerId: string): Read<Missed | undefined> =>
  mapRead(readNote('missed', playerId), (note) => {
    const [loss, byId] = note?.split(' ') ?? [];
    return loss ? missedSchema.safeParse({ loss, byId }).data : undefined;
  });
