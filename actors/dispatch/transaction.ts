import assert from 'node:assert';
import type { Tracer } from '@opentelemetry/api';
import { MARK } from '../../infra/event-log.ts';
import { type HeldLock, type Locks, lockTimeout } from '../../infra/store/locks.ts';
import type { Changes, Expectation, Op, Opened, Read, Reading, Store } from '../../infra/store/store.ts';
import { traced } from '../../infra/telemetry/tracing.ts';
import { foldServer } from '../../machines/game-server/schema.ts';
import type { Command } from '../../machines/party/commands.ts';
import { decide } from '../../machines/party/decide.ts';
import type { Decision } from '../../machines/party/decision.ts';
import type { PartyEvent } from '../../machines/party/events.ts';
import type { Refusal } from '../../machines/party/refusals.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { exists, findMember, type Party } from '../../machines/party/schema.ts';
import type { PlayerEvent } from '../../machines/player/events.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { ifReadable } from '../records/formats.ts';
import { keepLastName } from '../records/last-names.ts';
import { entriesOf, type Origin, playerEntry } from '../records/log-entries.ts';
import { partyIsAsRead } from '../records/party-records.ts';
import { type Loaded, Reader, type Wanted } from '../records/reader.ts';
import type { Player } from '../records/records.ts';
import { HOLDS, serverChanges, serversToTell } from '../records/server-index.ts';
import { isAsRead, partyWrites, presenceWrites, unlink } from '../records/writes.ts';
import type { Claim } from './idempotency.ts';
import { LockedServers } from './locked-servers.ts';
import { KeyTaken, OutOfDate } from './restarts.ts';

/** What a full store still takes: whatever frees memory, and what keeps members in their parties. */
const NEEDS_NO_ROOM: ReadonlySet<Command['type']> = new Set([
  ...(['leave', 'kick', 'kickAway', 'disband', 'deny', 'reject', 'revoke', 'graceExpired'] as const),
  ...(['disconnect', 'present', 'rename', 'hide', 'move', 'moveFailed', 'matchEnded'] as const),
  ...(['staffDisband', 'staffRemove'] as const),
]);

export interface LockedParty {
  /** As it was stored. */
  readonly before: Party;
  /** With its passed deadlines applied. */
  readonly caughtUp: Decision;
  decision: Decision;
}

export interface TransactionParts {
  readonly locks: Locks;
  readonly rules: Rules;
  readonly claim: Claim | undefined;
  readonly tracer: Tracer | undefined;
}

/** One attempt at a command. It locks what it changes, and writes nothing: it collects a commit. */
export class Transaction extends Reader {
  readonly locked = new Map<string, LockedParty>();
  readonly servers = new LockedServers(this);
  readonly held: HeldLock[] = [];
  readonly rules: Rules;
  /** The player who typed this command, and will read what came of it in the answer. */
  answeredId: string | undefined;
  /** Whether the plan, rather than a deadline, has changed anything or made an event. */
  hasDecided = false;
  readonly #origins = new Map<PartyEvent, Origin>();
  readonly #turns: (() => void)[] = [];
  /** Links that turned out to lead to no seat. */
  readonly #unlinks: Op[] = [];
  #writes: Op[] = [];
  #lastWrites: Op[] = [];
  #counts: Op[] = [];
  #entries: string[][] = [];
  readonly #expects: Expectation[] = [];

  constructor(
    store: Store,
    private readonly parts: TransactionParts,
    private readonly lockFirst: string | undefined,
  ) {
    super(store);
    this.rules = parts.rules;
  }

