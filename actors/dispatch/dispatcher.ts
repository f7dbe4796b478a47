import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Span, Tracer } from '@opentelemetry/api';
import { Locks, lockTimeout } from '../../infra/store/locks.ts';
import type { Expectation, Op } from '../../infra/store/ops.ts';
import type { Store } from '../../infra/store/store.ts';
import { traced } from '../../infra/telemetry/tracing.ts';
import type { Timers } from '../../infra/timers.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { updateTickets } from '../queue/follow-owners.ts';
import type { AnyKind } from '../records/kind.ts';
import { commitOf } from './commit.ts';
import { Claim, type IdempotentRequest, type KeyRefusal, KeyTaken } from './idempotency.ts';
import { PartyHints } from './party-hints.ts';
import { Restart } from './restart.ts';
import { leasesOf } from './round-trips.ts';
import { SeatClaims } from './seat-claims.ts';
import { type Plan, Transaction } from './transaction.ts';

export interface DispatchSettings extends Rules {
  readonly lockTtlMs: number;
  readonly lockWaitMs: number;
  readonly idempotencyTtlMs: number;
  readonly idempotencyLockMs: number;
}

const MAX_ATTEMPTS = 10;
const ATTEMPTS_WITHOUT_PAUSE = 3;
/** Long enough for another replica to get a lock that it is waiting for. */
const PAUSE_MS = 25;
const NO_TIMERS = { expects: [] as Expectation[], writes: [] as Op[] };

/**
 * The one way by which records are read and changed: lock, load, decide, update tickets, set timers, commit.
 *
 * A command's records, events and stored answer are written together or not at all, and only if it still holds its
 * locks and its Idempotency-Key, and the players that it read are unchanged.
 */
export class Dispatcher extends EventEmitter<{ committed: [tx: Transaction]; idle: [] }> {
  readonly locks: Locks;
  readonly hints = new PartyHints();
  readonly #seatClaims = new SeatClaims();
  #running = 0;

  constructor(
    readonly store: Store,
    private readonly timers: Timers,
    readonly rules: DispatchSettings,
    private readonly tracer?: Tracer,
  ) {
    super();
    this.locks = new Locks(rules.lockTtlMs, rules.lockWaitMs);
  }

  run<Answer>(plan: Plan<Answer>): Promise<Answer>;
  /** With a `request`, the commit stores the answer of a command that changed something, for its retries. */
  run<Answer>(plan: Plan<Answer>, request?: IdempotentRequest, answeredId?: string): Promise<Answer | KeyRefusal>;
  async run<Answer>(plan: Plan<Answer>, request?: IdempotentRequest, answeredId?: string) {
    const { store, locks, hints, rules, tracer } = this;
    const claim = request && new Claim(store.keys, request, rules.idempotencyLockMs);
    this.#running++;
    try {
      for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
        const [seatClaims, isRetry] = [this.#seatClaims, attempt > 1];
        const tx = new Transaction({ store, locks, hints, seatClaims, rules, tracer, claim, answeredId, isRetry });
        const answer = await this.#attempt(tx, plan, claim);
        if (!(answer instanceof Restart)) return answer;
        // Only now that our own locks are released: two commands might otherwise wait for each other.
        await Promise.all(answer.also.catchUp?.map(([kind, id]) => this.catchUp(kind, id)) ?? []);
        // A ticket's job that waits for our lock would otherwise be running at each of our commits, and fail them all.
        if (attempt >= ATTEMPTS_WITHOUT_PAUSE) await sleep(PAUSE_MS);
      }
      throw lockTimeout('The players involved kept changing.');
    } catch (error) {
      if (claim && error instanceof KeyTaken) return claim.answerTo<Answer>(error.holder);
      if (claim) store.release([claim.lease]);
      throw error;
    } finally {
      if (--this.#running === 0) this.emit('idle');
    }
  }

  /** What a plan would answer now. It takes no lock and writes nothing, so it cannot get in a player's way. */
  async rehearse<Answer>(plan: Plan<Answer>): Promise<Answer> {
    const { store, hints, rules, tracer } = this;
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const parts = { store, hints, rules, tracer, locks: undefined, claim: undefined, answeredId: undefined };
      try {
        return await plan(new Transaction({ ...parts, seatClaims: new SeatClaims(), isRetry: attempt > 1 }));
      } catch (error) {
        if (!(error instanceof Restart)) throw error;
      }
    }
    throw lockTimeout('The players involved kept changing.');
  }

