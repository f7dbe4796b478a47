// How long things take: round trips, a warp's way to another replica, timers, and a crowd on one party.
import { setTimeout as sleep } from 'node:timers/promises';
import { cableTo } from '../support/cable.ts';
import { withRig } from './rig.ts';
import {
  emptyRequest,
  flatOut,
  form,
  inRounds,
  median,
  openStreams,
  PROXIES,
  paced,
  partyLives,
  playersNamed,
  populate,
  quantile,
  timed,
  times,
  warmUp,
} from './workload.ts';

const DELAY_MS = 40;

/** Over a link with a long delay, the time that a command takes is its number of round trips. */
export const roundTrips = (report) =>
  withRig(async (rig) => {
    const link = await cableTo(rig.store.uri, DELAY_MS);
    rig.onEnd(link.close);
    const { send } = await rig.replica({ REDIS_URI: link.uri, QUELEA_PROXY_TIMEOUT: '1h' });
    const trips = {};
    const count = async (name, ...request) => {
      // The replica reads the log over the same link, and a person takes longer than that between two commands.
      await sleep(4 * DELAY_MS);
      let answer;
      const ms = await timed(async () => {
        answer = await send(...request);
      });
      trips[name] = [...(trips[name] ?? []), Math.floor(ms / DELAY_MS)];
      return answer;
    };
    const type = (name, { id }, line) => count(name, 'POST', `/v1/players/${id}/commands`, { line });
    const own = ({ id }) => `/v1/proxies/proxy/players/${id}`;
    await send('PUT', '/v1/servers/duels', {
      arenas: [{ id: 'a', game: 'duel', seats: 64, state: 'open', playerIds: [] }],
    });

    for (let round = 0; round < 3; round++) {
      const [ada, bo, cy, di, ed] = playersNamed(`Round${round}-`, 5);
      for (const player of [ada, bo, cy, di, ed])
        await count('login', 'PUT', own(player), { name: player.name, server: 'lobby-1' });
      await type('typed invite', di, `/party ${ed.name}`);
      await type('typed accept', ed, '/party accept');
      await type('typed chat', ed, '/party chat hi');
      await count("leader's move", 'PUT', `${own(di)}/server`, { server: 'lobby-2' });
      await count("member's move", 'PUT', `${own(ed)}/server`, { server: 'lobby-2' });
      await type('typed play', di, '/party play duel');

      const invite = { actorId: ada.id, targetName: bo.name };
      const { partyId } = await count('invite', 'POST', '/v1/parties/invites', invite);
      await count('accept', 'POST', `/v1/players/${bo.id}/invites/${partyId}/accept`);
      await count('read', 'GET', `/v1/players/${bo.id}/party`);
      await count('chat', 'POST', `/v1/parties/${partyId}/chat`, { actorId: bo.id, message: 'hi' });
      await count('warp', 'POST', `/v1/parties/${partyId}/warp`, { actorId: ada.id, server: 'game-1' });
      await count('join request', 'POST', `/v1/players/${cy.id}/party/requests`, { targetName: ada.name });
      await count('leave', 'POST', `/v1/players/${bo.id}/party/leave`);
      await count('play', 'POST', `/v1/players/${bo.id}/play`, { game: 'duel' });
    }
    const targets = { login: 2, 'typed chat': 2, 'typed accept': 2, 'typed invite': 3, 'typed play': 4 };
    for (const [name, counts] of Object.entries(trips))
      report(`Round trips: ${name}`, median(counts), '', targets[name]);
  });

const LONELY_MS = 2000;

/** Lonely parties are the timers whose lateness can be seen from outside, since they end with an event. */
function lonelyParties(rig, server, players) {
  const [deadlines, lateMs] = [new Map(), []];
  let next = 0;
  const create = async () => {
    const { id, createdAt } = await server.send('POST', '/v1/parties', {
      leaderId: players[next++ % players.length].id,
    });
    deadlines.set(id, Date.parse(createdAt) + LONELY_MS);
  };
  let creating;
  rig.onEnd(() => clearInterval(creating));
  return {
    lateMs,
    hear({ partyId, occurredAt }) {
      if (deadlines.has(partyId)) lateMs.push(Date.parse(occurredAt) - deadlines.get(partyId));
    },
    async during(work) {
      creating = setInterval(() => create().catch((error) => server.faults.push(error.message)), 25);
      return work().finally(() => clearInterval(creating));
    },
  };
}