  /**
   * Locks a party and loads it, along with whatever else is wanted, and applies its passed deadlines. Several are locked
   * in the order of their ids, or two commands might each wait for the other's.
   */
  async lock(partyId: string, wanted: Wanted = {}): Promise<Loaded & { party: Party }> {
    if (this.lockFirst && this.lockFirst < partyId && this.locked.size === 0) await this.lock(this.lockFirst);
    if (this.locked.has(partyId)) return { ...(await this.load(wanted)), party: this.decisionOn(partyId).party };
    if ([...this.locked.keys()].some((id) => id > partyId)) throw new OutOfDate([], partyId);

    const { keys } = this.store;
    const loaded = await this.loadLocked(keys.lock(partyId), { ...wanted, parties: [partyId] });

    const before = this.storedParty(partyId);
    const decision = this.currentParty(partyId, this.rules);
    this.locked.set(partyId, { before, caughtUp: decision, decision });
    // Such a player left after we read them, and then the commit finds them changed; or the party's record was deleted.
    const unseated = this.loadedPlayers.filter(
      ({ id, partyId: linked }) => linked === partyId && !findMember(before, id),
    );
    this.#unlinks.push(...unseated.map(({ id }) => unlink(keys, id)));
    if (unseated.length > 0 && !exists(before)) this.#unlinks.push(['SREM', keys.parties, partyId]);
    if (unseated.length > 0 || decision.party.version !== before.version) throw new OutOfDate();
    return { ...loaded, party: decision.party };
  }

  /** Lets one command of this replica at a time go on from here. It must hold no lock yet. */
  async waitInLine(key: string): Promise<void> {
    assert(this.held.length === 0, 'a lock would run out meanwhile');
    this.#turns.push(await this.parts.locks.waitInLine(key));
    this.assertAwaited();
  }

  /** Its retry may have been refused meanwhile, which leaves no record. This copy must not run behind that refusal. */
  assertAwaited(): void {
    if (this.parts.claim?.isAbandoned?.()) throw lockTimeout('The client has stopped waiting.');
  }

