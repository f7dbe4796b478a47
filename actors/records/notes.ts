// Small notes about players that expire. A key for each would take five times the memory, so a kind of note shares 65,536
// hashes, which the store keeps compact. A note that has expired is ignored, and goes with the next write to its hash.
import { hash } from 'node:crypto';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { mapRead, type Read, readOf, storeTimeUs } from './reads.ts';

type NoteKind = 'missed' | 'pastVersions';

/** The shared key for a player, and their name in it. Both are from a digest, since Bedrock UUIDs start with zeros. */
export function placeOf(keys: Keys, kind: NoteKind | 'speakers', playerId: string): [key: string, field: string] {
  const digest = hash('sha1', playerId);
  return [keys[kind](digest.slice(0, 4)), digest.slice(4, 20)];
}

interface Keeping {
  readonly now: number;
  readonly keptMs: number;
  /** For a note that is a number: a greater number that is noted already stays. */
  readonly keepsGreater?: boolean;
}

export function keepNote(keys: Keys, kind: NoteKind, playerId: string, text: string, keeping: Keeping): Op[] {
  const [[key, field], { now, keptMs, keepsGreater }] = [placeOf(keys, kind, playerId), keeping];
  return [
    ['HNOTE', key, field, text, `${now}`, `${now + keptMs}`, keepsGreater ? 'GT' : ''],
    ['PEXPIRE', key, `${keptMs}`],
  ];
}

export const forgetNote = (keys: Keys, kind: NoteKind, playerId: string): Op => [
  'HDEL',
  ...placeOf(keys, kind, playerId),
];

export function readNote(kind: NoteKind, playerId: string): Read<string | undefined> {
  const readValue = readOf(
    (keys) => ['HGET', ...placeOf(keys, kind, playerId)],
    (reply) => (typeof reply === 'string' ? /^(\d+)\t(.*)$/.exec(reply) : null),
  );
  return mapRead([readValue, storeTimeUs], ([found, nowUs]) =>
    nowUs < Number(found?.[1]) * 1000 ? found?.[2] : undefined,
  );
}
