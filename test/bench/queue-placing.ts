// What it costs to place a long queue of solo players when their game's servers start.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import pMap from 'p-map';
import { inLobby } from './long-queue.ts';
import { costOf, storeCpuUs, withRigs } from './rig.ts';
import { emptyRequest, flatOut, inRounds, PROXIES, warmUp } from './workload.ts';

const PLAYERS = 1000;
const WARM_UP_ROUNDS = 12;

const duels = (count) =>
  Array.from({ length: count }, () => ({
    id: randomUUID(),
    game: 'duel',
    seats: 2,
    teamSize: 1,
    state: 'open',
    playerIds: [],
  }));

/** Gives a function that fills the queue and then starts the servers. Its cost runs until the last `connect` is sent. */
async function duelQueue(rig, serverCount) {
  const server = await rig.replica({ QUELEA_PROXY_TIMEOUT: '1h' });
  const [{ send }, calls] = [server, new EventEmitter()];
  let called = 0;
  for (const proxy of PROXIES)
    await server.listen(`/v1/proxies/${proxy}/directives`, (chunk) => {
      called += String(chunk).split('event: connect').length - 1;
      if (called >= PLAYERS) calls.emit('all');
    });
  const eachServer = (request) =>
    pMap(Array(serverCount).keys(), (n) => request(`/v1/servers/duels-${n}`), { concurrency: 8 });
  const report = (players) =>
    pMap(
      PROXIES,
      (proxy, i) =>
        send(
          'PUT',
          `/v1/proxies/${proxy}/players`,
          players.filter((_, n) => n % PROXIES.length === i),
        ),
      { concurrency: 2 },
    );
  const startServers = () => eachServer((path) => send('PUT', path, { arenas: duels(PLAYERS / 2 / serverCount) }));
  const stopServers = () => eachServer((path) => send('DELETE', path));

  return async () => {
    const players = inLobby('Player', PLAYERS);
    await report(players);
    // The same reports cost this much when nobody waits.
    const reports = await costOf(rig, server, 1, startServers);
    await stopServers();
    await pMap(players, ({ id }) => send('POST', `/v1/players/${id}/play`, { game: 'duel', wait: true }), {
      concurrency: 16,
    });
    called = 0;
    const { cpuUs, ms } = await costOf(rig, server, 1, () =>
      Promise.all([once(calls, 'all', { signal: AbortSignal.timeout(60_000) }), startServers()]),
    );
    // A ticket outlasts a logout, and its timer would fire in a later round.
    await pMap(players, ({ id }) => send('DELETE', `/v1/players/${id}/ticket`), { concurrency: 16 });
    await report([]);
    await stopServers();
    return { cpuUs: (cpuUs - reports.cpuUs) / PLAYERS, ms };
  };
}

export const queuePlacing = (report, { rounds }) =>
  withRigs(3, async ([rig, ...others]) => {
    const baseline = await rig.baseline();
    await warmUp(baseline, emptyRequest);
    async function empty() {
      const [before, { cpuUs, count }] = [await storeCpuUs(rig.redis), await flatOut(baseline, emptyRequest, 1500)];
      return cpuUs + ((await storeCpuUs(rig.redis)) - before) / count;
    }
    const queues = { 20: await duelQueue(others[0], 20), 500: await duelQueue(others[1], 500) };
    await inRounds(WARM_UP_ROUNDS, queues);

    const medianOf = await inRounds(rounds, { empty, ...queues });
    report(
      'Baseline: CPU per request, with the store',
      medianOf((round) => round.empty),
      'µs',
    );
    for (const servers of Object.keys(queues)) {
      report(
        `Placing 1,000 solo players on ${servers} servers`,
        medianOf((round) => round[servers].ms),
        'ms',
      );
      report(
        '  CPU for each, with the store',
        medianOf((round) => round[servers].cpuUs),
        'µs',
      );
      report(
        '  in baseline requests',
        medianOf((round) => round[servers].cpuUs / round.empty),
        '×',
        3,
      );
    }
  });
