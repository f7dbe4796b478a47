// The highest version at which a player was lately in a party that they have left. A client may hold that version as the
// ETag of "this player's party", and send it for the player's next party.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { keepNote, readNote } from './notes.ts';
import { mapRead, type Read, readNumber } from './reads.ts';

export const keepPastVersion = (keys: Keys, playerId: string, version: number, now: number, keptMs: number): Op[] =>
  keepNote(keys, 'pastVersions', playerId, `${version}`, { now, keptMs, keepsGreater: true });

/** Releases up to 0.2.0 stored a key for each player, which expires by itself. */
export const readPastVersion = (playerId: string): Read<number> =>
  mapRead(
    [readNote('pastVersions', playerId), readNumber((keys) => ['ZSCORE', keys.formerPastVersion(playerId), 'v'])],
    ([noted, former]) => Math.max(Number(noted) || 0, former),
  );
