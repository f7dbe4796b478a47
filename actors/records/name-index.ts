// Online players by name: one sorted set, one entry a player. Entries sort by folded name and then by login, and a
// tab, which no name contains, parts their fields.
import type { Keys } from '../../infra/store/keys.ts';
import type { Read } from '../../infra/store/store.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';

/** Names are the same if they fold the same. */
export const fold = (name: string): string => name.toLowerCase();

export const nameEntry = (playerId: string, { name, sinceUs }: Presence): string =>
  [fold(name), sinceUs.toString(36).padStart(11, '0'), playerId, name].join('\t');

export function personIn(entry: string): Person {
  const [, , id = '', name = ''] = entry.split('\t');
  return { id, name };
}

/** Finds the latest login under a name. */
export const findOwner = (keys: Keys, name: string): Read => [
  'ZREVRANGEBYLEX',
  keys.names,
  `(${fold(name)}\n`,
  `[${fold(name)}\t`,
  'LIMIT',
  '0',
  '1',
];

/** Takes time by the number of names found, not by the number online. */
export const findByPrefix = (keys: Keys, prefix: string, limit: number): Read => [
  'ZRANGEBYLEX',
  keys.names,
  `[${fold(prefix)}`,
  `(${fold(prefix)}\u{10ffff}`,
  'LIMIT',
  '0',
  String(limit),
];
