// The reads and locks of one attempt at a command, made in as few round trips to the store as possible.

import assert from 'node:assert';
import type { Tracer } from '@opentelemetry/api';
import type { HeldLock, Locks } from '../../infra/store/locks.ts';
import type { ReadOp } from '../../infra/store/ops.ts';
import type { Lease, Opened, Reading, Store } from '../../infra/store/store.ts';
import { traced } from '../../infra/telemetry/tracing.ts';
import { merged } from '../../machines/immutable.ts';
import { type Claim, KeyTaken } from './idempotency.ts';

export interface RoundTripParts {
  readonly store: Store;
  /** Absent in a rehearsal, which takes no lock and is never committed. */
  readonly locks: Locks | undefined;
  readonly claim: Claim | undefined;
  readonly tracer: Tracer | undefined;
}

/** Enough for another command to finish. */
const BRIEF_WAIT_MS = 50;

export const leasesOf = (locks: readonly HeldLock[]) => locks.map(({ lease }) => lease);

const idOf = (op: ReadOp) => op.join('\0');

/**
 * A plan may declare reads and one lock ahead of time. They go along with its next round trip, and the plan's later
 * request for them then needs no round trip of its own. A wrong guess changes no result: a declared lock is never waited
 * for, and a reply that is older than the latest lock is never used.
 */
export class RoundTrips {
  /** The locks that the plan has asked for. */
  readonly held: HeldLock[] = [];
  /** The store's time at the latest read. */
  nowUs = 0;
  #mostLockWaitMs: number | undefined;
  #declared: ReadOp[] = [];
  #declaredLock: string | undefined;
  #earlyReplies: Map<string, unknown> | undefined;
  /** A declared lock that is ours, and that the plan has not asked for yet. */
  #earlyLock: HeldLock | undefined;
  #sharers = 0;
  #shared: { ops: ReadOp[]; reading: Promise<Reading> } | undefined;

  constructor(private readonly parts: RoundTripParts) {}

  /** For a plan that serves many parties or players at once, so that one busy lock does not hold them all up. */
  waitBrieflyForLocks(): void {
    this.#mostLockWaitMs = BRIEF_WAIT_MS;
  }

  declare(ops: readonly ReadOp[], lockKey = this.#declaredLock): void {
    this.#declared.push(...ops);
    this.#declaredLock = lockKey;
  }

  read(ops: readonly ReadOp[]): Reading | Promise<Reading> {
    return this.#fromEarlyReplies(ops) ?? (this.#sharers > 0 ? this.#share(ops) : this.#read(ops));
  }

