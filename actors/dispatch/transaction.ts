import assert from 'node:assert';
import type { RecordName } from '../../infra/store/keys.ts';
import { lockTimeout } from '../../infra/store/locks.ts';
import type { Expectation, Op } from '../../infra/store/ops.ts';
import type { Store } from '../../infra/store/store.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import type { AnyKind, Change, CommitContext, RecordId, RecordKind } from '../records/kind.ts';
import { ifReadable, mapRead, opsOf, type Read, type Reads, type Result, readFrom, watched } from '../records/reads.ts';
import type { PartyHints } from './party-hints.ts';
import { type RoundTripParts, RoundTrips } from './round-trips.ts';
import type { SeatClaims } from './seat-claims.ts';

type Kind<T, Event = never> = Omit<RecordKind<RecordName, T, Event>, 'indexes'> & Pick<AnyKind, 'indexes'>;

/** Reads, decides and gives the answer. A plan may run several times, so it must act only through `tx`. */
export type Plan<Answer> = (tx: Transaction) => Promise<Answer>;

export interface TransactionParts extends Omit<CommitContext, 'peek'>, RoundTripParts {
  readonly seatClaims: SeatClaims;
  readonly hints: PartyHints;
  /** An earlier attempt at this command has found its reads out of date. */
  readonly isRetry: boolean;
}

interface Loaded {
  change: Change<unknown, unknown>;
  /** Whether this transaction may change the record: it holds the lock, or the kind has none. */
  readonly isOurs: boolean;
}

interface Step {
  readonly undo?: () => void;
  readonly writes?: readonly Op[];
  readonly isBookkeeping?: boolean;
  readonly needsRoom?: boolean;
}

const ADDS_DATA = /SET|ADD|PUSH|APPEND/;

/** One attempt at a command. It locks what it changes, and writes nothing: it only collects a commit. */
export class Transaction implements CommitContext {
  readonly store: Store;
  readonly rules: CommitContext['rules'];
  readonly answeredId: string | undefined;
  readonly isRetry: boolean;
  readonly hints: PartyHints;
  readonly expectations: Expectation[] = [];
  /** What the plan has changed and written so far, as against the deadlines. */
  readonly steps: Step[] = [];
  readonly trips: RoundTrips;
  readonly #records = new Map<AnyKind, Map<string, Loaded>>();
  readonly #atEnd: (() => void)[] = [];
  #lastLock = { order: 0, id: '' };

  constructor(private readonly parts: TransactionParts) {
    ({ store: this.store, rules: this.rules, answeredId: this.answeredId, isRetry: this.isRetry } = parts);
    this.hints = parts.hints;
    this.trips = new RoundTrips(parts);
  }

  /** The store's time at the latest read. */
  get nowUs(): number {
    return this.trips.nowUs;
  }

  get now(): number {
    return Math.floor(this.nowUs / 1000);
  }

  /** One round trip, unless the time is known and everything has been read ahead. */
  read<const R extends Reads>(reads: R): Promise<Result<R>> {
    return readFrom(this.store, reads, (ops) => this.trips.read(ops));
  }

  /** Has the next round trip make these reads too, since the plan will probably ask for them. */
  readAhead(reads: Reads): void {
    this.trips.declare(opsOf(this.store, reads));
  }

  /** Has the next round trip lock and read a record that the plan will probably lock first, if its lock is free. */
  lockAhead({ lockKey, read }: AnyKind, id: string, extraReads?: Reads): void {
    assert(lockKey !== 'none');
    this.trips.declare(opsOf(this.store, [read({ id }), extraReads]), lockKey(this.store.keys, id));
  }

  /** Does `work` for all items side by side, so that their reads share round trips. `work` must take no lock. */
  together<Item, T>(items: readonly Item[], work: (item: Item) => Promise<T>): Promise<T[]> {
    return this.trips.together(items.map((item) => () => work(item)));
  }

  /** Reads a record and applies its passed deadlines. A record that this transaction may change is read once. */
  record<T, Event>(kind: Kind<T, Event>, id: string, parts?: RecordId['parts']): Read<T> {
    return (batch) =>
      this.isOurs(kind, id) ? () => this.get(kind, id) : this.#load(kind, { id, parts }, false)(batch);
  }

  /** The same reads, but the commit fails, and the plan runs again, if they would no longer give the same. */
  watch<const R extends Reads>(reads: R): Read<Result<R>> {
    return watched(reads, this.expectations);
  }

