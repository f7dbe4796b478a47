import { expect, inject, onTestFinished, test } from 'vitest';
import { decide } from '../../actors/plans/decide.ts';
import { lockParty } from '../../actors/plans/locks.ts';
import { cableTo } from '../support/cable.ts';
import { clientFor, outcome } from '../support/client.ts';
import { keepAlive } from '../support/heartbeats.ts';
import { ada, bo, cy, di, network } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';
import { quelea } from '../support/quelea.ts';

async function replicaProcess(env) {
  const running = quelea(['dev'], env);
  return { ...running, api: clientFor([await running.url]) };
}

const storeTime = async ({ redis }) => (await redis.time()).reduce((seconds, micros) => seconds * 1000 + micros / 1000);

test('a command that stalls past its lease, while another replica changes the party, writes nothing', async () => {
  const net = await network({ QUELEA_REDIS_LOCK_TTL: '500ms', QUELEA_REDIS_LOCK_WAIT: '5s' });
  const party = await net.party(ada, bo);
  const stream = await net.api.listen();

  const stalled = net.replicas[0].dispatcher.run(async (tx) => {
    await lockParty(tx, party.id);
    expect(await outcome(net.replicas[1].api.promote(party, ada, { targetId: bo.id }))).toBe(200);
    return decide(tx, party.id, { type: 'kick', actorId: ada.id, targetId: bo.id });
  });

  await expect(stalled).rejects.toMatchObject({ code: 'lock-timeout' });
  expect((await net.api.party(party)).body).toEqual({ ...party, leaderId: bo.id, version: 3 });
  await net.api.chat(party, bo, { message: 'still here' });
  await stream.shows('party.leader-changed', 'party.chat');
});

test('a command that stalls past the hold on its Idempotency-Key, while a retry runs, writes nothing', async () => {
  const net = await network({ QUELEA_IDEMPOTENCY_LOCK: '500ms' });
  const party = await net.party(ada);
  const stream = await net.api.listen();
  const once = { clientId: 'proxy', key: 'k', request: 'chat' };
  const chat = async (tx) => {
    await lockParty(tx, party.id);
    await decide(tx, party.id, { type: 'chat', actorId: ada.id, message: 'once' });
    return { status: 202 };
  };

  const answer = await net.replicas[0].dispatcher.run(async (tx) => {
    await tx.read([]);
    await expect.poll(() => net.replicas[1].dispatcher.run(chat, once)).toEqual({ status: 202 });
    return chat(tx);
  }, once);

  expect(answer).toEqual({ status: 202 });
  await net.api.disband(party, ada);
  await stream.shows('party.chat', 'party.disbanded');
});

test('a replica dies between its commit and its answer, and the retry on another gets the stored answer', async () => {
  const link = await cableTo(inject('redisUri'));
  onTestFinished(link.close);
  const net = await network({}, { size: 1 });
  const doomed = await replicaProcess({ ...net.env, REDIS_URI: link.uri });
  await net.online(ada, bo);
  const stream = await net.api.listen();
  const key = { 'idempotency-key': 'k' };

  link.jamAfter('party.invited');
  const first = doomed.api.invite(ada, bo, key).catch(() => ({}));
  await stream.shows('party.created', 'party.invited');
  await doomed.stop('SIGKILL');
  expect((await first).status).not.toBe(201);

  const retry = await net.api.invite(ada, bo, key);
  expect([retry.status, retry.body]).toEqual([201, { partyId: stream.events[1].partyId, ...stream.events[1].payload }]);
  await net.api.leave(ada);
  await stream.shows('party.created', 'party.invited', 'party.left', 'party.disbanded');
});

test('all replicas die with deadlines pending, and when they start again each takes effect once', async () => {
  const env = {
    QUELEA_INVITE_TTL: '2s',
    QUELEA_PARTY_ALONE_TIMEOUT: '2s',
    QUELEA_PARTY_ALONE_WARNING: '0s',
    QUELEA_RECONNECT_GRACE: '2s',
  };
  const net = await network(env, { size: 1, runsTimers: false });
  const doomed = await replicaProcess(net.env);
  await net.party(bo, cy);
  await net.online(ada, di);
  const stream = await net.api.listen();
  await doomed.api.create(ada);
  await doomed.api.disconnect(cy);
  const { body: invite } = await doomed.api.invite(bo, di);
  await doomed.stop('SIGKILL');
  await expect.poll(() => storeTime(net)).toBeGreaterThan(Date.parse(invite.expiresAt));

  await Promise.all([1, 2].map(() => net.addReplica({}, { runsTimers: true })));

  await expect.poll(() => net.redis.scard(net.keys.parties)).toBe(0);
  await expect.poll(() => stream.types.slice(3).sort()).toEqual(['party.disbanded', 'party.disbanded', 'party.left']);
  expect(await net.redis.hkeys(net.keys.player(di.id))).toEqual(['presence']);
});

