import assert from 'node:assert';
import type { Tracer } from '@opentelemetry/api';
import { MARK } from '../../infra/event-log.ts';
import type { HeldLock, Locks } from '../../infra/store/locks.ts';
import type { Changes, Expectation, Op, Opened, Read, Reading, Store } from '../../infra/store/store.ts';
import { traced } from '../../infra/telemetry/tracing.ts';
import type { Command } from '../../machines/party/commands.ts';
import { catchUp, decide } from '../../machines/party/decide.ts';
import type { Decision } from '../../machines/party/decision.ts';
import type { PartyEvent } from '../../machines/party/events.ts';
import type { Refusal } from '../../machines/party/refusals.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { exists, type Party, seatOf } from '../../machines/party/schema.ts';
import type { Presence, Session } from '../../machines/player/schema.ts';
import { ifReadable } from '../records/formats.ts';
import { entryOf, type Origin } from '../records/log-entries.ts';
import { type Loaded, Reader, type Wanted } from '../records/reader.ts';
import type { Player } from '../records/records.ts';
import { isAsRead, partyWrites, presenceWrites, unlink } from '../records/writes.ts';
import type { Claim } from './idempotency.ts';

/** Ends a plan early: its Idempotency-Key holds another request's record. */
export class KeyTaken {
  constructor(readonly holder: string) {}
}

/** Ends a plan early: what it has read is out of date. What was found is committed, and the plan runs again. */
export class OutOfDate {}

/** What a full store still takes: whatever frees memory, and what keeps members in their parties. */
const NEEDS_NO_ROOM: ReadonlySet<Command['type']> = new Set([
  ...(['leave', 'kick', 'disband', 'deny', 'reject', 'graceExpired'] as const),
  ...(['disconnect', 'present', 'rename', 'move', 'moveFailed'] as const),
]);

/** One attempt at a command. It holds at most one party's lock, and writes nothing: it collects a commit. */
export class Transaction extends Reader {
  /** The locked party as it was stored, and what has come of it. */
  locked: { readonly before: Party; decision: Decision } | undefined;
  /** Seats in other parties whose deadline has passed. They are cleared before the next attempt. */
  readonly expiredSeats: { id: string; partyId: string }[] = [];
  held: HeldLock | undefined;
  /** The player who typed this command, and will read what came of it in the answer. */
  answeredId: string | undefined;
  /** Whether a command, rather than a deadline, has changed the party or made an event. */
  hasDecided = false;
  readonly #origins = new Map<PartyEvent, Origin>();
  readonly #writes: Op[] = [];
  readonly #lastWrites: Op[] = [];
  readonly #counts: Op[] = [];
  readonly #expects: Expectation[] = [];

  constructor(
    store: Store,
    private readonly locks: Locks,
    private readonly rules: Rules,
    private readonly claim: Claim | undefined,
    private readonly tracer: Tracer | undefined,
  ) {
    super(store);
  }

  /** Locks a party and loads it, along with whatever else is wanted, and applies its passed deadlines. */
  async lock(partyId: string, wanted: Wanted = {}): Promise<Loaded & { party: Party }> {
    assert(!this.held, 'a command locks one party');
    const hold = (held: HeldLock) => {
      this.held = held;
    };
    const take = (ops: readonly Read[]) =>
      this.locks.take(this.store.keys.lock(partyId), hold, (lease) => this.store.open(ops, this.claim?.lease, lease));
    const loaded = await this.load({ ...wanted, parties: [partyId] }, async (ops) =>
      this.#unlessTaken(await traced(this.tracer, 'lock', () => take(ops))),
    );

    const before = this.storedParty(partyId);
    const decision = this.currentParty(partyId, this.rules);
    this.locked = { before, decision };
    // Such a player left after we read them, and then the commit finds them changed; or the party's record was deleted.
    const unseated = this.loadedPlayers.filter(({ id, partyId: linked }) => linked === partyId && !seatOf(before, id));
    this.#writes.push(...unseated.map(({ id }) => unlink(this.store.keys, id)));
    if (unseated.length > 0 && !exists(before)) this.#writes.push(['SREM', this.store.keys.parties, partyId]);
    if (unseated.length > 0 || decision.party.version !== before.version) throw new OutOfDate();
    return { ...loaded, party: decision.party };
  }

