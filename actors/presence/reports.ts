import pMap from 'p-map';
import { UnreadableRecord } from '../../infra/errors.ts';
import { lockTimeout } from '../../infra/store/locks.ts';
import type { Expectation, Store } from '../../infra/store/store.ts';
import type { Command } from '../../machines/party/commands.ts';
import type { MoveContext } from '../../machines/party/follow-rule.ts';
import { inLineToLead, may } from '../../machines/party/roles.ts';
import { findMember, type Party } from '../../machines/party/schema.ts';
import { awaitsMatchEnd } from '../../machines/party/topics/trailing.ts';
import type { Report } from '../../machines/player/presence.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { sessionOf } from '../../machines/player/schema.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { OutOfDate } from '../dispatch/restarts.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { holdSeatsWithLeader, releaseSeats } from '../plans/holds.ts';
import { loadSurroundings, loadWayToLeader } from '../plans/surroundings.ts';
import { ifReadable } from '../records/formats.ts';
import { followPreferencesIn, readFollow } from '../records/preferences.ts';
import { Reader } from '../records/reader.ts';

/** Small enough that other commands get their turn between two batches, at the store and in this process. */
const BATCH_SIZE = 250;
const GROUPS_AT_ONCE = 4;
const MAX_ROUNDS = 10;

interface Committer {
  readonly store: Store;
  readonly dispatcher: Dispatcher;
}

export interface Reports {
  readonly byPlayer: ReadonlyMap<string, Report>;
  /** The reports count only while this holds. */
  readonly provided?: Expectation;
  /** Whether a change of server is the player's own doing, and happened just now. Only such a move leads a party. */
  readonly isByChoice?: boolean;
}

interface PresenceChange {
  readonly actorId: string;
  /** The server that they were on. */
  readonly from: string | undefined;
  readonly hadConnectionId: boolean;
  readonly isByChoice: boolean;
  readonly surroundings?: MoveContext;
}

/** How a party hears of a member's new presence. */
export function* commandsFor(
  { actorId, from, hadConnectionId, isByChoice, surroundings }: PresenceChange,
  next: Presence | undefined,
): Generator<Command> {
  if (!next) return yield { type: 'disconnect', actorId, hadConnectionId };
  yield { type: 'hide', actorId, isHidden: next.hidden === true };
  yield { type: 'rename', actorId, name: next.name };
  yield { type: 'present', actorId, session: sessionOf(next), hasConnectionId: next.connectionId !== undefined };
  if (next.server !== undefined && next.server !== from)
    yield { type: 'move', actorId, server: next.server, from, isByChoice, ...surroundings };
}

/** With their party comes how they like to follow. */
async function load(tx: Transaction, partyId: string | undefined, players: string[]) {
  if (!partyId) return tx.load({ players }).then(() => ({ party: undefined, preferences: {} }));
  const { party, also } = await tx.lock(partyId, { players, also: players.map((id) => readFollow(tx.store.keys, id)) });
  return { party, preferences: followPreferencesIn(players, also) };
}

/** Most moves concern nobody else. A leader's may take the party along, and one out of a match may lead on to the leader. */
function surroundingsOfMove(tx: Transaction, partyId: string, playerId: string, to: string) {
  const { party } = tx.decisionOn(partyId);
  const seat = findMember(party, playerId);
  if (party.members.length > 1 && may(party, playerId, 'warp')) return loadSurroundings(tx, party.members, to);
  return seat && awaitsMatchEnd(seat) ? loadWayToLeader(tx, party) : undefined;
}

/**
 * Those who stay or come back go first, the leader foremost, and those who go offline last, the leader hindmost. So the
 * lead passes to nobody who is leaving in the same breath, and nobody stands in for one who is coming back.
 */