test('a job whose worker was killed comes again', async () => {
  const env = { QUELEA_PARTY_ALONE_TIMEOUT: '500ms', QUELEA_PARTY_ALONE_WARNING: '0s', QUELEA_REDIS_LOCK_WAIT: '1m' };
  const net = await network(env, { size: 1, runsTimers: false });
  const doomed = await replicaProcess(net.env);
  const stream = await net.api.listen();
  const party = await net.party(ada);
  await net.redis.set(net.keys.lock(party.id), 'somebody else');
  await expect.poll(() => net.replicas[0].timers.queues['alone-timeout'].getActiveCount()).toBe(1);

  await doomed.stop('SIGKILL');
  await net.redis.del(net.keys.lock(party.id));
  await net.addReplica({}, { runsTimers: true });

  await stream.shows('party.created', 'party.disbanded');
});

test.each([
  ['killed', (replica) => replica.stop('SIGKILL'), (_, env) => replicaProcess(env)],
  ['frozen', (replica) => replica.child.kill('SIGSTOP'), (replica) => replica.child.kill('SIGCONT') && replica],
])('after all replicas were %s for longer than the proxy timeout, every party is whole', async (_, stop, bringBack) => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '2s' }, { size: 1, runsTimers: false });
  const only = await replicaProcess(net.env);
  const party = await net.party(ada, bo);
  await only.api.login(cy, 'witness');
  await stop(only);
  const silentSince = await storeTime(net);
  await expect.poll(() => storeTime(net)).toBeGreaterThan(silentSince + 2500);

  const { api } = await bringBack(only, net.env);

  const jobs = () => net.replicas[0].timers.queues['proxy-heartbeat'].getDelayed();
  await expect
    .poll(async () => (await jobs()).filter(({ data }) => Date.parse(data.dueAt) > Date.now()))
    .toHaveLength(2);
  keepAlive(api, 'p1');
  await expect.poll(() => net.redis.smembers(net.keys.proxies)).toEqual(['p1']);
  expect((await api.party(party)).body).toEqual(party);
});

test('SIGTERM ends the streams, finishes the running command and the running job, and exits 0', async () => {
  const env = { QUELEA_REDIS_LOCK_WAIT: '1m', QUELEA_PARTY_ALONE_TIMEOUT: '1s', QUELEA_PARTY_ALONE_WARNING: '0s' };
  const net = await network(env, { size: 1, runsTimers: false });
  const leaving = await replicaProcess(net.env);
  const locks = [await net.party(ada, bo), await net.party(cy)].map(({ id }) => net.keys.lock(id));
  for (const lock of locks) await net.redis.set(lock, 'somebody else');
  const [own, elsewhere] = [await leaving.api.listen(), await net.api.listen()];
  const queue = net.replicas[0].timers.queues['alone-timeout'];
  const running = leaving.api.invite(ada, await net.online(di).then(() => di), { 'idempotency-key': 'k' });
  await expect.poll(() => net.redis.keys(net.keys.answer('*'))).toHaveLength(1);
  await expect.poll(() => queue.getActiveCount()).toBe(1);

  const exit = leaving.stop('SIGTERM');
  await own.ends();
  await net.redis.del(locks);

  expect([await outcome(running), await exit]).toEqual([201, 0]);
  await expect.poll(() => elsewhere.types.sort()).toEqual(['party.disbanded', 'party.invited']);
  expect(await queue.getJobCountByTypes('active', 'waiting', 'delayed')).toBe(0);
});

test('SIGTERM exits 0 within seconds while the store is away', async () => {
  const store = await ownStore();
  const leaving = quelea(['dev'], { REDIS_URI: store.uri });
  await leaving.url;
  await store.stop();

  expect(await leaving.stop('SIGTERM')).toBe(0);
  expect(leaving.output).not.toContain('cut short');
});