  /** Takes the locks, and makes the reads under them. If any lock is busy, it waits for each in the given order. */
  async lock(keys: readonly string[], ops: readonly ReadOp[]): Promise<Reading> {
    if (keys.length > 1) {
      const reading = await traced(this.parts.tracer, 'lock', () => this.#lockAllIfFree(keys, ops));
      if (reading) return reading;
    }
    for (const key of keys.slice(0, -1)) await this.#lockOne(key, []);
    return this.#lockOne(keys.at(-1) as string, ops);
  }

  /** Runs parts of a plan side by side, so that their reads share round trips. The parts must take no lock. */
  async together<T>(parts: readonly (() => Promise<T>)[]): Promise<T[]> {
    this.#sharers++;
    const running = parts.map((part) => part());
    // No part may go on changing the transaction after another has failed.
    await Promise.allSettled(running);
    this.#sharers--;
    return Promise.all(running);
  }

  giveUpEarlyLock(): void {
    if (!this.#earlyLock) return;
    this.parts.store.release([this.#earlyLock.lease]);
    this.#earlyLock.passOn();
    this.#earlyLock = undefined;
  }

  /** Lets this replica's next commands go ahead. A commit has released the held locks, if there was one. */
  end(isCommitted: boolean): void {
    this.giveUpEarlyLock();
    if (!isCommitted && this.held.length > 0) this.parts.store.release(leasesOf(this.held));
    for (const { passOn } of this.held) passOn();
  }

  async #lockAllIfFree(keys: readonly string[], ops: readonly ReadOp[]): Promise<Reading | undefined> {
    const turns = await this.parts.locks?.turnsIfFree(keys);
    if (!turns) return undefined;
    this.#dropEarlyWork();
    // Before the call, which may take the locks and then time out.
    this.held.push(...turns);
    const opened = await this.#open(ops, leasesOf(turns));
    if (opened.status === 'ok') return opened;
    for (const { passOn } of this.held.splice(-turns.length)) passOn();
    return undefined;
  }

  async #lockOne(key: string, ops: readonly ReadOp[]): Promise<Reading> {
    const { locks, tracer } = this.parts;
    if (this.#earlyLock?.lease.key === key) {
      this.held.push(this.#earlyLock);
      this.#earlyLock = undefined;
      return this.read(ops);
    }
    this.#dropEarlyWork();
    if (!locks) return this.#read(ops);
    const open = (lease: Lease) => this.#open(ops, [lease]);
    return traced(tracer, 'lock', () =>
      locks.take(key, (held) => this.held.push(held), open, this.#mostLockWaitMs),
    ) as Promise<Reading>;
  }

  /** Before a new lock. Waiting for one lock while we hold another out of order could deadlock. */
  #dropEarlyWork(): void {
    this.giveUpEarlyLock();
    [this.#earlyReplies, this.#declaredLock] = [undefined, undefined];
  }

  #fromEarlyReplies(ops: readonly ReadOp[]): Reading | undefined {
    if (this.nowUs === 0) return undefined;
    const values: unknown[] = [];
    for (const op of ops) {
      const reply = this.#earlyReplies?.get(idOf(op));
      if (reply === undefined) return undefined;
      values.push(reply);
    }
    return { nowUs: this.nowUs, values };
  }

  async #share(ops: readonly ReadOp[]): Promise<Reading> {
    const all: ReadOp[] = [];
    // Node runs the next tick once every part has got as far as it can without the store.
    this.#shared ??= {
      ops: all,
      reading: new Promise((resolve) => process.nextTick(resolve)).then(() => {
        this.#shared = undefined;
        return this.#read(all);
      }),
    };
    const first = this.#shared.ops.push(...ops) - ops.length;
    const { nowUs, values } = await this.#shared.reading;
    return { nowUs, values: values.slice(first, first + ops.length) };
  }

  async #read(ops: readonly ReadOp[]): Promise<Reading> {
    const key = this.held.length === 0 && !this.#earlyLock ? this.#declaredLock : undefined;
    const early = key === undefined ? undefined : (await this.parts.locks?.turnsIfFree([key]))?.[0];
    this.#declaredLock = undefined;
    if (early) [this.#earlyLock, this.#earlyReplies] = [early, undefined];
    const opened = await this.#open(ops, early && [merged(early.lease, { isOptional: true })]);
    assert(opened.status === 'ok', 'only a lock that is needed can be busy');
    if (early && opened.isLockBusy) this.giveUpEarlyLock();
    return opened;
  }

  async #open(ops: readonly ReadOp[], locks?: readonly Lease[]): Promise<Opened> {
    const { store, claim } = this.parts;
    const declared = this.#declared;
    const opened = await store.open(declared.length > 0 ? [...ops, ...declared] : ops, claim?.lease, locks);
    if (opened.status === 'taken') throw new KeyTaken(opened.holder);
    if (opened.status === 'busy') return opened;
    this.nowUs = opened.nowUs;
    if (declared.length === 0) return opened;
    this.#declared = [];
    this.#earlyReplies ??= new Map();
    for (const [i, op] of declared.entries()) this.#earlyReplies.set(idOf(op), opened.values[ops.length + i]);
    return opened;
  }
}
