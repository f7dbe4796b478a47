import type { Expectation, Op } from '../../infra/store/ops.ts';
import type { Store } from '../../infra/store/store.ts';
import type { SubjectTimer } from '../../infra/timer-kinds.ts';
import type { Timers } from '../../infra/timers.ts';
import type { Rules } from '../../machines/party/rules.ts';
import type { Plan } from '../dispatch/transaction.ts';
import { hasEntry, type IndexEntry } from '../records/indexes.ts';
import type { Moment } from '../records/kind.ts';
import { type Reads, readFrom, readOf, watched } from '../records/reads.ts';

export interface Violation {
  readonly message: string;
  /** Absent where a record itself is at fault, which only an operator can put right. */
  readonly remedy?: { readonly writes: Op[] } | { readonly plan: Plan<unknown> } | SubjectTimer;
  /** Looks again under a lock and mends what it finds, for a record that changes during every inspection. */
  readonly ifBusy?: Plan<unknown>;
}

export type Invariant = (inspection: Inspection) => AsyncGenerator<Violation>;

export const byWriting = (message: string, ...writes: Op[]): Violation => ({ message, remedy: { writes } });

/** Thrown to end an inspection early: an index that it needs has the wrong type, and must be deleted first. */
export class WrongType {}

function isPresent(reply: unknown): boolean {
  if (reply instanceof Error) throw new WrongType();
  return reply === 1;
}

/** The reads behind one check. Commands go on meanwhile, so the check counts only if `reads` are still unchanged. */
export class Inspection implements Moment {
  readonly reads: Expectation[] = [];

  constructor(
    readonly store: Store,
    readonly timers: Timers,
    readonly rules: Rules,
  ) {}

  get now(): number {
    return this.store.roughNow;
  }

  read<const R extends Reads>(reads: R) {
    return readFrom(this.store, watched(reads, this.reads));
  }

  /** Says for each of the entries whether its index has it. */
  has(entries: readonly IndexEntry[]): Promise<boolean[]> {
    return this.read(entries.map((entry) => readOf((keys) => hasEntry(keys, entry), isPresent)));
  }
}
