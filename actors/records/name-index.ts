// Online players by name: one sorted set, one entry a player. Entries sort by folded name and then by login, and a
// tab, which no name contains, parts their fields. Staff and hidden players are in a set of their own, so that not even
// the length of a list of completions tells of them.
import type { Keys } from '../../infra/store/keys.ts';
import type { Read } from '../../infra/store/store.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';
import type { IndexEntry } from './indexes.ts';

/** Names are the same if they fold the same. */
export const fold = (name: string): string => name.toLowerCase();

/** As the game sends it when a player types it. */
export const withSingleSpaces = (name: string): string => name.trim().replaceAll(/\s+/g, ' ');

/** A name with doubled or outer spaces is also in a second set, as it would be typed. */
export function nameEntries(keys: Keys, playerId: string, presence: Presence | undefined): IndexEntry[] {
  if (!presence) return [];
  const { name, sinceUs } = presence;
  const entry = (spelling: string) =>
    [fold(spelling), sinceUs.toString(36).padStart(11, '0'), playerId, name].join('\t');
  const typed = withSingleSpaces(name);
  if (presence.hidden) return [[keys.unlistedNames, `${entry(typed)}\thidden`]];
  if (isStaff(presence)) return [[keys.unlistedNames, entry(typed)]];
  return typed === name
    ? [[keys.names, entry(name)]]
    : [
        [keys.names, entry(name)],
        [keys.spacedNames, entry(typed)],
      ];
}

/** An online player who has a name. */
export interface Owner extends Person {
  readonly isHidden: boolean;
}

export function ownerIn(entry: string): Owner {
  const [, , id = '', name = '', hidden] = entry.split('\t');
  return { id, name, isHidden: hidden !== undefined };
}

const findLatest = (key: string, name: string): Read => [
  'ZREVRANGEBYLEX',
  key,
  `(${fold(name)}\n`,
  `[${fold(name)}\t`,
  'LIMIT',
  '0',
  '1',
];

/** Reads that find the latest logins under a name. */
export const findOwners = (keys: Keys, name: string): Read[] => [
  findLatest(keys.names, name),
  findLatest(keys.unlistedNames, withSingleSpaces(name)),
];

/** What `findOwners` has found, the latest login first. */
export const ownersIn = (found: unknown[], name: string): Owner[] =>
  (found.flat() as string[])
    .sort()
    .reverse()
    .map(ownerIn)
    .filter((owner) => fold(owner.name) === fold(name));

/** Reads that find those who have a name but for its spaces. */
export const findOwnersBySpacing = (keys: Keys, name: string): Read[] =>
  [keys.spacedNames, keys.unlistedNames].map((key) => findLatest(key, withSingleSpaces(name)));

/** Takes time by the number of names found, not by the number online. */
export const findByPrefix = (key: string, prefix: string, limit: number): Read => [
  'ZRANGEBYLEX',
  key,
  `[${fold(prefix)}`,
  `(${fold(prefix)}\u{10ffff}`,
  'LIMIT',
  '0',
  String(limit),
];