function inOrder(party: Party | undefined, players: string[], goesOffline: (id: string) => boolean): string[] {
  if (!party || players.length === 1) return players;
  const places = new Map(inLineToLead(party).map(({ id }, place) => [id, place]));
  const inLine = players.toSorted((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
  return [...inLine.filter((id) => !goesOffline(id)), ...inLine.filter(goesOffline).reverse()];
}

/** Applies the reports on the players of one party, or of none. Gives back those who turn out to be elsewhere. */
async function applyTogether(
  tx: Transaction,
  { byPlayer, provided, isByChoice = false }: Reports,
  partyId: string | undefined,
  players: string[],
) {
  const { party, preferences } = await load(tx, partyId, players);
  if (provided) tx.expect(provided);
  const elsewhere: string[] = [];
  const gone: string[] = [];
  const news = new Map(players.map((id) => [id, byPlayer.get(id)?.(tx.player(id).presence, tx.nowUs)]));
  for (const id of inOrder(party, players, (id) => !news.get(id))) {
    const [player, next] = [tx.player(id), news.get(id)];
    if (next === player.presence) continue;
    if (player.partyId !== partyId) {
      elsewhere.push(id);
      continue;
    }
    tx.setPresence(player, next);
    if (!next || next.hidden) gone.push(id);
    if (!partyId) continue;

    const { server: from, connectionId } = player.presence ?? {};
    const to = byPlayer.size === 1 && next?.server !== from ? next?.server : undefined;
    const surroundings: MoveContext = (to && (await surroundingsOfMove(tx, partyId, id, to))) || { preferences };
    const change = { actorId: id, from, hadConnectionId: connectionId !== undefined, isByChoice, surroundings };
    for (const command of commandsFor(change, next)) await tx.decide(partyId, command);
    if (gone.length === 0) await holdSeatsWithLeader(tx, partyId, surroundings.destination);
  }
  await releaseSeats(tx, gone);
  return elsewhere;
}

/** For a single report, by itself or along with something else. One that changes nothing takes no lock. */
export async function applyWithin(
  tx: Transaction,
  playerId: string,
  report: Report,
  terms: Omit<Reports, 'byPlayer'> = {},
): Promise<void> {
  await tx.load({ players: [playerId] });
  const { presence, partyId } = tx.player(playerId);
  if (report(presence, tx.nowUs) === presence) return;
  // Read again under the lock, or reports on one member that come together would use up each other's attempts.
  if (partyId) tx.forgetPlayer(playerId);
  const elsewhere = await applyTogether(tx, { ...terms, byPlayer: new Map([[playerId, report]]) }, partyId, [playerId]);
  if (elsewhere.length > 0) throw new OutOfDate();
}

const batchesOf = (players: string[]) =>
  Array.from({ length: Math.ceil(players.length / BATCH_SIZE) }, (_, i) =>
    players.slice(i * BATCH_SIZE, (i + 1) * BATCH_SIZE),
  );

/** Its batches are applied one after the other. */
type Group = [partyId: string | undefined, batches: string[][]];

/** Sorts the players whom their reports would change by party, since a party's lock covers its members' presence. */
async function changesByParty(
  store: Store,
  { byPlayer }: Reports,
  players: string[],
  failures: unknown[],
): Promise<Group[]> {
  const byParty = new Map<string | undefined, string[]>([[undefined, []]]);
  const goingOffline = new Set<string>();
  for (const batch of batchesOf(players)) {
    const reader = new Reader(store);
    await reader.load({ players: batch });
    for (const id of batch) {
      const player = ifReadable(
        () => reader.player(id),
        (error) => failures.push(error),
      );
      const next = player && byPlayer.get(id)?.(player.presence, reader.nowUs);
      if (!player || next === player.presence) continue;
      if (!next) goingOffline.add(id);
      if (!byParty.get(player.partyId)?.push(id)) byParty.set(player.partyId, [id]);
    }
  }

  const groups: Group[] = [];
  for (const [partyId, ids] of byParty) {
    if (!partyId) groups.push(...batchesOf(ids).map((batch): Group => [undefined, [batch]]));
    else if (ids.length <= BATCH_SIZE) groups.push([partyId, [ids]]);
    else groups.push([partyId, batchesOf(inOrder(await peekAt(store, partyId), ids, (id) => goingOffline.has(id)))]);
  }
  return groups;
}

async function peekAt(store: Store, partyId: string): Promise<Party | undefined> {
  const reader = new Reader(store);
  await reader.load({ parties: [partyId] });
  return ifReadable(() => reader.storedParty(partyId));
}

/**
 * Applies what a proxy reports. A player's presence and seat change in one commit, so nobody is ever left as an
 * offline member. A record that cannot be read holds up only its own players, and is given back.
 */
export async function applyReports({ store, dispatcher }: Committer, reports: Reports): Promise<UnreadableRecord[]> {
  const unreadable: UnreadableRecord[] = [];
  const applyBatch = (partyId: string | undefined, players: string[]) =>
    dispatcher
      .run((tx) => applyTogether(tx, reports, partyId, players))
      .catch((error) => {
        if (!(error instanceof UnreadableRecord)) throw error;
        unreadable.push(error);
        return [];
      });
  const applyGroup = ([partyId, batches]: Group) =>
    pMap(batches, (batch) => applyBatch(partyId, batch), { concurrency: 1 });

  let players = [...reports.byPlayer.keys()];
  for (let round = 1; players.length > 0; round++) {
    if (round > MAX_ROUNDS) throw lockTimeout('The players involved kept changing parties.');
    const groups = await changesByParty(store, reports, players, unreadable);
    players = (await pMap(groups, applyGroup, { concurrency: GROUPS_AT_ONCE })).flat(2);
  }
  return unreadable;
}

export async function applyReport(
  dispatcher: Dispatcher,
  playerId: string,
  report: Report,
  terms?: Omit<Reports, 'byPlayer'>,
): Promise<void> {
  await dispatcher.run((tx) => applyWithin(tx, playerId, report, terms).then(() => ({})));
}
