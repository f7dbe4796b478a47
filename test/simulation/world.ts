import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import * as plans from '../../actors/plans/party-plans.ts';
import * as staff from '../../actors/plans/staff-plans.ts';
import { recountDigest } from '../../actors/presence/digests.ts';
import { applyReport } from '../../actors/presence/reports.ts';
import { readFrom } from '../../actors/records/reads.ts';
import { readDigest } from '../../actors/records/roster-digest.ts';
import { isAwaited } from '../../machines/game-server/holds.ts';
import { SEES_ALL } from '../../machines/hiding/viewer.ts';
import { moved } from '../../machines/player/presence.ts';
import { handleTimer } from '../../workers/handle-timer.ts';
import { outcome } from '../support/client.ts';
import { dump, partiesIn } from '../support/dump.ts';
import { Replay } from '../support/replay.ts';
import { Games } from './games.ts';

const SERVERS = ['lobby-1', 'game-1', 'game-2'];
const TYPED = ['', 'accept', 'deny', 'join', 'request', 'approve', 'kick', 'ignore', 'unignore'];
const MIA = { by: 'Mia', clientId: 'panel' };
const PROXIES = ['p1', 'p2'];
// Two of them share a name.
const PLAYERS = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'ED'].map((name, i) => ({
  id: `00000000-0000-0000-0000-00000000000${i}`,
  name,
}));

const pick = (list, n) => list[n % list.length];

/** One run's network, and what an onlooker knows of it. */
export class World {
  nowUs = Date.now() * 1000;
  /** Every timer that was ever set, since any of them may ring again. */
  timers = new Map();
  position = '0';

  async start(net, grace) {
    this.redis = net.redis;
    const env = { QUELEA_REDIS_PREFIX: `${randomUUID()}:`, QUELEA_RECONNECT_GRACE: grace };
    this.replica = await net.addReplica(env, { clock: () => this.nowUs });
    this.games = new Games(this.replica);
    await this.games.reportAll();
    this.replay = new Replay(this.replica.settings);
    // The simulation decides when a proxy has been silent for long enough.
    Object.defineProperty(this.replica.store.connection.uptime, 'steadyForMs', {
      value: Number.POSITIVE_INFINITY,
    });
    for (const [i, { id, name }] of PLAYERS.entries())
      await this.replica.proxies.login(pick(PROXIES, i), id, { name, server: 'lobby-1' });
  }

