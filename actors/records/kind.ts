// What a kind of record must say about itself. Locking, the commit, timers and repair all follow from this.
import type { IndexesOf, Keys, RecordName } from '../../infra/store/keys.ts';
import type { Expectation, Op } from '../../infra/store/ops.ts';
import type { Store } from '../../infra/store/store.ts';
import type { DueTimer } from '../../infra/timer-kinds.ts';
import type { Rules } from '../../machines/party/rules.ts';
import type { IndexEntry } from './indexes.ts';
import type { Read } from './reads.ts';

export interface RecordId {
  readonly id: string;
  /** For a record that can be read in part: which parts. All, if absent. */
  readonly parts?: readonly string[];
}

export interface Moment {
  readonly now: number;
  readonly rules: Rules;
  readonly store: Store;
}

/** One record in a commit. `before` is as it was stored, and is the same object as `after` if nothing has changed. */
export interface Change<T, Event = never> {
  readonly id: string;
  readonly before: T;
  readonly after: T;
  readonly events: readonly Event[];
  /** The store's time when the record was read. */
  readonly now: number;
}

export interface CommitContext {
  readonly store: Store;
  readonly rules: Rules & { readonly idempotencyTtlMs: number };
  /** The player who typed the command, and reads what came of it in the answer rather than on their proxy's stream. */
  readonly answeredId: string | undefined;
  /** Gives other records as they are stored, or as this commit leaves them, without making the commit depend on them. */
  peek<T>(
    kind: Pick<RecordKind<RecordName, T>, 'name' | 'read'>,
    ids: readonly string[],
    when?: 'before' | 'after',
  ): Promise<Map<string, T>>;
}

/** A flat list of fields and values. */
export type LogEntry = readonly string[];

export interface Index<T> {
  entries(record: T, keys: Keys): IndexEntry[];
  /** The record that an entry follows from. `subject` is that of the index's key. */
  ownerOf(entry: string, subject: string): RecordId;
  /** A quick test that spares computing the entries twice. */
  isSame?(before: T, after: T): boolean;
  /** How a check words a missing entry and a stale entry, after the record's name. */
  readonly missing: string;
  readonly stale?: string;
}

export interface RecordKind<Name extends RecordName, T, Event = never> {
  readonly name: Name;
  /** What operators read. */
  readonly noun: string;
  /** Locks are taken in rising order, and then by id, so that no two commands wait for each other. */
  readonly order: number;
  /** A record without a lock is loaded once in a transaction, and `isAsRead` must guard it. */
  readonly lockKey: ((keys: Keys, id: string) => string) | 'none';
  /** The record as it is stored, in today's format. */
  read(record: RecordId): Read<T>;
  /** Applies the deadlines that have passed. Gives the same object if none has. */
  catchUp(stored: T, moment: Moment): { record: T; events: readonly Event[] };
  timers(record: T, moment: Moment): DueTimer[];
  /** One for each index key that infra/store/keys.ts lists for this kind. Several keys may share one. */
  readonly indexes: Record<IndexesOf<Name>, Index<T>>;
  /** `links` run after the `writes` of all records of this kind, one of which may remove an earlier link. */
  writes(change: Change<T, Event>, context: CommitContext): { writes: Op[]; links?: Op[] };
  /** What the commit checks first. */
  isAsRead(change: Change<T, Event>, store: Store): Expectation[];
  /** Whether a full store must refuse this change. */
  grows(change: Change<T, Event>): boolean;
  /** For the event log. */
  entries(changes: readonly Change<T, Event>[], context: CommitContext): Promise<LogEntry[]> | LogEntry[];
  /** The game servers whose streams must read something again, each with the id of that something. */
  serversToTell(change: Change<T, Event>): (readonly [server: string, id: string])[];
  /** What is wrong with the record in itself, after its name, and the writes that mend it, if there are any. */
  faults(record: T, keys: Keys): Iterable<readonly [message: string, ...writes: Op[]]>;
}

// biome-ignore lint/suspicious/noExplicitAny: code that serves all kinds only hands a kind's values back to that kind.
export type AnyKind = Omit<RecordKind<RecordName, any, any>, 'indexes'> & { indexes: Record<string, Index<any>> };

export const IN_LIST_OF_ALL = { missing: 'is not listed', stale: 'is listed, and does not exist' };

/** For a kind without deadlines. */
export const asStored = <T>(record: T) => ({ record, events: [] });

export const none = () => [];
