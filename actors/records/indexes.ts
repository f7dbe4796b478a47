// An index is a set, or a sorted set with all scores 0, so that its entries sort by text. Tabs separate the fields.

import type { Keys } from '../../infra/store/keys.ts';
import type { Op, ReadOp } from '../../infra/store/ops.ts';
import { merged } from '../../machines/immutable.ts';
import { mapRead, type OpFor, type Read, readList, readNumber } from './reads.ts';

export type IndexEntry = readonly [key: string, entry: string];

const isSet = (keys: Keys, key: string) => keys.kindOf(key)?.type === 'set';

export const addEntry = (keys: Keys, [key, entry]: IndexEntry): Op =>
  isSet(keys, key) ? ['SADD', key, entry] : ['ZADD', key, '0', entry];

export const removeEntry = (keys: Keys, [key, entry]: IndexEntry): Op =>
  isSet(keys, key) ? ['SREM', key, entry] : ['ZREM', key, entry];

export const hasEntry = (keys: Keys, [key, entry]: IndexEntry): ReadOp =>
  isSet(keys, key) ? ['SISMEMBER', key, entry] : ['ZLEXCOUNT', key, `[${entry}`, `[${entry}`];

export function onlyIn<T>(these: readonly T[], those: readonly T[], idOf: (item: T) => string): readonly T[] {
  if (these.length === 0 || those.length === 0) return these;
  const known = new Set(those.map(idOf));
  return these.filter((item) => !known.has(idOf(item)));
}

export const idOfEntry = ([key, entry]: IndexEntry): string => `${key}\n${entry}`;

/** Each entry, split into its fields. */
export const readFields = (opFor: OpFor): Read<string[][]> => readEntries(opFor, (fields) => fields);

export const readEntries = <T>(opFor: OpFor, decode: (fields: string[]) => T): Read<T[]> =>
  mapRead(readList(opFor), (entries) => entries.map((entry) => decode(entry.split('\t'))));

/** For each distinct start of two fields, the first entry and how many there are. Only entries with the prefix count. */
export const readTally = <T extends object>(
  keyFor: (keys: Keys) => string,
  decode: (fields: string[]) => T,
  prefix = '',
) =>
  readEntries(
    (keys) => ['TALLY', keyFor(keys), prefix],
    (fields) => merged(decode(fields.slice(0, -1)), { count: Number(fields.at(-1)) }),
  );

export const ONLY_ONE = ['LIMIT', '0', '1'];

export const allEntries = (key: string): ReadOp => ['ZRANGEBYLEX', key, '-', '+'];

/** The entries whose first field is `field`. */
export const entriesFor = (key: string, field: string): ReadOp => ['ZRANGEBYLEX', key, `[${field}\t`, `(${field}\n`];

export const readCountFor = (keyFor: (keys: Keys) => string, field: string) =>
  readNumber((keys) => ['ZLEXCOUNT', keyFor(keys), `[${field}\t`, `(${field}\n`]);

/** For a command that gives a range of a sorted set by score. */
export const readWithScores = <T>(opFor: OpFor, decode: (entry: string, score: number) => T): Read<T[]> =>
  mapRead(
    readList((keys) => [...opFor(keys), 'WITHSCORES']),
    (reply) => reply.flatMap((entry, i) => (i % 2 ? [] : [decode(entry, Number(reply[i + 1]))])),
  );

/** The entries of a sorted set from a score on, the lowest first. */
export const readScored = <T>(
  keyFor: (keys: Keys) => string,
  from: number,
  decode: (entry: string, score: number) => T,
) => readWithScores((keys) => ['ZRANGEBYSCORE', keyFor(keys), `${from}`, '+inf'], decode);
