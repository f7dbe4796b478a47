import { expect, onTestFinished, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { healthOf, keepAlive } from '../support/heartbeats.ts';
import { ada, bo, cable, cy, network } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';
import { asOwner } from '../support/start-store.ts';
import { caughtUp, follow } from '../support/store-faults.ts';

const recovery = ({ replicas }) => Promise.all(replicas.map(({ api }) => expect.poll(() => healthOf(api)).toBe('UP')));

const OUTAGES = {
  away: { begin: (store, { redis }) => redis.save().then(() => store.stop()), end: (store) => store.restart() },
  frozen: { begin: (store) => process.kill(store.pid, 'SIGSTOP'), end: (store) => process.kill(store.pid, 'SIGCONT') },
  'only able to read': {
    async begin(store) {
      const primary = await ownStore();
      await follow(primary, store);
      await caughtUp(primary, store);
      await asOwner(primary, (redis) => redis.replicaof('NO', 'ONE'));
      await follow(store, primary);
    },
    end: (store) => asOwner(store, (redis) => redis.replicaof('NO', 'ONE')),
  },
};

test.each(Object.entries(OUTAGES))(
  'while the store is %s for longer than the proxy timeout, requests get prompt 503s, and afterwards every party is whole',
  async (_, { begin, end }) => {
    const store = await ownStore();
    onTestFinished(() => process.kill(store.pid, 'SIGCONT'));
    const net = await network({ REDIS_URI: store.uri, QUELEA_PROXY_TIMEOUT: '2s' });
    const party = await net.party(ada, bo);
    await net.api.login(cy, 'witness');
    const stream = await net.api.listen();
    await net.api.heartbeat('p1');

    await begin(store, net);
    for (const over = Date.now() + 3500; Date.now() < over; ) {
      const started = Date.now();
      const chats = [1, 2, 3, 4, 5, 6].map(() => net.api.chat(party, ada, { message: 'lost' }));
      const [health, beat, ...rest] = await Promise.all([net.api.get('/health'), net.api.heartbeat('p1'), ...chats]);
      expect(Date.now() - started).toBeLessThan(2000);
      expect([health.status, health.body]).toEqual([503, { status: 'DOWN' }]);
      expect([beat.body.code, beat.headers.get('retry-after')]).toEqual(['unavailable', '1']);
      expect(rest.map(({ status }) => status)).toEqual(chats.map(() => 503));
    }
    await end(store, net);
    await recovery(net);

    // Overdue timers get their chance before the next heartbeat. The witness never speaks again: it shows that they run.
    const { queues } = net.replicas[0].timers;
    const dueTimes = async () =>
      (await queues['proxy-heartbeat'].getDelayed()).filter(({ data }) => Date.parse(data.dueAt) > Date.now());
    await expect.poll(dueTimes).toHaveLength(2);
    keepAlive(net.api, 'p1');
    await expect.poll(() => net.redis.smembers(net.keys.proxies)).toEqual(['p1']);

    expect((await net.api.party(party)).body).toEqual(party);
    await expect.poll(() => outcome(net.api.warp(party, ada, { server: 'game-1' }))).toBe(202);
    await stream.shows('party.warp');
  },
);

test('a replica that starts before its store serves, and runs timers, once the store is there', async () => {
  const store = await ownStore();
  await store.stop();
  const net = await network({
    REDIS_URI: store.uri,
    QUELEA_PARTY_ALONE_TIMEOUT: '200ms',
    QUELEA_PARTY_ALONE_WARNING: '0s',
  });
  expect(await outcome(net.api.get('/v1/events'))).toBe('unavailable');

  await store.restart();
  await recovery(net);

  const stream = await net.api.listen();
  await net.online(ada);
  await net.api.create(ada);
  await stream.shows('party.created', 'party.disbanded');
});

test.each([
  ['restarts empty', (store) => store.restart()],
  ['is flushed', (_, redis) => redis.flushall()],
])('when the store %s, streams end, a resume is reset, and proxies report their players again', async (_, empty) => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri });
  await net.party(ada, bo);
  const streams = [await net.api.listen(), await net.api.listen()];

  await empty(store, net.redis);

  for (const stream of streams) await stream.ends();
  await recovery(net);
  const resumed = await net.api.listen('/v1/events', { 'last-event-id': streams[0].position });
  await net.api.snapshot([ada, bo]);
  await net.api.invite(ada, bo);
  await resumed.shows('stream.reset', 'party.created', 'party.invited');
});

test('a store that comes back from an older snapshot is noticed, even if all that it lost was a login', async () => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri, QUELEA_SSE_KEEPALIVE: '20ms' }, { size: 1 });
  await net.party(ada);
  const stream = await net.api.listen();
  const saved = stream.position;
  await net.redis.save();
  await net.online(bo);
  await expect.poll(() => stream.position).not.toBe(saved);

  await store.restart();

  await stream.ends();
});

test.each(['cut', 'jam'])(
  "when a replica's connection to the store meets a %s, its open streams miss nothing",
  async (fault) => {
    const link = await cable();
    const net = await network({}, { size: 1 });
    const fragile = await net.addReplica({ REDIS_URI: link.uri });
    const party = await net.party(ada);
    const stream = await fragile.api.listen();

    link[fault]();
    await expect.poll(() => healthOf(fragile.api)).toBe('DOWN');
    for (const message of ['1', '2']) await net.api.chat(party, ada, { message });
    link.mend();
    await net.api.chat(party, ada, { message: '3' });

    await expect.poll(() => stream.events.map(({ payload }) => payload.message)).toEqual(['1', '2', '3']);
    expect(stream.isEnded).toBe(false);
  },
);

test.each([
  ['login', (api) => api.login(bo, 'p1')],
  ['disconnect', (api) => api.disconnect(ada, 'p1')],
  ['snapshot', (api) => api.snapshot([], 'p1')],
])("a failed %s ends that proxy's stream on another replica, so that it reports again", async (_, report) => {
  const link = await cable();
  const net = await network({}, { size: 1 });
  const fragile = await net.addReplica({ REDIS_URI: link.uri });
  await net.online(ada, cy);
  const [own, other] = [await net.api.listen('/v1/events?proxyId=p1'), await net.api.listen('/v1/events?proxyId=p2')];

  link.cut();
  expect(await outcome(report(fragile.api))).toBe('unavailable');
  link.mend();

  await own.ends();
  await net.api.create(cy);
  await other.shows('party.created');
});
