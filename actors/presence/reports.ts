// Applies what proxies report. A player's presence and their membership change in one commit.

import pMap from 'p-map';
import { UnreadableRecord } from '../../infra/errors.ts';
import { lockTimeout } from '../../infra/store/locks.ts';
import type { Expectation } from '../../infra/store/ops.ts';
import { isSameServer } from '../../machines/game-server/schema.ts';
import { mayHoldSeat } from '../../machines/game-server/seats.ts';
import { merged } from '../../machines/immutable.ts';
import type { Effect } from '../../machines/party/effects.ts';
import { NO_CONTEXT } from '../../machines/party/move-context.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { commandsFor, type PresenceChange } from '../../machines/party/reports.ts';
import { inLineToLead } from '../../machines/party/roles.ts';
import { hasJustLoggedIn } from '../../machines/party/rules.ts';
import { findMember, type Party } from '../../machines/party/schema.ts';
import type { Report } from '../../machines/player/presence.ts';
import { idsOf } from '../../machines/player/schema.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { FIELD, fieldIsAsRead, PLAYER, type Player, readPartyIdOf, readPresenceOf } from '../kinds/player.ts';
import { carryOut, decideOnly } from '../plans/decide.ts';
import { lockParties, prepareOwnParty } from '../plans/locks.ts';
import { comesOnDuty, tellOfOpenReports } from '../plans/report-notices.ts';
import { readDropout } from '../records/dropouts.ts';
import { readMissed } from '../records/missed.ts';
import { readFollow, readFollowOfAll } from '../records/preferences.ts';
import { ifReadable, readEach, readFrom, storeTimeUs } from '../records/reads.ts';
import { tellOfMissed } from './missed-notices.ts';
import { followDropout, noteDropout } from './rejoin-offers.ts';

/** Small enough that other commands get their turn between two batches, at the store and in this process. */
const BATCH_SIZE = 250;
const GROUPS_AT_ONCE = 4;
const MAX_ROUNDS = 10;

/** What has happened while a player was offline. */
export const readOfflineNotes = (playerId: string) => ({
  missed: readMissed(playerId),
  dropout: readDropout(playerId),
});

export interface ReportTerms {
  /** The reports count only while this holds. */
  readonly provided?: Expectation;
  readonly isByChoice?: boolean;
  /** The proxy has reported this very change, rather than a whole roster. */
  readonly isTimely?: boolean;
}

export type Reports = ReadonlyMap<string, Report>;

/**
 * Members who stay or come back go first, starting with the leader, and members who go offline go last, ending with the
 * leader. So the lead never passes to a member who is about to go, and nobody stands in for one who is coming back.
 */
