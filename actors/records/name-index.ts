// Online players by name: a sorted set with one entry for each player, sorted by folded name and then by login time.
// Staff and hidden players are in a separate set, so that not even the number of completions reveals them.
import type { Keys } from '../../infra/store/keys.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import { fold, withSingleSpaces } from '../../machines/player/names.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';
import type { IndexEntry } from './indexes.ts';
import { mapRead, type Read, readList, readOf } from './reads.ts';

type NameSet = 'names' | 'spacedNames' | 'unlistedNames';

/** A name with doubled or outer spaces is also in a second set, as it would be typed. */
export function nameEntries(keys: Keys, playerId: string, presence: Presence | undefined): IndexEntry[] {
  if (!presence) return [];
  const { name, sinceUs } = presence;
  const entry = (spelling: string) =>
    [fold(spelling), sinceUs.toString(36).padStart(11, '0'), playerId, name].join('\t');
  const typed = withSingleSpaces(name);
  if (presence.hidden) return [[keys.unlistedNames, `${entry(typed)}\thidden`]];
  if (isStaff(presence)) return [[keys.unlistedNames, entry(typed)]];
  const listed: IndexEntry = [keys.names, entry(name)];
  return typed === name ? [listed] : [listed, [keys.spacedNames, entry(typed)]];
}

/** An online player who has a name. */
export interface Owner extends Person {
  readonly hidden: boolean;
}

export function ownerIn(entry: string): Owner {
  const [, , id = '', name = '', hidden] = entry.split('\t');
  return { id, name, hidden: hidden !== undefined };
}

const readLatest = (set: NameSet, name: string): Read<string[]> =>
  readList((keys) => ['ZREVRANGEBYLEX', keys[set], `(${fold(name)}\n`, `[${fold(name)}\t`, 'LIMIT', '0', '1']);

/** The latest logins under a name, the very latest first. Some may be hidden. */
export const readOwners = (name: string): Read<Owner[]> =>
  mapRead([readLatest('names', name), readLatest('unlistedNames', withSingleSpaces(name))], (found) => {
    const owners = found.flat().sort().reverse().map(ownerIn);
    return owners.filter((owner) => fold(owner.name) === fold(name));
  });

/** The players who fit a typed name, best first: by each of `spellings`, and then by the first with other spaces. */
export function readOwnersOfAny(spellings: readonly string[]): Read<Owner[]> {
  const typed = withSingleSpaces(spellings[0] ?? '');
  const bySpacing = [readLatest('spacedNames', typed), readLatest('unlistedNames', typed)];
  return mapRead([spellings.map(readOwners), bySpacing], ([exact, others]) => [
    ...exact.flat(),
    ...others.flat().map(ownerIn),
  ]);
}

/** Takes time by the number of names found, not by the number online. */
export const readByPrefix = (set: NameSet, prefix: string, limit: number): Read<Owner[]> =>
  readOf(
    (keys) => ['ZRANGEBYLEX', keys[set], `[${fold(prefix)}`, `(${fold(prefix)}\u{10ffff}`, 'LIMIT', '0', `${limit}`],
    (reply) => (reply as string[]).map(ownerIn),
  );
