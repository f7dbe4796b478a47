import { spawn } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { json, Relay, redisTransport, topic } from '../../clients/relay/index.ts';
import { connect } from '../../infra/redis.ts';
import { outcome } from '../support/client.ts';
import { findRedis } from '../support/find.ts';
import { healthOf } from '../support/heartbeats.ts';
import { ada, bo, cable, cy, di, network } from '../support/network.ts';
import { ownStore, scratchFolder } from '../support/own-store.ts';
import { asOwner } from '../support/start-store.ts';
import { caughtUp, failOver, follow } from '../support/store-faults.ts';

const SOON_ALONE = { QUELEA_PARTY_ALONE_TIMEOUT: '500ms', QUELEA_PARTY_ALONE_WARNING: '0s' };

async function expectTimersToRing(net) {
  await expect.poll(() => outcome(net.api.login(cy))).toBe(204);
  const stream = await net.api.listen();
  await net.api.create(cy);
  await stream.shows('party.created', 'party.disbanded');
}

test('after a failover that leaves connections open, timers, streams, the channel and Relay all follow', async () => {
  const primary = await ownStore();
  const standby = await ownStore({ password: primary.password });
  const link = await cable(primary.uri);
  const net = await network({ ...SOON_ALONE, REDIS_URI: link.uri, QUELEA_RELAY_NAMESPACE: 'test' }, { size: 1 });
  await net.online(ada);
  const [{ store, relay }] = net.replicas;
  const reconnected = new Promise((resolve) => store.connection.once('admitted', resolve));

  await failOver(primary, standby, [link]);
  await reconnected;
  await expect.poll(() => healthOf(net.api)).toBe('UP');

  const heard = [];
  const subscriber = connect(standby.uri).on('message', (_, event) => heard.push(JSON.parse(event).type));
  const gameServer = new Relay({ nodeId: 'game', namespace: 'test', transport: redisTransport({ uri: standby.uri }) });
  onTestFinished(() => Promise.all([subscriber.disconnect(), gameServer.close()]));
  gameServer.subscribe(topic('party:updated', json()), ({ payload }) => heard.push(payload.operation));
  await Promise.all([subscriber.subscribe(net.keys.channel), gameServer.ready()]);
  await expect.poll(() => relay.metrics().relay_redis_reconnects_total).toBeGreaterThan(0);
  await relay.ready();

  await expectTimersToRing(net);
  await expect
    .poll(() => heard.sort())
    .toEqual(['PARTY_CREATED', 'PARTY_DISBANDED', 'party.created', 'party.disbanded']);
});

test('a store behind Sentinel is found, and followed to its next primary', async () => {
  const server = await findRedis();
  const primary = await ownStore({ server });
  const standby = await ownStore({ server, password: primary.password });
  await follow(standby, primary);
  await caughtUp(standby, primary);
  const [port, file] = [await getPort({ host: '127.0.0.1' }), join(await scratchFolder(), 'sentinel.conf')];
  const watch = [`monitor parties 127.0.0.1 ${primary.port} 1`, `auth-pass parties ${primary.password}`];
  await writeFile(file, ['bind 127.0.0.1', `port ${port}`, ...watch.map((line) => `sentinel ${line}`)].join('\n'));
  const process = spawn(server, [file, '--sentinel'], { stdio: 'ignore' });
  const sentinel = connect(`redis://127.0.0.1:${port}`).on('error', () => {});
  onTestFinished(() => [sentinel.disconnect(), process.kill('SIGKILL')]);
  await expect.poll(() => sentinel.ping()).toBe('PONG');

  const REDIS_URI = `redis-sentinel://:${primary.password}@127.0.0.1:${port}#parties`;
  const net = await network({ ...SOON_ALONE, REDIS_URI }, { size: 1 });
  await expectTimersToRing(net);
  const reconnected = new Promise((resolve) => net.replicas[0].store.connection.once('admitted', resolve));

  await expect.poll(() => sentinel.call('SENTINEL', 'FAILOVER', 'parties')).toBe('OK');
  await reconnected;

  await expectTimersToRing(net);
  expect(await asOwner(standby, (redis) => redis.role())).toContain('master');
});

test('timers that do not ring show in health, which stays UP', async () => {
  const net = await network(SOON_ALONE, { size: 1 });
  const [{ timers }] = net.replicas;
  const queue = timers.queues['alone-timeout'];
  await queue.pause();
  await net.party(ada);
  expect((await net.api.get('/health')).body).toEqual({ status: 'UP' });

  await expect.poll(() => queue.getWaitingCount()).toBe(1);
  net.advance(11_000);
  await expect.poll(async () => (await net.api.get('/health')).body.warnings).toEqual(['timers-overdue']);
  expect(await outcome(net.api.get('/health'))).toBe(200);
  expect((await timers.overdueMs())['alone-timeout']).toBeGreaterThan(10_000);

  await queue.resume();
  await expect.poll(async () => (await net.api.get('/health')).body).toEqual({ status: 'UP' });
});

test('with no worker at all, a timer is overdue from its time on', async () => {
  const net = await network(SOON_ALONE, { size: 1, runsTimers: false });
  await net.party(ada);
  const overdue = () => net.replicas[0].timers.overdueMs();

  await expect.poll(async () => (await overdue())['alone-timeout']).toBeGreaterThan(0);
  expect((await overdue())['proxy-heartbeat']).toBe(0);
});

const RESTORES = {
  'while the replicas run': (store) => store.restart(),
  'and the replicas start after it': async (store, net) => {
    await net.replicas[0].close();
    await store.restart();
    net.replicas[0] = await net.addReplica();
  },
};

test.each(Object.entries(RESTORES))('when a store is restored %s, no version is used again', async (_, restore) => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri }, { size: 1 });
  const party = await net.party(ada);
  await net.online(bo, cy, di);
  await net.api.setPublic(party, ada, { public: true });
  await net.redis.save();
  const lostTag = (await net.api.join(bo, ada)).headers.get('etag');
  const lostPartyTag = (await net.api.create(di)).headers.get('etag');
  const stream = await net.replicas[0].api.listen();
  await net.api.chat(party, ada, { message: 'lost' });
  await stream.shows('party.chat');

  await restore(store, net);
  const { api } = net.replicas[0];
  await expect.poll(() => outcome(api.join(cy, ada))).toBe(200);

  const { status, body } = await api.party(party, { 'if-none-match': lostTag });
  expect([status, body.members.map(({ name }) => name)]).toEqual([200, ['Ada', 'Cy']]);
  expect(await outcome(api.disband(party, ada, {}, { 'if-match': lostTag }))).toBe('precondition-failed');
  expect(await outcome(api.party(party, { 'if-none-match': `"${body.version}"` }))).toBe(304);
  expect((await api.leave(cy).then(() => api.party(party))).body.version).toBe(body.version + 1);

  expect((await api.create(di)).headers.get('etag')).toBe(lostPartyTag);
  expect(await outcome(api.partyOf(di, { 'if-none-match': lostPartyTag }))).toBe(200);
});
