// Typed reads. Each read carries its store commands and its decoder, and any number of reads take one round trip.
import { UnreadableRecord } from '../../infra/errors.ts';
import type { Keys } from '../../infra/store/keys.ts';
import { UNCHANGED } from '../../infra/store/large-texts.ts';
import type { Expectation, ReadOp } from '../../infra/store/ops.ts';
import type { Reading, Store } from '../../infra/store/store.ts';
import type { Format } from './formats.ts';

/** The commands of one round trip, and after it their replies and the store's time. */
export interface Batch {
  readonly store: Store;
  readonly ops: ReadOp[];
  reading: Reading;
}

/** Adds its commands to a batch, and gives the function that decodes their replies. */
export type Read<T> = (batch: Batch) => () => T;

/** A read, or a list or an object of reads. `false` and `undefined` stand for a read that is not needed. */
export type Reads = Read<unknown> | false | undefined | readonly Reads[] | { readonly [name: string]: Reads };

export type Result<R> = Reads extends R ? unknown : Decoded<R>;

type Decoded<R> =
  R extends Read<infer T> ? T : R extends object ? { -readonly [Name in keyof R]: Decoded<R[Name]> } : undefined;

export type OpFor = (keys: Keys) => ReadOp;

export const readOf =
  <T>(opFor: OpFor, decode: (reply: unknown, key: string) => T): Read<T> =>
  (batch) => {
    const op = opFor(batch.store.keys);
    const at = batch.ops.push(op) - 1;
    return () => decode(batch.reading.values[at], op[1]);
  };

/** For a command that gives 1 or 0. */
export const readFlag = (opFor: OpFor): Read<boolean> => readOf(opFor, (reply) => reply === 1);

/** A missing value is 0. */
export const readNumber = (opFor: OpFor): Read<number> => readOf(opFor, (reply) => Number(reply) || 0);

/** A key of the wrong type counts as empty, until it is repaired. */
export const readList = (opFor: OpFor): Read<string[]> => readOf(opFor, (reply) => (Array.isArray(reply) ? reply : []));

/** Gives nothing for a missing value. */
export const readStored = <T>(opFor: OpFor, { decode }: Format<T>): Read<T | undefined> =>
  readOf(opFor, (reply, key) => (reply === null ? undefined : decode(key, reply)));

export const readHash = <T>(keyFor: (keys: Keys) => string, decode: (hash: Map<string, string>, key: string) => T) =>
  readOf(
    (keys) => ['HGETALL', keyFor(keys)],
    (reply, key) => decode(hashOf(reply, key), key),
  );

export const storeTimeUs: Read<number> = (batch) => () => batch.reading.nowUs;

function prepare(batch: Batch, reads: Reads): () => unknown {
  if (!reads) return () => undefined;
  if (typeof reads === 'function') return reads(batch);
  if (Array.isArray(reads)) {
    const parts = reads.map((read) => prepare(batch, read));
    return () => parts.map((decode) => decode());
  }
  const parts = Object.entries(reads).map(([name, read]) => [name, prepare(batch, read)] as const);
  return () => {
    const result: Record<string, unknown> = {};
    for (const [name, decode] of parts) result[name] = decode();
    return result;
  };
}

export const mapRead =
  <const R extends Reads, T>(reads: R, change: (result: Result<R>) => T): Read<T> =>
  (batch) => {
    const decode = prepare(batch, reads);
    return () => change(decode() as Result<R>);
  };

/** The same read for each of the ids. In an object with a prototype, V8 would make a lasting class for each new id. */
export const readEach = <const R extends Reads>(ids: readonly string[], readFor: (id: string) => R) =>
  mapRead(ids.map(readFor), (results) => {
    const byId: Record<string, Result<R>> = Object.create(null);
    for (const [i, id] of ids.entries()) byId[id] = (results as Result<R>[])[i] as Result<R>;
    return byId;
  });

/** For work that must go on without a record that cannot be read. The store reports it, so that it is logged. */
export const ifReadable =
  <T>(read: Read<T>): Read<T | undefined> =>
  (batch) => {
    const decode = read(batch);
    return () => {
      try {
        return decode();
      } catch (error) {
        if (!(error instanceof UnreadableRecord)) throw error;
        batch.store.emit('skipped', error);
      }
    };
  };

/** The reply to HGETALL, as a map. */
function hashOf(reply: unknown, key: string): Map<string, string> {
  if (!Array.isArray(reply)) throw new UnreadableRecord(key, 'it is not a hash');
  const hash = new Map<string, string>();
  for (let i = 0; i < reply.length; i += 2) hash.set(reply[i], reply[i + 1]);
  return hash;
}

function expectationsOf(op: ReadOp, reply: unknown): Expectation[] {
  const [verb, key, digest = ''] = op;
  if (reply instanceof Error) return [];
  if (verb === 'GETOTHER') return [reply === UNCHANGED ? [['SHA1', key], digest] : [['GET', key], String(reply ?? '')]];
  if (verb !== 'HGETALL') return [[op, String(reply ?? '')]];
  const hash = [...hashOf(reply, key)];
  // An empty value compares like a missing field, so such a field is checked for its existence.
  const isSame = ([field, value]: [string, string]): Expectation =>
    value === '' ? [['HEXISTS', key, field], '1'] : [['HGET', key, field], value];
  return [[['HLEN', key], `${hash.length}`], ...hash.map(isSame)];
}

/** Also adds to `expectations` what a commit must check to know that these reads would still give the same. */
export const watched =
  <const R extends Reads>(reads: R, expectations: Expectation[]): Read<Result<R>> =>
  (batch) => {
    const [first, decode, end] = [batch.ops.length, prepare(batch, reads), batch.ops.length];
    return () => {
      for (let i = first; i < end; i++)
        expectations.push(...expectationsOf(batch.ops[i] as ReadOp, batch.reading.values[i]));
      return decode() as Result<R>;
    };
  };

const newBatch = (store: Store): Batch => ({ store, ops: [], reading: { nowUs: 0, values: [] } });

export function opsOf(store: Store, reads: Reads): ReadOp[] {
  const batch = newBatch(store);
  prepare(batch, reads);
  return batch.ops;
}

export async function readFrom<const R extends Reads>(
  store: Store,
  reads: R,
  send: (ops: readonly ReadOp[]) => Reading | Promise<Reading> = (ops) => store.read(ops),
): Promise<Result<R>> {
  const batch = newBatch(store);
  const decode = prepare(batch, reads);
  batch.reading = await send(batch.ops);
  return decode() as Result<R>;
}