  /** Commits a record's passed deadlines, which is all that a timer does. Gives the record's remaining timers. */
  catchUp(kind: AnyKind, id: string) {
    return this.run(async (tx) => {
      await tx.lock(kind, [id]);
      return { timers: kind.timers(tx.get(kind, id), tx), now: tx.now };
    });
  }

  async idle(): Promise<void> {
    if (this.#running > 0) await once(this, 'idle');
  }

  async #attempt<Answer>(tx: Transaction, plan: Plan<Answer>, claim: Claim | undefined): Promise<Answer | Restart> {
    let isCommitted = false;
    try {
      const answer = await tx.attempt(plan).catch((error) => {
        if (!(error instanceof Restart)) throw error;
        tx.discardFrom(0);
        if (error.also.writes) tx.writeBookkeeping(error.also.writes);
        return error;
      });
      tx.trips.giveUpEarlyLock();
      const isOnlyARead = !claim && tx.trips.held.length + tx.steps.length === 0;
      if (!isOnlyARead) await updateTickets(tx);
      isCommitted =
        isOnlyARead || (await traced(this.tracer, 'commit', (span) => this.#commit(tx, claim, answer, span)));
      return isCommitted || answer instanceof Restart ? answer : new Restart();
    } finally {
      tx.end(isCommitted);
    }
  }

  async #commit(tx: Transaction, claim: Claim | undefined, answer: unknown, span?: Span): Promise<boolean> {
    const { expects, writes, entries, newTimers, endedTimers } = await commitOf(tx);
    const locks = leasesOf(tx.trips.held);
    const releases = locks.map(({ key }): Op => ['DEL', key]);
    if (claim && !(answer instanceof Restart)) {
      // A command that changed nothing can safely run again, so its answer takes no room in the store.
      const hasChanged = tx.steps.some(({ isBookkeeping }) => !isBookkeeping);
      releases.push(hasChanged ? claim.keep(answer, this.rules.idempotencyTtlMs) : ['DEL', claim.lease.key]);
    }
    if (span) describe(span, tx);

    // Schedule before committing: a crash in between leaves a spare job, never an invite without a timer.
    const timers = newTimers.length > 0 ? await this.timers.setAll(newTimers, tx.now, tx.isRetry) : NO_TIMERS;
    tx.assertClientWaits();
    const { status } = await this.store.commit({
      fences: claim ? [...locks, claim.lease] : locks,
      expects: expects.concat(timers.expects),
      writes: timers.writes.concat(writes, releases),
      entries,
    });
    if (status === 'fenced') throw lockTimeout('The command outlasted its lock, and changed nothing.');
    if (status !== 'committed') return false;

    // Removing a job costs less than letting it run, even for a short timer.
    for (const due of endedTimers) this.timers.cancel(due, tx.now);
    this.emit('committed', tx);
    return true;
  }
}

/** Only locked records, since a player's id does not belong in a trace. */
function describe(span: Span, tx: Transaction): void {
  const kind = tx.kinds.find((each) => each.lockKey !== 'none' && tx.changesOf(each).length > 0);
  if (!kind) return;
  const changes = tx.changesOf(kind);
  const facts = changes.flatMap(({ events }) => events.map(({ type }) => type));
  span.setAttributes({ [`quelea.${kind.name}.id`]: changes[0]?.id, 'quelea.facts': facts });
}
