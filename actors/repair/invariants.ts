// What must be true of the store between any two commits, and how to make it so. Records are the truth, and their
// descriptors say which indexes and timers follow from them.
import type { Store } from '../../infra/store/store.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { KINDS } from '../kinds/kinds.ts';
import { addEntry, type IndexEntry, idOfEntry, onlyIn, removeEntry } from '../records/indexes.ts';
import type { AnyKind, Index, RecordId } from '../records/kind.ts';
import { byWriting, type Invariant, type Violation } from './inspection.ts';
import { LINKS } from './links.ts';

const KEYS_PER_STEP = 500;

type WrongEntry = { index: Index<unknown>; entry: IndexEntry; owner: RecordId; record: unknown };

/** Adds or removes an entry, whichever the record asks for. */
function mendEntry(
  { keys }: Store,
  kind: AnyKind,
  { index, entry, owner, record }: WrongEntry,
  fault: string,
): Violation {
  const writeFor = (it: unknown) =>
    (onlyIn([entry], index.entries(it, keys), idOfEntry).length === 0 ? addEntry : removeEntry)(keys, entry);
  // Commits write only the entries that change, so however many come, they never mend a wrong entry.
  async function ifBusy(tx: Transaction) {
    await tx.lock(kind, [owner]);
    tx.writeBookkeeping([writeFor(tx.get(kind, owner.id))]);
  }
  return {
    ...byWriting(`${kind.noun} ${owner.id} ${fault}`, writeFor(record)),
    ifBusy: kind.lockKey === 'none' ? undefined : ifBusy,
  };
}

const ofRecord = (kind: AnyKind, id: string): Invariant =>
  async function* (inspection) {
    const [{ store, timers }, name] = [inspection, `${kind.noun} ${id}`];
    const record = await inspection.read(kind.read({ id }));
    for (const [fault, ...writes] of kind.faults(record, store.keys)) {
      // The next pass looks at the mended record.
      if (writes.length > 0) return yield byWriting(`${name} ${fault}`, ...writes);
      yield { message: `${name} ${fault}` };
    }
    yield* LINKS[kind.name]?.(inspection, record as never) ?? [];

    const wanted = [...new Set(Object.values(kind.indexes))].flatMap((index) =>
      index.entries(record, store.keys).map((entry) => ({ index, entry })),
    );
    const present = await inspection.has(wanted.map(({ entry }) => entry));
    for (const { index, entry } of wanted.filter((_, i) => !present[i]))
      yield mendEntry(store, kind, { index, entry, owner: { id }, record }, index.missing);
    for (const due of kind.timers(record, inspection).map((each) => ({ ...each, subject: id })))
      if (!(await timers.isSet(due))) yield { message: `${name} lacks a timer (${due.timer.kind})`, remedy: due };
  };

const ofEntry = (kind: AnyKind, index: Index<unknown>, entry: IndexEntry, subject: string): Invariant =>
  async function* (inspection) {
    const [{ store }, owner] = [inspection, index.ownerOf(entry[1], subject)];
    const record = await inspection.read(kind.read(owner));
    if (onlyIn([entry], index.entries(record, store.keys), idOfEntry).length > 0 && (await inspection.has([entry]))[0])
      yield mendEntry(store, kind, { index, entry, owner, record }, index.stale ?? `has a stale entry in ${entry[0]}`);
  };

const ofType = (key: string, type: string): Invariant =>
  async function* ({ store: { connection } }) {
    const found = await connection.call(connection.redis.type(key));
    if (found !== type && found !== 'none')
      yield byWriting(`the key ${key} is a ${found}, not a ${type}`, ['DEL', key]);
  };

/** Walks the whole store in small steps, and gives the invariants that apply to what each step finds. */
export async function* invariantsIn({ connection, keys }: Store): AsyncGenerator<Invariant[]> {
  async function* pages(verb: string, ...target: string[]): AsyncGenerator<string[]> {
    const match = verb === 'SCAN' ? ['MATCH', `${keys.rootPattern}*`] : [];
    let cursor = '0';
    do {
      const page = connection.call(connection.redis.call(verb, ...target, cursor, ...match, 'COUNT', KEYS_PER_STEP));
      const [next, found] = (await page) as [string, string[]];
      cursor = next;
      // A sorted set's page alternates between entries and scores.
      yield verb === 'ZSCAN' ? found.filter((_, i) => i % 2 === 0) : found;
    } while (cursor !== '0');
  }

  for await (const page of pages('SCAN')) {
    const found = page.map((key) => ({ ...keys.kindOf(key), key, subject: keys.subjectOf(key) }));
    yield found.flatMap(({ key, type }) => (type ? ofType(key, type) : []));
    yield found.flatMap(({ record, subject }) => (record ? ofRecord(KINDS[record], subject) : []));
    for (const { key, kind, type, indexOf, subject } of found) {
      const index = indexOf && kind && KINDS[indexOf].indexes[kind];
      if (!index || (await connection.call(connection.redis.type(key))) !== type) continue;
      for await (const entries of pages(type === 'set' ? 'SSCAN' : 'ZSCAN', key))
        yield entries.map((entry) => ofEntry(KINDS[indexOf], index, [key, entry], subject));
    }
  }
}