  /** Lets this replica's next commands go ahead. */
  end(): void {
    for (const passOn of [...this.held.map((held) => held.passOn), ...this.#turns]) passOn();
  }

  /** Takes a lock, which lasts until the commit, and loads at the same instant. */
  loadLocked(key: string, wanted: Wanted): Promise<Loaded> {
    const { locks, claim, tracer } = this.parts;
    const take = (reads: readonly Read[]) =>
      locks.take(
        key,
        (held) => this.held.push(held),
        (lease) => this.store.open(reads, claim?.lease, lease),
      );
    return this.load(wanted, async (reads) => this.#unlessTaken(await traced(tracer, 'lock', () => take(reads))));
  }

  /** A locked party, with what has come of it so far. */
  decisionOn(partyId: string): Decision {
    return this.#locked(partyId).decision;
  }

  /** Puts a command to a locked party. A refusal changes nothing. */
  async decide(partyId: string, command: Command): Promise<Decision | Refusal> {
    const locked = this.#locked(partyId);
    const { party, events } = locked.decision;
    const decision = decide(locked.decision, command);
    if (decision.refusal?.refused === 'already-in-party') await this.#findExpiredSeats();
    if (decision.refusal) return decision.refusal;
    if (!NEEDS_NO_ROOM.has(command.type)) this.assertRoom();
    const origin = { cause: command.type, answeredId: this.answeredId };
    for (const event of decision.events.slice(events.length)) this.#origins.set(event, origin);
    this.hasDecided ||= decision.party !== party || decision.events !== events;
    locked.decision = decision;
    return decision;
  }

  /** What the commands so far have brought about, as against the deadlines. */
  get decidedEvents(): [PartyEvent, Origin][] {
    return [...this.#origins];
  }

  setPresence(player: Player, next: Presence | undefined): void {
    if (!player.presence && !player.partyId) this.assertRoom();
    this.#writes.push(...presenceWrites(this.store.keys, player, next));
    // Hiding must look like a logout, and a hidden player's logout like nothing.
    if (player.presence && !player.presence.hidden && (!next || next.hidden) && !this.store.connection.headroom.isFull)
      this.#writes.push(
        ...keepLastName(this.store.keys, { id: player.id, name: player.presence.name }, this.now, this.rules),
      );
  }

  /** Tells a player, if they are online, of something that is none of their party's business. */
  notify({ id, presence }: Player, event: PlayerEvent): void {
    if (presence) this.#entries.push(playerEntry(id, presence, event, this.now, { answeredId: this.answeredId }));
  }

  /** For what is not a party's. These come after the writes that follow from parties, and so prevail. */
  write(...writes: Op[]): void {
    this.hasDecided = true;
    this.#lastWrites.push(...writes);
  }

  /** For writes that only keep count, and are no change of the state. */
  count(...writes: Op[]): void {
    this.#counts.push(...writes);
  }

  /** Makes the commit depend on one more thing. The players that were loaded always count. */
  expect(expectation: Expectation): void {
    this.#expects.push(expectation);
  }

  get loadedPlayers(): Player[] {
    return [...this.players.values()].map((player) => player());
  }

  /** For a plan that will run again: keeps only what deadlines have brought. */
  discardPlan(): void {
    for (const locked of this.locked.values()) locked.decision = locked.caughtUp;
    this.servers.discardPlan();
    [this.#writes, this.#lastWrites, this.#counts, this.#entries] = [[], [], [], []];
  }

  /** What to commit, but for the locks and the stored answer. */
  async changes(rememberMs: number): Promise<Required<Omit<Changes, 'fences'>>> {
    const { keys } = this.store;
    // A party that ends goes first, since its member may be joining the other.
    const parties = [...this.locked.values()].sort(
      (a, b) => Number(exists(a.decision.party)) - Number(exists(b.decision.party)),
    );
    const entries = [...(await entriesOf(this, parties, this.#origins)), ...this.#entries];
    const ofPlayers = [...this.#unlinks, ...this.#writes];
    const ofParties = parties.flatMap(({ before, decision }) => partyWrites(keys, before, decision.party, rememberMs));
    const told = serverChanges([
      ...parties.map(({ before, decision }) => [before.id, serversToTell(before, decision.party)] as const),
      [
        HOLDS,
        this.servers.changed.flatMap(({ before, after }) =>
          before.holds === after.holds ? [] : foldServer(after.name),
        ),
      ],
    ]);
    if (told.length > 0) entries.push([...(entries.pop() ?? []), 'servers', JSON.stringify(told)]);
    return {
      expects: [
        ...this.#expects,
        ...this.loadedPlayers.flatMap((player) => isAsRead(keys, player)),
        ...parties.flatMap(({ before, decision }) => (before === decision.party ? [] : partyIsAsRead(before))),
      ],
      // Servers come first, so that a torn commit leaves a spare seat rather than a call to one that is not held.
      writes: [...this.servers.writes, ...ofPlayers, ...ofParties, ...this.#lastWrites, ...this.#counts],
      // If a store loses a login, replicas can tell only because it loses this entry too.
      entries: entries.length === 0 && ofPlayers.length > 0 ? [MARK] : entries,
    };
  }

  protected override async read(reads: readonly Read[]): Promise<Reading> {
    return this.#unlessTaken(await this.store.open(reads, this.parts.claim?.lease));
  }

  #locked(partyId: string): LockedParty {
    const locked = this.locked.get(partyId);
    assert(locked, 'only a locked party decides');
    return locked;
  }

  /** Deadlines are exact: a seat that has ended stands in nobody's way, though its timer has not run yet. */
  async #findExpiredSeats(): Promise<void> {
    const elsewhere = this.loadedPlayers.flatMap(({ id, partyId }) =>
      partyId && !this.locked.has(partyId) ? [{ id, partyId }] : [],
    );
    const reader = new Reader(this.store);
    if (elsewhere.length > 0) await reader.load({ parties: elsewhere.map(({ partyId }) => partyId) });
    const expired = elsewhere.filter(({ id, partyId }) =>
      ifReadable(() => !findMember(reader.currentParty(partyId, this.rules).party, id)),
    );
    if (expired.length > 0) throw new OutOfDate(expired);
  }

  /** For a plan that makes the store grow. */
  assertRoom(): void {
    const { headroom } = this.store.connection;
    if (headroom.isFull) throw headroom.outage();
  }

  #unlessTaken(opened: Opened): Reading {
    if (opened.status === 'taken') throw new KeyTaken(opened.holder);
    assert(opened.status === 'ok', 'only a lock can be busy');
    return opened;
  }
}
