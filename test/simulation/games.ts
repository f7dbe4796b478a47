// What must hold of the stored seats, whatever commands come between. These game servers only give the commands
// something to act on: arenas.test.ts has those that behave as real ones do.
import { expect } from 'vitest';
import { reportArenas, withdrawArenas } from '../../actors/plans/arena-reports.ts';
import * as plans from '../../actors/plans/party-plans.ts';
import { isCurrent, takesSeat } from '../../machines/game-server/holds.ts';
import { dump, ofKind, partiesIn } from '../support/dump.ts';

const SEATS = { 'game-1': [1, 3], 'game-2': [2] };

const arenasIn = (state) =>
  ofKind(state, 'arenas').flatMap(([server, hash]) =>
    Object.values(hash).map((json) => ({ server, ...JSON.parse(json) })),
  );

export class Games {
  arenas = Object.entries(SEATS).flatMap(([server, sizes]) =>
    sizes.map((seats) => ({ server, id: `for-${seats}`, game: 'duel', seats, state: 'open', playerIds: [] })),
  );
  /** How often each result of a play has come. */
  results = {};

  constructor(private replica) {}

  async reportAll() {
    for (const server of Object.keys(SEATS)) await this.#report(server);
  }

  withdraw(n) {
    return withdrawArenas(this.replica.dispatcher, this.arenas[n % this.arenas.length].server);
  }

  startOrEnd(n) {
    const arena = this.arenas[n % this.arenas.length];
    Object.assign(
      arena,
      arena.state === 'open' && arena.playerIds.length > 0 ? { state: 'playing' } : { state: 'open', playerIds: [] },
    );
    return this.#report(arena.server);
  }

  async seat({ playerId, server, arenaId }) {
    for (const arena of this.arenas) {
      const others = arena.playerIds.filter((id) => id !== playerId);
      arena.playerIds = arena.server === server && arena.id === arenaId ? [...others, playerId] : others;
    }
    await this.reportAll();
  }

  /** A party gets one arena for all who can come, and is refused only if there is none. */
  async play(actorId, before) {
    const { dispatcher, store, settings } = this.replica;
    const party = partiesIn(before).find(({ members }) => members.some(({ id }) => id === actorId));
    const outcome = await dispatcher.run((tx) => plans.play(tx, actorId, 'duel'));
    const placed = outcome.placement ?? outcome;
    const result = placed.refused ?? (placed.playerIds.length > 1 ? 'party' : 'alone');
    this.results[result] = (this.results[result] ?? 0) + 1;

    const state = await dump(store.connection.redis, settings.redisPrefix);
    const seated = arenasIn(before).filter((arena) => arena.state === 'playing');
    const actor = party?.members.find(({ id }) => id === actorId);
    const holdOf = (id) => JSON.parse(before[`player:${id}`].hold ?? '{}');
    const canCome = ({ id, session, hidden, isUnproven }) =>
      session &&
      !hidden &&
      !isUnproven &&
      !seated.some(({ server, playerIds }) => server === session.server && playerIds.includes(id));
    // Whether the others come depends on their earlier moves and seats, for which the rules have tests of their own.
    const mustCome = ({ id, session }) =>
      [undefined, 'lobby-1', actor.session?.server].includes(session.server) && !holdOf(id).state;
    const idsOf = (isPicked) =>
      party?.members.filter((each) => each === actor || isPicked(each)).map(({ id }) => id) ?? [actorId];
    const [ids, certainIds] = [idsOf(canCome), idsOf((member) => canCome(member) && mustCome(member))];
    const arenas = arenasIn(state).map((arena) => ({ ...arena, taken: this.#takenIn(state, arena) }));
    // An arena stays in the store until its server's timer has rung, but is offered only while the lease lasts, and
    // its server is not skipped.
    const isOffered = ({ server }) => {
      const { lease, refusals } = JSON.parse(state[`game-server:${server}`]);
      return lease.until > store.roughNow && refusals?.skippedUntil === undefined;
    };
    const hasRoom = ({ state, seats, taken, isPrivate }) =>
      state === 'open' && seats - taken.length >= ids.length && !(isPrivate && taken.length > 0);
    // The other reason for this code is that earlier tickets come first.
    if (placed.reason === 'no-room') expect(arenas.filter(isOffered).filter(hasRoom)).toEqual([]);
    if (placed.refused) return;
    expect(ids).toEqual(expect.arrayContaining(placed.playerIds));
    expect(placed.playerIds).toEqual(expect.arrayContaining(certainIds));
    const { taken } = arenas.find(({ server, id }) => server === placed.server && id === placed.arena);
    expect(taken).toEqual(expect.arrayContaining(placed.playerIds));
  }

  /** The holds that keep others from a seat. */
  holdsIn(state) {
    return ofKind(state, 'holds')
      .flatMap(([server, hash]) =>
        Object.values(hash).flatMap((json) => JSON.parse(json).holds.map((hold) => ({ server, ...hold }))),
      )
      .filter(takesSeat)
      .sort((a, b) => a.playerId.localeCompare(b.playerId) || a.server.localeCompare(b.server));
  }

  *violationsIn(state) {
    for (const arena of arenasIn(state))
      if (this.#takenIn(state, arena).length > arena.seats) yield `${arena.id} of ${arena.server} is overbooked`;
    for (const { playerId, ...hold } of this.holdsIn(state).filter(isCurrent)) {
      const { presence = 'null', hold: link = '{}' } = state[`player:${playerId}`] ?? {};
      const { server, arenaId } = JSON.parse(link);
      if (server !== hold.server || arenaId !== hold.arenaId)
        yield `${playerId} is not linked to the seat that they hold`;
      if (JSON.parse(presence)?.hidden ?? presence === 'null')
        yield `${playerId} holds a seat, and is offline or hidden`;
    }
  }

  #takenIn(state, { server, id, playerIds }) {
    const held = this.holdsIn(state).filter((hold) => hold.server === server && hold.arenaId === id);
    return [...new Set([...playerIds, ...held.map(({ playerId }) => playerId)])];
  }

  #report(name) {
    const arenas = this.arenas.filter(({ server }) => server === name).map(({ server: _, ...arena }) => arena);
    return reportArenas(this.replica.dispatcher, { name, arenas }).then(() => this.replica.passes.idle());
  }
}