  /** Locks and loads records, and makes `extraReads` under those locks. Name all records of a kind in one call. */
  async lock<T, Event, const R extends Reads>(
    kind: Kind<T, Event>,
    records: readonly (string | RecordId)[],
    extraReads?: R,
  ): Promise<Result<R>> {
    const { lockKey, order } = kind;
    assert(lockKey !== 'none', `a ${kind.noun} has no lock`);
    const named = records.map((each) => (typeof each === 'string' ? { id: each } : each));
    const wanted = named.filter(({ id }) => !this.isOurs(kind, id)).sort((a, b) => (a.id < b.id ? -1 : 1));
    if (wanted.length === 0) return (await this.read(extraReads)) as Result<R>;
    for (const { id } of wanted) {
      const last = this.#lastLock;
      assert(order > last.order || (order === last.order && id > last.id), `${kind.noun} ${id} is locked out of order`);
      this.#lastLock = { order, id };
    }
    const keys = wanted.map(({ id }) => lockKey(this.store.keys, id));
    const reads = [wanted.map((record) => this.#load(kind, record, true)), extraReads] as const;
    const [, extra]: unknown[] = await readFrom(this.store, reads, (ops) => this.trips.lock(keys, ops));
    for (const { id, parts } of wanted) {
      // A deadline may change parts of the record that were not asked for.
      const { before, after } = this.changeOf(kind, id);
      if (parts && before !== after) await this.loadAllParts(kind, id);
    }
    return extra as Result<R>;
  }

  /** For a locked record that the plan has not changed yet. */
  async loadAllParts<T, Event>(kind: Kind<T, Event>, id: string): Promise<void> {
    await this.read(this.#load(kind, { id }, true));
  }

  isOurs(kind: AnyKind, id: string): boolean {
    return this.#records.get(kind)?.get(id)?.isOurs === true;
  }

  changeOf<T, Event>(kind: Kind<T, Event>, id: string): Change<T, Event> {
    const loaded = this.#records.get(kind)?.get(id);
    assert(loaded, `${kind.noun} ${id} was not loaded`);
    return loaded.change as Change<T, Event>;
  }

  get<T, Event>(kind: Kind<T, Event>, id: string): T {
    return this.changeOf(kind, id).after;
  }

  set<T, Event>(kind: Kind<T, Event>, id: string, after: T, events: readonly Event[] = []): void {
    const loaded = this.#records.get(kind)?.get(id);
    assert(loaded?.isOurs, `${kind.noun} ${id} was not locked`);
    const { change } = loaded;
    if (after === change.after && events.length === 0) return;
    loaded.change = { ...change, after, events: [...change.events, ...events] };
    this.steps.push({ undo: () => Object.assign(loaded, { change }) });
  }

  /** For a plan that has decided nothing by this record, and wants to read it again. */
  forget(kind: AnyKind, id: string): void {
    this.#records.get(kind)?.delete(id);
  }

  /** For keys that hold no record. A full store refuses writes that add data, unless `evenIfFull` is set. */
  write(writes: readonly Op[], { evenIfFull = false } = {}): void {
    this.steps.push({ writes, needsRoom: !evenIfFull && writes.some(([verb]) => ADDS_DATA.test(verb)) });
  }

  /** For counters and the like. They need no room, and do not make the command's answer worth storing. */
  writeBookkeeping(writes: readonly Op[]): void {
    this.steps.push({ writes, isBookkeeping: true });
  }

  /** Runs a plan, or a part of one. If the result is a refusal, all that it has changed or written is discarded. */
  async attempt<Answer>(plan: Plan<Answer>): Promise<Answer> {
    const stepsBefore = this.steps.length;
    const answer = await plan(this);
    if (isRefusal(answer)) this.discardFrom(stepsBefore);
    return answer;
  }

  discardFrom(step: number): void {
    for (const { undo } of this.steps.splice(step).reverse()) undo?.();
  }

  /** The records of a kind that this transaction may change, whether or not it has. */
  changesOf<T, Event>(kind: Kind<T, Event>): Change<T, Event>[] {
    const changes: Change<T, Event>[] = [];
    for (const { change, isOurs } of this.#records.get(kind)?.values() ?? [])
      if (isOurs) changes.push(change as Change<T, Event>);
    return changes;
  }

  /** In the order of their locks. */
  get kinds(): AnyKind[] {
    return [...this.#records.keys()].sort((a, b) => a.order - b.order);
  }

  async peek<T>(
    kind: Pick<Kind<T>, 'name' | 'read'>,
    ids: readonly string[],
    when: 'before' | 'after' = 'before',
  ): Promise<Map<string, T>> {
    const found = new Map<string, T>();
    for (const [id, { change }] of this.#records.get(kind as AnyKind) ?? []) found.set(id, change[when] as T);
    const load = (id: string) => ifReadable(mapRead(kind.read({ id }), (record) => found.set(id, record)));
    await this.read(ids.filter((id) => !found.has(id)).map(load));
    return found;
  }

  /** Counts this attempt among the replica's running placements for a game, until the attempt ends. */
  startPlacing(game: string) {
    const placing = this.parts.seatClaims.start(game);
    this.#atEnd.push(placing.end);
    return placing;
  }

  /** Abort if the client has disconnected: its retry may already have been refused. */
  assertClientWaits(): void {
    if (this.parts.claim?.isAbandoned?.()) throw lockTimeout('The client has stopped waiting.');
  }

  end(isCommitted: boolean): void {
    this.trips.end(isCommitted);
    for (const end of this.#atEnd) end();
  }

  #load<T, Event>(kind: Kind<T, Event>, record: RecordId, isLocked: boolean): Read<T> {
    return mapRead(kind.read(record), (before) => {
      const { id } = record;
      const { record: after, events } = kind.catchUp(before as T, this);
      // A rehearsal cannot commit passed deadlines before its plan goes on, so it takes them for committed.
      const change = { id, before: this.parts.locks ? before : after, after, events, now: this.now };
      const loaded = { change, isOurs: isLocked || kind.lockKey === 'none' };
      this.#records.set(kind, (this.#records.get(kind) ?? new Map()).set(id, loaded));
      return after;
    });
  }
}
