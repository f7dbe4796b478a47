import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { readAsset } from '../../infra/assets.ts';
import { open, playing, withGames } from '../api/games/arenas.ts';
import { findPrometheus } from '../support/find.ts';
import { network, playerNamed } from '../support/network.ts';
import { ownStore, scratchFolder } from '../support/own-store.ts';
import { runServer } from '../support/program.ts';
import { fillTo } from '../support/store-faults.ts';

const freePort = () => getPort({ host: '127.0.0.1' });

/** A real Prometheus with our rules, which here wait for no `for`. */
async function prometheusFor(ports) {
  const [folder, port] = [await scratchFolder(), await freePort()];
  const config = {
    global: { scrape_interval: '1s', evaluation_interval: '1s' },
    rule_files: ['alerts.yaml'],
    scrape_configs: [{ job_name: 'parties', static_configs: [{ targets: ports.map((each) => `127.0.0.1:${each}`) }] }],
  };
  await writeFile(join(folder, 'prometheus.yaml'), stringify(config));
  await writeFile(
    join(folder, 'alerts.yaml'),
    readAsset('infra/monitoring/alerts.yaml').replaceAll(/ for: \w+/g, ' for: 0s'),
  );
  const flags = [`--config.file=${folder}/prometheus.yaml`, `--storage.tsdb.path=${folder}/data`];
  await runServer(await findPrometheus(), [...flags, `--web.listen-address=127.0.0.1:${port}`], port);

  const ask = async (path) => (await (await fetch(`http://127.0.0.1:${port}/api/v1/${path}`)).json()).data;
  const rules = async () => (await ask('rules')).groups[0].rules;
  return {
    rules,
    firing: async () => (await rules()).filter(({ state }) => state === 'firing').map(({ name }) => name),
    values: async (query) =>
      (await ask(`query?${new URLSearchParams({ query })}`)).result.map(({ value }) => +value[1]),
  };
}

/** Parties come and go until the test ends, with a refusal, an invite that runs out, and a ticket that is called. */
function play({ api }, leader, member, absent) {
  let isOver = false;
  const rounds = (async () => {
    for (const player of [leader, member, absent]) await api.login(player);
    while (!isOver) {
      await api.report(`server-${leader.name}`, [open('a', 8, [], leader.name)]);
      const party = { id: (await api.invite(leader, member)).body.partyId };
      await api.accept(member, party);
      await api.create(member);
      await api.post(`/v1/players/${leader.id}/play`, { game: leader.name, wait: true });
      await api.send('DELETE', `/v1/players/${leader.id}/ticket`);
      await api.disband(party, leader);
      if ((await api.invitesOf(leader)).body.length === 0) await api.invite(absent, leader);
    }
  })();
  const stop = () => {
    isOver = true;
    return rounds;
  };
  onTestFinished(stop);
  return stop;
}

test('Prometheus scrapes two busy replicas: every panel has data, and faults fire their alerts', async () => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri, QUELEA_INVITE_TTL: '500ms' }, { size: 0 });
  const ports = [await freePort(), await freePort()];
  const [one, two] = await Promise.all(ports.map((port) => net.addReplica({ QUELEA_METRICS_LISTEN: `${port}` })));
  // The memory in use varies by about a megabyte, which must be a small share of it.
  await net.redis.setrange('ballast', 30_000_000, 'x');
  await fillTo(store, 0.01);
  await one.api.listen();
  const stops = [one, two].map((replica, i) => play(replica, ...['A', 'B', 'C'].map((name) => playerNamed(name + i))));
  const prometheus = await prometheusFor(ports);

  const queries = JSON.parse(readAsset('infra/monitoring/dashboard.json'))
    .panels.flatMap(({ targets }) => targets)
    .map(({ expr }) => expr.replaceAll('$job', 'parties').replaceAll('$__rate_interval', '1m'));
  const withoutData = async () => {
    const answers = await Promise.all(queries.map(prometheus.values));
    return queries.filter((_, i) => !answers[i].some(Number.isFinite));
  };
  expect(queries.length).toBeGreaterThan(20);
  await expect.poll(withoutData, { interval: 500 }).toEqual([]);
  await Promise.all(stops.map((stop) => stop()));
  expect(await prometheus.values('quelea_players_online')).toEqual([6, 6]);
  const names = parse(readAsset('infra/monitoring/alerts.yaml')).groups[0].rules.map(({ alert }) => alert);
  expect(await prometheus.rules()).toMatchObject(names.map((name) => ({ name, health: 'ok' })));
  const expected = ['QueleaReplicaDown', 'QueleaStoreOutOfReach', 'QueleaRequestsFailing'];
  expect((await prometheus.firing()).filter((name) => expected.includes(name))).toEqual([]);

  expect(await prometheus.firing()).not.toContain('QueleaStoreFull');
  await fillTo(store, 0.97);
  await expect.poll(prometheus.firing).toContain('QueleaStoreFull');
  expect(await prometheus.values('quelea_store_up')).toEqual([1, 1]);

  await two.close();
  await store.stop();

  const fail = async () => {
    await Promise.all(Array.from({ length: 20 }, () => one.api.heartbeat()));
    return prometheus.firing();
  };
  await expect.poll(fail).toEqual(expect.arrayContaining(expected));
  expect(await prometheus.values('quelea_players_online')).toEqual([]);
});

test('a queue that stands still fires its alert until a ticket is placed, and an autoscaler reads what it needs', async () => {
  const port = await freePort();
  const { enter, queues, report, advance } = await withGames(
    { QUELEA_METRICS_LISTEN: `${port}` },
    { size: 1, runsTimers: false },
  );
  const prometheus = await prometheusFor([port]);
  const [, wanted] = /```promql\n(.*)/.exec(readAsset('docs/monitoring.md'));
  const [, scaling] = /query: \|\n(.*?)```/s.exec(readAsset('docs/kubernetes.md'));
  const podsWanted = () => prometheus.values(scaling.replace(/kube_deployment\w+{.*?}/, 'vector(3)'));
  const isStuck = async () => (await prometheus.firing()).includes('QueleaQueueStuck');
  await expect.poll(() => prometheus.values(wanted)).toEqual([0]);
  expect(await podsWanted()).toEqual([0]);

  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await report('bw-1', playing('a', 1, 1));
  for (const player of [ada, bo]) await queues(player);
  await expect.poll(() => prometheus.values(wanted)).toEqual([2]);
  expect([await podsWanted(), await isStuck()]).toEqual([[4], false]);

  advance(11 * 60_000);
  await expect.poll(isStuck).toBe(true);

  await report('bw-1', open('a', 1));
  await ada.movesTo('bw-1');
  await report('bw-1', open('a', 1, [ada]));
  await expect.poll(isStuck).toBe(false);
  expect(await prometheus.values('quelea_queue_oldest_seconds > bool 600')).toEqual([1]);
});
