// The names of players who have recently logged off, so that staff can still name somebody who was reported.
// A key for each would take more memory than all online players. So they share 65,536 sorted sets, scored by expiry,
// and each player is in two of them: one chosen by a hash of their id, and one by a hash of their name.
import { hash } from 'node:crypto';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { fold, withSingleSpaces } from '../../machines/player/names.ts';
import type { Person } from '../../machines/player/schema.ts';
import { readEntries } from './indexes.ts';
import { mapRead, type Read } from './reads.ts';

const SHORTEST_MS = 3_600_000;

/** What a name is looked up by. */
export const nameKey = (name: string): string => fold(withSingleSpaces(name));

const setFor = (keys: Keys, idOrName: string) => keys.lastNames(hash('sha1', nameKey(idOrName)).slice(0, 4));

const placesOf = (keys: Keys, { id, name }: Person) =>
  [id, name].map((each) => ({ key: setFor(keys, each), entry: `${id}\t${name}` }));

/** The name is kept for as long as the player's chat is. */
export function keepLastName(keys: Keys, player: Person, now: number, { chatHistoryMs }: Rules): Op[] {
  const keptMs = Math.max(chatHistoryMs, SHORTEST_MS);
  return placesOf(keys, player).flatMap(({ key, entry }): Op[] => [
    ['ZADD', key, String(now + keptMs), entry],
    ['ZREMRANGEBYSCORE', key, '-inf', String(now)],
    ['PEXPIRE', key, String(keptMs)],
  ]);
}

const personIn = ([id = '', name = '']: string[]): Person => ({ id, name });

const readSet = (idOrName: string, since = '-inf'): Read<Person[]> =>
  readEntries((keys) => ['ZRANGEBYSCORE', setFor(keys, idOrName), since, '+inf'], personIn);

const readLatest =
  (idOrName: string, matches: (person: Person) => boolean): Read<Person | undefined> =>
  (batch) =>
    mapRead(readSet(idOrName, String(Math.round(batch.store.roughNow))), (people) => people.findLast(matches))(batch);

export const readLastName = (playerId: string) => readLatest(playerId, ({ id }) => id === playerId);

export const readLastOwner = (typed: string) => readLatest(typed, ({ name }) => nameKey(name) === nameKey(typed));

/** Gives the writes that erase all of a player's last names. */
export const readErasureOfNames = (keys: Keys, playerId: string): Read<Op[]> =>
  mapRead(readSet(playerId), (people) =>
    people
      .flatMap((person) => (person.id === playerId ? placesOf(keys, person) : []))
      .map(({ key, entry }): Op => ['ZREM', key, entry]),
  );
