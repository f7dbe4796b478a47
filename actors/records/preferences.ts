// A player's preferences: a hash with a field for each choice that is not the default, so that defaults take no memory.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { DEFAULT_PREFERENCES, type FollowPreference, type Preferences } from '../../machines/player/preferences.ts';
import type { Person } from '../../machines/player/schema.ts';
import { mapRead, type Read, readEach, readFlag, readHash, readOf } from './reads.ts';

const KEPT_MS = 365 * 24 * 3_600_000;
const IGNORE = 'ignore:';

/** Preferences expire a year after the latest login. */
export const keepPreferences = (keys: Keys, id: string): Op => ['PEXPIRE', keys.preferences(id), `${KEPT_MS}`];

const followIn = (stored: unknown): FollowPreference => (stored === 'ask' || stored === 'off' ? stored : 'on');
const invitesIn = (stored: unknown) => (stored === 'off' ? 'off' : 'on');

export const readFollow = (playerId: string) =>
  readOf((keys) => ['HGET', keys.preferences(playerId), 'follow'], followIn);

export const readInvites = (playerId: string) =>
  readOf((keys) => ['HGET', keys.preferences(playerId), 'invites'], invitesIn);

/** By player id. */
export const readFollowOfAll = (playerIds: readonly string[]) => readEach(playerIds, readFollow);

export const readIgnores = (playerId: string, otherId: string): Read<boolean> =>
  readFlag((keys) => ['HEXISTS', keys.preferences(playerId), IGNORE + otherId]);

/** Those of these players who ignore the sender. */
export function readWhoIgnores(playerIds: readonly string[], senderId: string): Read<string[]> {
  const ids = playerIds.filter((id) => id !== senderId);
  const reads = ids.map((id) => readIgnores(id, senderId));
  return mapRead(reads, (ignores) => ids.filter((_, i) => ignores[i]));
}

export const readPreferences = (playerId: string): Read<Preferences> =>
  readHash(
    (keys) => keys.preferences(playerId),
    (hash) => ({
      invites: invitesIn(hash.get('invites')),
      follow: followIn(hash.get('follow')),
      ignored: [...hash]
        .flatMap(([field, name]) => (field.startsWith(IGNORE) ? { id: field.slice(IGNORE.length), name } : []))
        .sort((a, b) => a.name.localeCompare(b.name, 'en')),
    }),
  );

export type Choice = [name: 'invites', value: Preferences['invites']] | [name: 'follow', value: FollowPreference];

export const setChoice = (keys: Keys, playerId: string, ...[name, value]: Choice): Op[] => [
  value === DEFAULT_PREFERENCES[name]
    ? ['HDEL', keys.preferences(playerId), name]
    : ['HSET', keys.preferences(playerId), name, value],
  keepPreferences(keys, playerId),
];

export const addIgnored = (keys: Keys, playerId: string, others: readonly Person[]): Op[] => [
  ...others.map(({ id, name }): Op => ['HSET', keys.preferences(playerId), IGNORE + id, name]),
  keepPreferences(keys, playerId),
];

export const removeIgnored = (keys: Keys, id: string, otherId: string): Op => [
  'HDEL',
  keys.preferences(id),
  IGNORE + otherId,
];
