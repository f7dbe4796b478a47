// What a player has lost while offline, until their next login. It has a key of its own: as a field of the player's
// hash, its expiry would take an online player's presence along whenever a login and the loss met in one commit.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { type Missed, missedSchema } from '../../machines/player/schema.ts';
import { recordFormat } from './formats.ts';
import { ifReadable, readStored } from './reads.ts';

/** Most players who log off in a party get such a note, and after a day they no longer expect their party. */
const KEPT_MS = 24 * 3_600_000;

const missedFormat = recordFormat<Missed>(missedSchema, []);

export const keepMissed = (keys: Keys, playerId: string, missed: Missed): Op => [
  'SET',
  keys.missed(playerId),
  missedFormat.encode(missed),
  'PX',
  `${KEPT_MS}`,
];

export const forgetMissed = (keys: Keys, playerId: string): Op => ['DEL', keys.missed(playerId)];

export const readMissed = (playerId: string) =>
  ifReadable(readStored((keys) => ['GET', keys.missed(playerId)], missedFormat));