  /** Puts a command to the locked party. */
  async decide(command: Command): Promise<Decision | Refusal> {
    assert(this.locked, 'only a locked party decides');
    const decision = decide(this.locked.decision, command);
    if (decision.refusal?.refused === 'already-in-party') await this.#findExpiredSeats();
    if (decision.refusal) return decision.refusal;
    if (!NEEDS_NO_ROOM.has(command.type)) this.#assertRoom();
    const origin = { cause: command.type, answeredId: this.answeredId };
    for (const event of decision.events.slice(this.locked.decision.events.length)) this.#origins.set(event, origin);
    this.hasDecided ||=
      decision.party !== this.locked.decision.party || decision.events !== this.locked.decision.events;
    this.locked.decision = decision;
    return decision;
  }

  /** What the commands so far have brought about, as against the deadlines. */
  get decidedEvents(): [PartyEvent, Origin][] {
    return [...this.#origins];
  }

  setPresence(player: Player, next: Presence | undefined): void {
    if (!player.presence && !player.partyId) this.#assertRoom();
    this.#writes.push(...presenceWrites(this.store.keys, player, next));
  }

  /** For a write that must prevail over those that follow from the party. */
  writeLast(write: Op): void {
    this.#lastWrites.push(write);
  }

  /** For writes that only keep count. They are made if the command is answered, and are no change of the state. */
  count(writes: Op[]): void {
    this.#counts.push(...writes);
  }

  get counts(): readonly Op[] {
    return this.#counts;
  }

  /** Makes the commit depend on one more thing. The players that were loaded always count. */
  expect(expectation: Expectation): void {
    this.#expects.push(expectation);
  }

  get loadedPlayers(): Player[] {
    return [...this.players.values()].map((player) => player());
  }

  /** What to commit, but for the locks and the stored answer. */
  changes(rememberMs: number): Required<Omit<Changes, 'fences'>> {
    const { keys } = this.store;
    const { before, decision } = this.locked ?? {};
    const writes =
      before && decision ? [...this.#writes, ...partyWrites(keys, before, decision.party, rememberMs)] : this.#writes;
    const entries =
      decision?.events.map((event) =>
        entryOf(event, decision.now, this.#origins.get(event), (id) => this.#sessionOf(id, event)),
      ) ?? [];
    return {
      expects: [...this.#expects, ...this.loadedPlayers.flatMap((player) => isAsRead(keys, player))],
      writes: [...writes, ...this.#lastWrites],
      // If a store loses a login, replicas can tell only because it loses this entry too.
      entries: entries.length === 0 && this.#writes.length > 0 ? [MARK] : entries,
    };
  }

  protected override async read(ops: readonly Read[]): Promise<Reading> {
    return this.#unlessTaken(await this.store.open(ops, this.claim?.lease));
  }

  #sessionOf(playerId: string, { party }: PartyEvent): Session | undefined {
    const seat = seatOf(party, playerId) ?? (this.locked && seatOf(this.locked.before, playerId));
    return seat ? seat.session : this.players.get(playerId)?.().presence;
  }

  /** Deadlines are exact: a seat that has ended stands in nobody's way, though its timer has not run yet. */
  async #findExpiredSeats(): Promise<void> {
    const elsewhere = this.loadedPlayers.flatMap(({ id, partyId }) =>
      partyId && partyId !== this.locked?.before.id ? [{ id, partyId }] : [],
    );
    const reader = new Reader(this.store);
    if (elsewhere.length > 0) await reader.load({ parties: elsewhere.map(({ partyId }) => partyId) });
    const hasEnded = ({ id, partyId }: { id: string; partyId: string }) =>
      ifReadable(() => !seatOf(catchUp(reader.storedParty(partyId), this.rules, reader.now).party, id));
    this.expiredSeats.push(...elsewhere.filter(hasEnded));
    if (this.expiredSeats.length > 0) throw new OutOfDate();
  }

  #assertRoom(): void {
    const { headroom } = this.store.connection;
    if (headroom.isFull) throw headroom.outage();
  }

  #unlessTaken(opened: Opened): Reading {
    if (opened.status === 'taken') throw new KeyTaken(opened.holder);
    assert(opened.status === 'ok', 'only a lock can be busy');
    return opened;
  }
}
