// What must be true of the store between any two commits, and how to make it so. The records of parties, presence,
// proxies and game servers are the truth. Links, indexes, timers and a seat's copy of its player follow from them.
import { isDeepStrictEqual } from 'node:util';
import type { Op } from '../../infra/store/store.ts';
import { exists, findMember, inviteFor, type Member, type Party } from '../../machines/party/schema.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { sessionOf } from '../../machines/player/schema.ts';
import { timersOfParty } from '../dispatch/timer-changes.ts';
import { timerOf } from '../presence/proxy-records.ts';
import { nameEntries, ownerIn } from '../records/name-index.ts';
import { FIELD } from '../records/records.ts';
import { holdIsAsRead, partyEntries, unlink } from '../records/writes.ts';
import type { Inspection } from './inspection.ts';
import { byWriting, type Entries, type Invariant, indexed, notStale, timed, type Violation } from './violations.ts';

export const isSeatCurrent = (seat: Member, presence: Presence | undefined): boolean =>
  presence
    ? seat.awayUntil === undefined &&
      seat.name === presence.name &&
      Boolean(seat.hidden) === Boolean(presence.hidden) &&
      isDeepStrictEqual(seat.session && sessionOf(seat.session), sessionOf(presence))
    : seat.awayUntil !== undefined;

async function* listed(store: Inspection, list: string, what: string, id: string, isThere: boolean) {
  if (isThere === (await store.has(['SISMEMBER', list, id]))) return;
  yield isThere
    ? byWriting(`${what} ${id} is not listed`, ['SADD', list, id])
    : byWriting(`${what} ${id} is listed, and does not exist`, ['SREM', list, id]);
}

async function* ofSeat(store: Inspection, party: Party, seat: Member): AsyncGenerator<Violation> {
  const { presence, partyId } = await store.player(seat.id);
  const remedy = { seat: { partyId: party.id, playerId: seat.id } };
  if (partyId !== party.id) {
    if (partyId && findMember(await store.party(partyId), seat.id))
      return yield { message: `player ${seat.id} has seats in parties ${partyId} and ${party.id}`, remedy };
    const link: Op = ['HSET', store.keys.player(seat.id), FIELD.party, party.id];
    yield byWriting(`player ${seat.id} has a seat in party ${party.id}, and no link to it`, link);
  }
  if (!isSeatCurrent(seat, presence))
    yield { message: `the seat of player ${seat.id} in party ${party.id} differs from their presence`, remedy };
}

const entriesOfParty = ({ keys }: Inspection, party: Party): Entries => ({
  current: partyEntries(keys, party),
  locked: async (tx) => partyEntries(keys, (await tx.lock(party.id)).party),
});

export const ofParty = (id: string): Invariant =>
  async function* (store) {
    const party = await store.party(id);
    yield* listed(store, store.keys.parties, 'party', id, exists(party));
    if (!exists(party)) return;

    const { members, leaderId, lonely } = party;
    if (!findMember(party, leaderId)) yield { message: `the leader of party ${id} is no member` };
    if (new Set(members.map((seat) => seat.id)).size < members.length)
      yield { message: `party ${id} has a member twice` };
    if ((members.length === 1) !== Boolean(lonely))
      yield { message: `the lonely clock of party ${id} disagrees with its size` };
    for (const seat of members) yield* ofSeat(store, party, seat);
    yield* indexed(store, entriesOfParty(store, party), `party ${id} is missing from an index`);
    yield* timed(store, 'party', id, timersOfParty(party, store.now));
  };

export const ofListedParty = (key: string, entry: string): Invariant =>
  async function* (store) {
    const id = entry.split('\t').at(-1) as string;
    const entries = entriesOfParty(store, await store.party(id));
    yield* notStale(store, [key, entry], entries, `an index has party ${id} as it no longer is`);
  };

export const ofPlayer = (id: string): Invariant =>
  async function* (store) {
    const { keys } = store;
    const player = await store.player(id);
    const { presence, partyId, invitedTo, hold } = player;
    if (presence) {
      const { proxyId } = presence;
      yield* indexed(
        store,
        { current: nameEntries(keys, id, presence) },
        `player ${id} is online, and cannot be found by name`,
      );
      if (!(await store.has(['SISMEMBER', keys.playersOn(proxyId), id])))
        yield byWriting(`player ${id} is missing from their proxy's list`, ['SADD', keys.playersOn(proxyId), id]);
      if (!(await store.has(['EXISTS', keys.proxy(proxyId)])))
        yield { message: `player ${id} is on a proxy that is not known`, remedy: { proxyId } };
    }
    if (partyId && !findMember(await store.party(partyId), id))
      yield byWriting(`player ${id} is linked to party ${partyId}, and has no seat there`, unlink(keys, id));
    // A held seat without its link only lasts until its deadline.
    if (hold && !(await store.gameServer(hold.server, [])).holds.some(({ playerId }) => playerId === id)) {
      store.reads.push(holdIsAsRead(keys, player));
      yield byWriting(`player ${id} is linked to a seat that is not held`, ['HDEL', keys.player(id), FIELD.hold]);
    }
    // The other way round is no fault: a disconnect voids a player's invites without asking their parties.
    for (const hostId of invitedTo) {
      const isOpen = presence && inviteFor(await store.party(hostId), id);
      if (isOpen || !(await store.holdsInvite(id, hostId))) continue;
      const drop: Op = ['HDEL', keys.player(id), FIELD.invite(hostId)];
      yield byWriting(`player ${id} holds an invite of party ${hostId} that has ended`, drop);
    }
  };

export const ofName = (names: string, entry: string): Invariant =>
  async function* (store) {
    const { id } = ownerIn(entry);
    const { presence } = await store.player(id);
    const current = nameEntries(store.keys, id, presence);
    yield* notStale(store, [names, entry], { current }, `player ${id} is found under a name that is not theirs now`);
  };

export const ofListedPlayer = (proxyId: string, id: string): Invariant =>
  async function* (store) {
    const list = store.keys.playersOn(proxyId);
    const { presence } = await store.player(id);
    if (presence?.proxyId !== proxyId && (await store.has(['SISMEMBER', list, id])))
      yield byWriting(`player ${id} is on the list of a proxy that they are not on`, ['SREM', list, id]);
  };

export const ofProxy = (proxyId: string): Invariant =>
  async function* (store) {
    const bornUs = Number(await store.value(['HGET', store.keys.proxy(proxyId), 'bornUs']));
    yield* listed(store, store.keys.proxies, 'proxy', proxyId, bornUs > 0);
    const timer = timerOf({ proxyId, bornUs });
    if (bornUs > 0 && !(await store.isSet(timer)))
      yield { message: `proxy ${proxyId} lacks its timer`, remedy: { timer, subject: proxyId, at: store.now } };
  };

/** For the keys whose contents can be made again, or done without. */
export const ofType = (key: string, type: string): Invariant =>
  async function* (store) {
    const found = await store.typeOf(key);
    if (found !== type && found !== 'none')
      yield byWriting(`the key ${key} is a ${found}, not a ${type}`, ['DEL', key]);
  };
