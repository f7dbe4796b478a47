import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../infra/redis.ts';
import { clientFor, outcome } from '../support/client.ts';
import { healthOf } from '../support/heartbeats.ts';
import { ada, bo, cable, cy, network, playerNamed } from '../support/network.ts';
import { quelea } from '../support/quelea.ts';
import { asOwner } from '../support/start-store.ts';
import { StoreCluster } from '../support/store-cluster.ts';

const SOON_ALONE = { QUELEA_PARTY_ALONE_TIMEOUT: '500ms', QUELEA_PARTY_ALONE_WARNING: '0s' };

let cluster;
beforeAll(async () => {
  cluster = await StoreCluster.start();
});
afterAll(() => cluster.stop());

const rootOf = ({ replicas }) => replicas[0].store.keys.root;

async function expectToServe(api) {
  const player = playerNamed('Ed');
  await expect.poll(() => outcome(api.send('PUT', '/v1/proxies/p2/players', [player]))).toBe(204);
  await expect.poll(async () => (await api.create(player)).status).toBe(201);
  await expect.poll(async () => (await api.invite(player, { name: 'Nobody' })).status).toBe(404);
}

/** A timer ends this party, and each replica's stream tells of it. */
async function expectTimersAndStreams({ replicas, api }) {
  for (const replica of replicas) await expect.poll(() => outcome(replica.api.heartbeat())).toBe(204);
  const player = playerNamed('Flo');
  await api.login(player);
  const streams = await Promise.all(replicas.map((replica) => replica.api.listen()));
  await api.create(player);
  for (const stream of streams) await expect.poll(() => stream.types).toContain('party.disbanded');
}

test('any one node is enough to find the cluster, and a network has all its keys in one slot', async () => {
  for (const { uri } of [cluster.nodes[0], cluster.nodes[1], cluster.nodes[5]]) {
    const net = await network({ ...SOON_ALONE, REDIS_URI: uri });
    await net.party(ada, bo);
    await expectToServe(net.api);
    await expectTimersAndStreams(net);

    const { slot, primary } = await cluster.shardOf(rootOf(net));
    const keysOn = (node) => asOwner(node, (redis) => redis.keys(`${net.env.QUELEA_REDIS_PREFIX}*`));
    const all = new Set((await Promise.all(cluster.nodes.map(keysOn))).flat());
    const slots = await asOwner(primary, (redis) => Promise.all([...all].map((key) => redis.cluster('KEYSLOT', key))));
    expect(new Set(slots)).toEqual(new Set([slot]));
    expect(await quelea(['check'], net.env).exited).toBe(0);
    await Promise.all(net.replicas.map(({ close }) => close()));
  }
});

test.each([
  ['a planned failover', (key) => cluster.switchOver(key)],
  ["the primary's death", async (key) => onTestFinished(await cluster.losePrimary(key, 'SIGTERM'))],
  ['a moved slot', (key) => cluster.moveSlot(key)],
])('after %s, parties are whole, and timers, streams and the channel go on', async (_, fault) => {
  const env = { ...SOON_ALONE, QUELEA_REDIS_PREFIX: `${crypto.randomUUID()}:`, QUELEA_PARTY_ALONE_TIMEOUT: '2s' };
  const { primary } = await cluster.shardOf(`{${env.QUELEA_REDIS_PREFIX}q}`);
  // The one node that the replicas were given is the one that loses the keys.
  const net = await network({ ...env, REDIS_URI: primary.uri });
  await net.party(ada, bo, cy);

  await fault(rootOf(net));

  expect((await cluster.shardOf(rootOf(net))).primary).not.toBe(primary);
  const heard = [];
  const subscriber = connect(cluster.uri).on('message', (_, event) => heard.push(JSON.parse(event).type));
  onTestFinished(() => subscriber.on('error', () => {}).disconnect());
  await subscriber.subscribe(net.keys.channel);
  await expectTimersAndStreams(net);
  await expect.poll(() => heard).toContain('party.disbanded');
  expect([await net.membersWith(ada), await net.violations()]).toEqual([['Ada', 'Bo', 'Cy'], []]);
});

test('while half of the slot has moved, a command gets 503 and changes nothing', async () => {
  const net = await network({ REDIS_URI: cluster.uri });
  await net.party(ada, bo, cy);

  await cluster.moveSlot(rootOf(net), async () => {
    for (const player of [ada, bo, cy]) expect(await outcome(net.api.leave(player))).toBe('unavailable');
  });

  for (const { api } of net.replicas) await expect.poll(() => outcome(api.heartbeat())).toBe(204);
  expect([await net.membersWith(ada), await net.violations()]).toEqual([['Ada', 'Bo', 'Cy'], []]);
  expect(net.logs.filter(({ level }) => level === 'error')).toEqual([]);
});

test('a replica that starts before its cluster can be reached finds out later', async () => {
  const link = await cable(cluster.nodes[0].uri);
  link.cut();
  const service = quelea(['dev'], { REDIS_URI: link.uri, QUELEA_REDIS_PREFIX: 'late:' });
  const api = clientFor([await service.url]);
  expect(await healthOf(api)).toBe('DOWN');

  link.mend();

  await expectToServe(api);
  expect(await service.stop('SIGTERM')).toBe(0);
});
