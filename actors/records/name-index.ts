// Online players by name: one sorted set, one entry a player. Entries sort by folded name and then by login, and a
// tab, which no name contains, parts their fields.
import type { Keys } from '../../infra/store/keys.ts';
import type { Read } from '../../infra/store/store.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';

/** Names are the same if they fold the same. */
export const fold = (name: string): string => name.toLowerCase();

/** As the game sends it when a player types it. */
export const withSingleSpaces = (name: string): string => name.trim().replaceAll(/\s+/g, ' ');

/** A name with doubled or outer spaces is also in a second set, as it would be typed. */
export function nameEntries(
  keys: Keys,
  playerId: string,
  presence: Presence | undefined,
): [key: string, entry: string][] {
  if (!presence) return [];
  const { name, sinceUs } = presence;
  const entry = (spelling: string) =>
    [fold(spelling), sinceUs.toString(36).padStart(11, '0'), playerId, name].join('\t');
  const typed = withSingleSpaces(name);
  return typed === name
    ? [[keys.names, entry(name)]]
    : [
        [keys.names, entry(name)],
        [keys.spacedNames, entry(typed)],
      ];
}

export function personIn(entry: string): Person {
  const [, , id = '', name = ''] = entry.split('\t');
  return { id, name };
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

/** Finds the latest login under a name. */
export const findOwner = (keys: Keys, name: string): Read => findLatest(keys.names, name);

export const findOwnerBySpacing = (keys: Keys, name: string): Read =>
  findLatest(keys.spacedNames, withSingleSpaces(name));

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