function inOrder(party: Party | undefined, players: string[], goesOffline: (id: string) => boolean): string[] {
  if (!party || players.length === 1) return players;
  const places = new Map(inLineToLead(party).map(({ id }, place) => [id, place]));
  const inLine = players.toSorted((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
  return [...inLine.filter((id) => !goesOffline(id)), ...inLine.filter(goesOffline).reverse()];
}

/** Tells a locked party of a member's new presence, and adds to the `effects` that are still to be carried out. */
export async function tellParty(
  tx: Transaction,
  partyId: string,
  id: string,
  change: PresenceChange,
  effects: Effect[],
) {
  const member = findMember(tx.get(PARTY, partyId), id);
  for (const command of member ? commandsFor(member, change, tx.rules) : []) {
    const outcome = await decideOnly(tx, partyId, command, effects);
    if (!isRefusal(outcome)) effects.push(...outcome.effects);
  }
}

/** Applies the reports on the players of one party, or of none. Gives the players who are in another party by now. */
export async function applyTogether(
  tx: Transaction,
  reports: Reports,
  terms: ReportTerms,
  ids: string[],
  partyId?: string,
) {
  const reads = [ids.map((id) => tx.record(PLAYER, id)), partyId !== undefined && readFollowOfAll(ids)] as const;
  const [players, preferences = {}] = await (partyId ? lockParties(tx, [partyId], reads) : tx.read(reads));
  const { provided, isByChoice = false, isTimely = false } = terms;
  if (provided) tx.expectations.push(provided);
  const news = new Map(players.map(({ id, presence, ended }) => [id, reports.get(id)?.(presence, tx.nowUs, ended)]));
  const needsNotes = ({ id, presence }: Player, after = news.get(id)) =>
    hasJustLoggedIn(tx.rules, presence, after) || isSameServer(after?.server, after?.rejoinServer);
  const notes = await tx.read(readEach(idsOf(players.filter((each) => needsNotes(each))), readOfflineNotes));
  const [elsewhere, gone, effects]: [string[], string[], Effect[]] = [[], [], []];

  for (const id of inOrder(partyId ? tx.get(PARTY, partyId) : undefined, ids, (each) => !news.get(each))) {
    const [player, after] = [tx.get(PLAYER, id), news.get(id)];
    if (after === player.presence) continue;
    if (player.partyId !== partyId) {
      elsewhere.push(id);
      continue;
    }
    tx.set(PLAYER, id, { ...player, presence: after });
    const own = notes[id];
    const dropout = noteDropout(tx, id, player.presence, after, isTimely) ?? own?.dropout;
    const isLogin = hasJustLoggedIn(tx.rules, player.presence, after);
    if (isLogin) await tellOfMissed(tx, id, own?.missed, partyId);
    const rejoinServer = dropout && (await followDropout(tx, id, dropout, isLogin));
    if (comesOnDuty(tx.rules, player.presence, after)) await tellOfOpenReports(tx, id);
    if (!mayHoldSeat(after)) gone.push(id);
    else if (after?.server !== player.presence?.server) {
      // Otherwise a seat that is held for the player meanwhile would never learn of this move.
      tx.expectations.push(fieldIsAsRead(tx.store.keys, player, FIELD.hold));
      if (player.hold) effects.push({ type: 'noteMove', playerId: id, server: after?.server });
    }
    const change = {
      before: player.presence,
      after,
      isByChoice,
      rejoinServer,
      context: { ...NO_CONTEXT, preferences },
    };
    if (partyId) await tellParty(tx, partyId, id, change, effects);
  }
  await carryOut(
    tx,
    gone.length > 0 ? [...effects, { type: 'releaseSeats', playerIds: gone, areGone: true }] : effects,
  );
  return elsewhere;
}

export const prepareReport = (tx: Transaction, playerId: string) =>
  prepareOwnParty(tx, playerId, () => readFollow(playerId));

/** For a single report, by itself or as part of another plan. A report that changes nothing waits for no lock. */
export async function applyReport(tx: Transaction, playerId: string, report: Report, terms: ReportTerms = {}) {
  prepareReport(tx, playerId);
  const { presence, partyId } = await tx.read(tx.record(PLAYER, playerId));
  if (report(presence, tx.nowUs) === presence) return;
  // Read the player again under the lock, or concurrent reports on one member would use up each other's attempts.
  if (partyId && tx.isRetry) tx.forget(PLAYER, playerId);
  const reports = new Map([[playerId, report]]);
  const elsewhere = await applyTogether(tx, reports, merged(terms, { isTimely: true }), [playerId], partyId);
  if (elsewhere.length > 0) throw new Restart();
}

export const batchesOf = (players: string[]) =>
  Array.from({ length: Math.ceil(players.length / BATCH_SIZE) }, (_, i) =>
    players.slice(i * BATCH_SIZE, (i + 1) * BATCH_SIZE),
  );

/** A group's batches are applied one after the other. */
type Group = [partyId: string | undefined, batches: string[][]];

/** Groups the players whom their reports would change by party, since a party's lock covers its members' presence. */
async function changesByParty({ store }: Dispatcher, reports: Reports, ids: string[]): Promise<Group[]> {
  const byParty = new Map<string | undefined, string[]>([[undefined, []]]);
  const goingOffline = new Set<string>();
  for (const batch of batchesOf(ids)) {
    const [nowUs, players] = await readFrom(store, [storeTimeUs, batch.map((id) => ifReadable(readPresenceOf(id)))]);
    const changed: string[] = [];
    for (const { id, presence } of players.filter((player) => player !== undefined)) {
      const next = reports.get(id)?.(presence, nowUs);
      if (next !== presence) changed.push(id);
      if (presence && !next) goingOffline.add(id);
    }
    const partyIds = changed.length > 0 ? await readFrom(store, changed.map(readPartyIdOf)) : [];
    for (const [i, id] of changed.entries()) if (!byParty.get(partyIds[i])?.push(id)) byParty.set(partyIds[i], [id]);
  }

  const groups: Group[] = [];
  for (const [id, players] of byParty) {
    const party = id && players.length > BATCH_SIZE ? await readFrom(store, ifReadable(PARTY.read({ id }))) : undefined;
    const batches = batchesOf(inOrder(party, players, (each) => goingOffline.has(each)));
    groups.push(...(id ? [batches] : batches.map((batch) => [batch])).map((each): Group => [id, each]));
  }
  return groups;
}

/** For a roster, or a proxy's death. A record that cannot be read holds up only its own players. */
export async function applyReports(dispatcher: Dispatcher, reports: Reports, terms: ReportTerms = {}): Promise<void> {
  const applyBatch = (partyId: string | undefined, players: string[]) =>
    dispatcher
      .run((tx) => applyTogether(tx, reports, terms, players, partyId))
      .catch((error) => {
        if (!(error instanceof UnreadableRecord)) throw error;
        dispatcher.store.emit('skipped', error);
        return [];
      });
  const applyGroup = ([partyId, batches]: Group) =>
    pMap(batches, (batch) => applyBatch(partyId, batch), { concurrency: 1 });

  let players = [...reports.keys()];
  for (let round = 1; players.length > 0; round++) {
    if (round > MAX_ROUNDS) throw lockTimeout('The players involved kept changing parties.');
    const groups = await changesByParty(dispatcher, reports, players);
    players = (await pMap(groups, applyGroup, { concurrency: GROUPS_AT_ONCE })).flat(2);
  }
}