  /** Aims most commands at parties and players for whom they make sense. */
  async take({ type, a, b }) {
    const { store, dispatcher, proxies } = this.replica;
    const [player, other, proxyId] = [pick(PLAYERS, a), pick(PLAYERS, b), pick(PROXIES, b)];
    const connectionId = pick([undefined, undefined, 'c1', 'c2'], b >> 1);
    const parties = partiesIn(this.state).sort((x, y) => x.leaderId.localeCompare(y.leaderId));
    const party = pick(parties, a) ?? { id: randomUUID(), members: [], invites: [], requests: [] };
    const likely = (people) => (b % 8 > 0 && pick(people, b >> 3)) || other;
    const actorId = (a % 8 > 0 && party.leaderId) || player.id;
    const terms = { evenIfAlone: a % 3 > 0 };
    this.nowUs += 1;

    switch (type) {
      case 'login': {
        const { id, name } = likely(parties.flatMap(({ members }) => members).filter(({ awayUntil }) => awayUntil));
        return proxies.login(proxyId, id, { name, connectionId });
      }
      case 'rename':
        return proxies.login(proxyId, player.id, { name: player.name.toLowerCase(), connectionId });
      case 'disconnect': {
        const { id, session } = a % 2 ? likely(party.members) : player;
        return proxies.disconnect(session?.proxyId ?? proxyId, id, session ? undefined : connectionId);
      }
      case 'move':
        return this.#move(actorId, pick(SERVERS, b));
      case 'moveFailed': {
        const { id, session, move } = likely(party.members.filter((member) => member.move?.pendingMoves));
        const report = {
          type,
          actorId: id,
          server: move?.pendingMoves[0].server ?? 'game-1',
          failure: { reason: 'refused' },
        };
        return dispatcher.run((tx) => plans.moveFailed(tx, session?.proxyId, report));
      }
      case 'roster':
        return proxies.roster(
          proxyId,
          new Map(PLAYERS.filter((_, i) => (a >> i) & 1).map(({ id, name }) => [id, { name }])),
        );
      case 'proxyDies':
        this.nowUs += 45e6;
        return this.#ring((timer) => timer.subject === proxyId);
      case 'wait':
        this.nowUs += pick([1, 5, 19, 20, 40, 59, 60, 90], a) * 1e6;
        return Promise.all([...PROXIES.map((id) => proxies.heartbeat(id)), b % 4 > 0 && this.games.reportAll()]);
      case 'ring':
        return this.#ring((_, i, all) => i === a % all.length);
      case 'create':
        return dispatcher.run((tx) => plans.create(tx, player.id));
      case 'invite':
        return dispatcher.run((tx) => plans.invite(tx, b % 3 ? actorId : player.id, other.name, terms));
      case 'accept':
      case 'deny':
        return dispatcher.run((tx) =>
          (type === 'accept' ? plans.accept : plans.deny)(
            tx,
            likely(party.invites.map(({ target }) => target)).id,
            party.id,
            terms,
          ),
        );
      case 'join':
      case 'request':
        return dispatcher.run((tx) =>
          plans.joinOrRequest(tx, type, other.id, (pick(party.members, a >> 3) ?? player).name, terms),
        );
      case 'approve':
      case 'reject':
        return dispatcher.run((tx) =>
          plans.answerRequest(
            tx,
            party.id,
            { type, actorId },
            likely(party.requests.map(({ requester }) => requester)).name,
          ),
        );
      case 'leave':
      case 'go':
        return dispatcher.run((tx) => (type === 'go' ? plans.go : plans.leave)(tx, player.id));
      case 'queue':
        return dispatcher.run((tx) =>
          plans.play(tx, b % 3 ? actorId : player.id, 'duel', { waits: true, isPrivate: b % 7 === 0 }),
        );
      case 'cancel':
        return dispatcher.run((tx) => plans.cancel(tx, SEES_ALL, actorId));
      case 'rejoin':
        return dispatcher.run((tx) => plans.rejoin(tx, player.id));
      case 'play':
        return this.games.play(b % 3 ? actorId : likely(party.members).id, this.state);
      case 'arrive': {
        const hold = pick(this.games.holdsIn(this.state).filter(isAwaited), a);
        if (!hold || hold.until * 1000 <= this.nowUs) return;
        await this.#move(hold.playerId, hold.server);
        return this.games.seat(hold);
      }
      case 'match':
        return this.games.startOrEnd(a);
      case 'withdraw':
        return this.games.withdraw(a);
      case 'chat':
        return dispatcher.run((tx) => plans.chat(tx, party.id, actorId, 'hi'));
      case 'hide':
        return dispatcher.run((tx) => staff.hide(tx, MIA, likely(party.members).id, a % 3 > 0));
      case 'staffMute':
        return dispatcher.run((tx) => staff.mute(tx, MIA, actorId, Math.floor(this.nowUs / 1000) + 30_000));
      case 'staffRemove':
        return dispatcher.run((tx) => staff.remove(tx, MIA, likely(party.members).id));
      case 'staffDisband':
        return dispatcher.run((tx) => staff.disband(tx, MIA, party.id));
      case 'typed': {
        // The limit on lines runs by real time, which a seed does not repeat.
        await this.redis.del(...['invite', 'other', 'exit'].map((kind) => store.keys.flood(player.id, kind)));
        const line = `/p ${pick(TYPED, b >> 3)} ${other.name}`;
        return expect(await outcome(this.replica.api.post(`/v1/players/${player.id}/commands`, { line }))).toBe(200);
      }
      default:
        return dispatcher.run((tx) =>
          plans.command(tx, party.id, {
            type,
            actorId,
            targetId: likely(type === 'revoke' ? party.invites.map(({ target }) => target) : party.members).id,
            server: 'game-1',
          }),
        );
    }
  }

  async check() {
    const { settings, store, timers, checker, passes } = this.replica;
    await passes.idle();
    this.state = await dump(this.redis, settings.redisPrefix);
    for (const [position, [field, value]] of await this.redis.xrange(store.keys.log, `(${this.position}`, '+')) {
      if (field === 'event') this.replay.apply(JSON.parse(value));
      this.position = position;
    }
    this.jobs = (
      await Promise.all(Object.values(timers.queues).map((queue) => queue.getJobs(['delayed', 'waiting'])))
    ).flat();
    for (const { id, name, data } of this.jobs.sort((x, y) => x.data.dueAt.localeCompare(y.data.dueAt))) {
      if (!this.timers.has(id)) this.timers.set(id, { kind: name, id, subject: data.subject });
    }

    for (const proxyId of await this.redis.smembers(store.keys.proxies))
      expect(await readFrom(store, readDigest(proxyId)), 'the running sum').toBe(await recountDigest(store, proxyId));

    expect([
      ...(await checker.check()).messages,
      ...this.replay.violationsAgainst(this.state),
      ...this.games.violationsIn(this.state),
    ]).toEqual([]);
  }

  /** All proxies fall silent, and only the jobs that are really in the queues ring, until none is left. */
  async runDown() {
    for (let round = 0; this.jobs.length > 0; round++) {
      expect(round).toBeLessThan(5);
      this.nowUs += 3600e6;
      await this.#ring((timer) => this.jobs.some(({ id }) => id === timer.id));
      await this.check();
    }
    const names = Object.keys(this.state).filter((name) => name !== 'audit');
    const ttls = await Promise.all(names.map((name) => this.redis.pttl(this.replica.store.keys.root + name)));
    expect(names.filter((_, i) => ttls[i] === -1)).toEqual([]);
  }

  #move(playerId, server) {
    const report = (current, nowUs) => current && moved(current.proxyId, server)(current, nowUs);
    return this.replica.dispatcher.run((tx) => applyReport(tx, playerId, report, { isByChoice: true }));
  }

  /** As a worker would: a job that has nothing more to wait for is gone. */
  async #ring(isChosen) {
    for (const timer of [...this.timers.values()].filter(isChosen)) {
      const again = await handleTimer(this.replica, timer, timer.subject);
      if (again === undefined) await this.replica.timers.queues[timer.kind].remove(timer.id);
    }
  }
}
