import assert from 'node:assert';
import type { Read, Reading, Store } from '../../infra/store/store.ts';
import { catchUp } from '../../machines/party/decide.ts';
import type { Decision } from '../../machines/party/decision.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { aboveFloor, type Party, unformed } from '../../machines/party/schema.ts';
import type { Person } from '../../machines/player/schema.ts';
import { findOwner, findOwnerBySpacing, personIn } from './name-index.ts';
import { decodePlayer, type Player, partyFormat } from './records.ts';

export interface Wanted {
  readonly players?: readonly string[];
  readonly parties?: readonly string[];
  /** A name whose owner is wanted. */
  readonly name?: string;
  /** Other reads to make at the same instant. */
  readonly also?: readonly Read[];
}

export interface Loaded {
  readonly ownerId: string | undefined;
  readonly also: unknown[];
}

/** Decodes on first use, so that a broken record fails only those who need it. */
function lazily<T>(decode: () => T): () => T {
  let decoded: T | undefined;
  return () => {
    decoded ??= decode();
    return decoded;
  };
}

/** Loads records, one round trip a call, and keeps them. A player is loaded once, so all of a command sees the same. */
export class Reader {
  /** The store's time at the latest load. */
  nowUs = 0;
  protected readonly players = new Map<string, () => Player>();
  readonly #owners = new Map<string, string>();
  readonly #parties = new Map<string, () => Party>();

  constructor(readonly store: Store) {}

  get now(): number {
    return Math.floor(this.nowUs / 1000);
  }

  async load(wanted: Wanted, read = (ops: readonly Read[]) => this.read(ops)): Promise<Loaded> {
    const { keys } = this.store;
    const { parties = [], also = [] } = wanted;
    const known = wanted.name === undefined ? undefined : this.#owners.get(wanted.name);
    const name = known ? undefined : wanted.name;
    const players = wanted.players?.filter((id) => !this.players.has(id)) ?? [];
    const ops = [
      ...players.map((id): Read => ['HGETALL', keys.player(id)]),
      ...parties.map((id): Read => ['GET', keys.party(id)]),
      ...(name === undefined ? [] : [findOwner(keys, name)]),
      ...also,
    ];
    if (ops.length === 0 && this.nowUs > 0) return { ownerId: known, also: [] };
    const { nowUs, values } = await read(ops);

    this.nowUs = nowUs;
    let next = 0;
    for (const id of players) {
      const stored = values[next++];
      this.players.set(
        id,
        lazily(() => decodePlayer(keys.player(id), id, stored)),
      );
    }
    for (const id of parties) {
      const stored = values[next++];
      this.#parties.set(
        id,
        lazily(() => (stored === null ? unformed(id) : partyFormat.decode(keys.party(id), stored))),
      );
    }
    const [owner] = name === undefined ? [] : (values[next++] as string[]);
    return { ownerId: owner ? personIn(owner).id : known, also: values.slice(next) };
  }

  /** The online player who best fits a typed name: the first of `spellings` that somebody has, or else one who has it with other spaces. */
  async findPlayer(spellings: readonly string[]): Promise<Person | undefined> {
    const { keys } = this.store;
    const reads = [...spellings.map((name) => findOwner(keys, name)), findOwnerBySpacing(keys, spellings[0] ?? '')];
    const [entry] = (await this.load({ also: reads })).also.flat() as string[];
    const owner = entry === undefined ? undefined : personIn(entry);
    if (owner) this.#owners.set(owner.name, owner.id);
    return owner;
  }

  hasPlayer(id: string): boolean {
    return this.players.has(id);
  }

  player(id: string): Player {
    const player = this.players.get(id);
    assert(player, `player ${id} was not loaded`);
    return player();
  }

  /** The party as stored: deadlines that have passed are not yet applied. */
  storedParty(id: string): Party {
    const party = this.#parties.get(id);
    assert(party, `party ${id} was not loaded`);
    return party();
  }

  /** The party as it stands now, and what has happened to it since it was stored. */
  currentParty(id: string, rules: Rules): Decision {
    return catchUp(aboveFloor(this.storedParty(id), this.store.versionFloor), rules, this.now);
  }

  protected read(ops: readonly Read[]): Promise<Reading> {
    return this.store.read(ops);
  }
}