export const latency = (report, { rounds }) =>
  withRig(async (rig) => {
    const [baseline, near] = [await rig.baseline(), await rig.replica()];
    const far = await rig.replica({ QUELEA_PARTY_ALONE_TIMEOUT: `${LONELY_MS}ms`, QUELEA_PARTY_ALONE_WARNING: '0s' });
    const players = await populate(rig, near);
    const play = partyLives(players.slice(1000));
    const lonely = lonelyParties(rig, far, players.slice(0, 1000));

    const sentAt = new Map();
    let [samples, rest] = [[], ''];
    await openStreams(near, PROXIES.slice(0, 10));
    await openStreams(far, PROXIES.slice(11));
    await openStreams(far, [PROXIES[10]], (chunk) => {
      const text = rest + chunk;
      const end = text.lastIndexOf('\n\n') + 1;
      rest = text.slice(end);
      for (const [, type, json] of text.slice(0, end).matchAll(/^event: party\.(warp|disbanded)\ndata: (.*)$/gm)) {
        const event = JSON.parse(json);
        if (type === 'disbanded') lonely.hear(event);
        else if (sentAt.has(event.payload.server)) samples.push(performance.now() - sentAt.get(event.payload.server));
      }
    });
    const noteWarps = (method, path, body) => {
      if (body?.server) sentAt.set(body.server, performance.now());
      return near.send(method, path, body);
    };
    const noteTimes = async (...request) => samples.push(await timed(() => baseline.send(...request)));

    await warmUp(baseline, emptyRequest);
    await warmUp(near, play);
    const peak = (await inRounds(3, { run: () => flatOut(near, play, 3000) }))(({ run }) => run.perSecond);
    const sample = (server, what, send) => async () => {
      samples = [];
      sentAt.clear();
      await paced(server, what, peak / 2, 5000, send);
      return { p50: median(samples), p99: quantile(samples, 0.99) };
    };
    const middle = await inRounds(rounds, {
      warp: () => lonely.during(sample(near, play, noteWarps)),
      empty: sample(baseline, emptyRequest, noteTimes),
    });

    report('Peak commands a second, two replicas and 20 streams', peak);
    report(
      'Baseline p99 at half that',
      middle(({ empty }) => empty.p99),
      'ms',
    );
    report(
      'Warp to another replica, median',
      middle(({ warp }) => warp.p50),
      'ms',
    );
    report(
      'Warp to another replica, p99',
      middle(({ warp }) => warp.p99),
      'ms',
    );
    report(
      'Warp p99 / baseline p99',
      middle(({ warp, empty }) => warp.p99 / empty.p99),
      '×',
      5,
    );
    report('Timer lateness under that load, p99', quantile(lonely.lateMs, 0.99), 'ms', 250);
  });

/** A lock-timeout, like any error, fails the run. */
export const contention = (report) =>
  withRig(async (rig) => {
    const env = { QUELEA_PARTY_MAX_SIZE: '20' };
    const replicas = [await rig.replica(env), await rig.replica(env)];
    const members = await populate(rig, replicas[0], 20);
    const partyId = await form(replicas[0].send, members);
    const [took, over] = [[], performance.now() + 10_000];
    await times(members.length, async (i) => {
      const { send } = replicas[i % 2];
      const { id, name } = members[i];
      while (performance.now() < over) {
        took.push(await timed(() => send('POST', `/v1/parties/${partyId}/chat`, { actorId: id, message: 'go go go' })));
        if (i === 0) continue;
        took.push(await timed(() => send('POST', `/v1/players/${id}/party/leave`)));
        await form(send, [members[0], { id, name }]);
      }
    });
    report('20 players on one party: commands without a lock-timeout', replicas[0].requests + replicas[1].requests);
    report('20 players on one party: slowest', quantile(took, 1), 'ms', 1000);
  });
