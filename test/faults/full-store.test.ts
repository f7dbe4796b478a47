import { expect, test } from 'vitest';
import { FLOOD_LIMITS } from '../../actors/plans/flood.ts';
import { stage } from '../api/players/stage.ts';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, di, network, playerNamed } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';
import { fillTo } from '../support/store-faults.ts';

const MEGABYTE = 2 ** 20;
const FULL = { status: 'UP', warnings: ['store-full'] };
const keyed = () => ({ 'idempotency-key': crypto.randomUUID() });
const logBytes = ({ redis, keys }) => redis.memory('USAGE', keys.log, 'SAMPLES', 0);

/** Appends entries of 16 kB that say nothing. */
async function fillLog({ replicas: [{ store }] }, megabytes) {
  for (let i = 0; i < megabytes * 16; i++)
    await store.commit({ entries: Array(4).fill(['notice', `{"audience":[]}${' '.repeat(16_384)}`]) });
}

test.each(['/party', '/party list', '/party nonsense', '/party kick Nobody', '/party public off', '/party invite'])(
  'the answer to %j changed nothing, so it is not kept; and a macro of it is stopped',
  async (line) => {
    const { partyOf, redis, keys } = await stage();
    const [leader] = await partyOf('Ada', 'Bo');

    const answers = [];
    for (let i = 0; i <= Math.max(...Object.values(FLOOD_LIMITS)); i++)
      answers.push(await leader.types(line, {}, keyed()));

    expect(await redis.keys(keys.answer('*'))).toEqual([]);
    expect(answers[0][0]).not.toMatch(/^Easy there/);
    expect(answers.at(-1)).toEqual([expect.stringMatching(/^Easy there/)]);
  },
);

test("a typed command's answer is kept for ten minutes, and a REST command's for a day", async () => {
  const { partyOf, api, redis, keys } = await stage();
  const [leader] = await partyOf('Ada', 'Bo');

  await leader.types('/pc hi', {}, keyed());
  await api.leave(leader, keyed());

  const minutes = await Promise.all((await redis.keys(keys.answer('*'))).map((key) => redis.pttl(key)));
  expect(minutes.map((ms) => Math.round(ms / 60_000)).sort((a, b) => a - b)).toEqual([10, 1440]);
});

test('/party list takes no lock', async () => {
  const { partyOf, api, redis, keys } = await stage();
  const [leader] = await partyOf('Ada', 'Bo');
  await redis.set(keys.lock((await api.partyOf(leader)).body.id), 'somebody else');

  expect(await leader.types('/party list')).toHaveLength(3);
});

test('a line whose plan has to run twice counts once', async () => {
  const { partyOf, advance, redis, keys } = await stage({ QUELEA_RECONNECT_GRACE: '1s' });
  const [leader, away] = await partyOf('Ada', 'Bo', 'Cy');
  await away.disconnects();
  advance(1000);

  await leader.types('/pc hi');

  expect(await redis.strlen(keys.flood(leader.id, 'chat'))).toBe(1);
});

test.each([
  ['tells', '+@all'],
  ['does not tell', '+@all -memory'],
])('on a store that %s its size, the log is bounded in bytes, and a stream misses nothing', async (_, rights) => {
  const store = await ownStore({ users: [`parties on >secret ~* &* ${rights}`] });
  const net = await network({ REDIS_URI: store.uri, QUELEA_EVENT_LOG_MEGABYTES: '8' }, { size: 0 });
  const replica = await net.addReplica({ REDIS_URI: `redis://parties:secret@127.0.0.1:${store.port}` });
  Object.assign(net, { replicas: [replica], api: replica.api });
  await net.api.login(ada);
  const { body: party } = await net.api.create(ada);
  const stream = await net.api.listen();

  for (let megabytes = 0; megabytes < 24; megabytes++) {
    await fillLog(net, 1);
    await net.api.chat(party, ada, { message: 'hi' });
    await expect.poll(() => stream.types).toHaveLength(megabytes + 1);
  }

  await expect.poll(() => logBytes(net)).toBeLessThanOrEqual(8 * MEGABYTE);
  expect(await logBytes(net)).toBeGreaterThan(4 * MEGABYTE);
  expect(stream.isEnded).toBe(false);
});

test('a store that the log has filled beyond its limit recovers by itself', async () => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri }, { size: 1 });
  const party = await net.party(ada, bo);
  await fillLog(net, 32);

  await fillTo(store, 1.2);

  await expect.poll(() => logBytes(net)).toBeLessThan(10 * MEGABYTE);
  await expect.poll(async () => (await net.api.get('/health')).body).toEqual({ status: 'UP' });
  expect(await outcome(net.api.chat(party, ada, { message: 'hi' }))).toBe(202);
});

async function filledByOthers(share) {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri, QUELEA_RECONNECT_GRACE: '1m' }, { size: 1 });
  const party = await net.party(ada, bo, cy);
  await net.online(di);
  for (let i = 0; i < 48; i++) await net.redis.set(`somebody else's ${i}`, Buffer.alloc(MEGABYTE, i + 128));
  const makeRoom = await fillTo(store, share);
  await expect.poll(async () => (await net.api.get('/health')).body).toEqual(FULL);
  return { ...net, party, makeRoom };
}

test('near its limit, a store refuses growth and says so, and still lets players leave and come back', async () => {
  const { api, party, makeRoom, membersWith, violations } = await filledByOthers(0.94);
  const stream = await api.listen('/v1/events?proxyId=p1');
  expect(await outcome(api.get('/health/readiness'))).toBe(200);

  for (const growth of [api.login(playerNamed('New')), api.invite(ada, di), api.create(di)]) {
    const { status, body, headers } = await growth;
    expect([status, body.detail, headers.get('retry-after')]).toEqual([503, 'The store is full.', '1']);
  }
  for (const relief of [() => api.heartbeat(), () => api.disconnect(bo), () => api.login(bo), () => api.leave(cy)])
    expect(await outcome(relief())).toBe(204);
  expect(await membersWith(ada)).toEqual(['Ada', 'Bo']);
  expect(stream.isEnded).toBe(false);

  await makeRoom();
  // So that the login that was refused is made up for.
  await stream.ends();
  expect(await outcome(api.chat(party, ada, { message: 'hi' }))).toBe(202);
  expect(await violations()).toEqual([]);
});

test('beyond its limit, a store gives 503 and never 500, and all is whole afterwards', async () => {
  const { api, party, makeRoom, violations } = await filledByOthers(1.5);

  for (const call of [api.login(playerNamed('New')), api.leave(cy), api.heartbeat()])
    expect((await call).body).toMatchObject({ code: 'unavailable', detail: 'The store is full.' });

  expect([await outcome(api.get('/health/readiness')), await outcome(api.party(party))]).toEqual([200, 200]);

  await makeRoom();
  await expect.poll(async () => (await api.get('/health')).body).toEqual({ status: 'UP' });
  expect((await api.party(party)).body).toEqual(party);
  expect(await violations()).toEqual([]);
});

test('a commit that memory runs out for is answered with 503, in the words of either store', async () => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri }, { size: 1 });
  const { store: scripts } = net.replicas[0];
  await net.redis.set('ballast', Buffer.alloc(16 * MEGABYTE, 200));
  await fillTo(store, 2);

  const write = () => scripts.commit({ writes: [['SET', net.keys.pulse, '']] }).catch((error) => error);

  await expect.poll(write).toMatchObject({ name: 'Outage', message: 'The store is full.' });
});

test('once there is room again, timers that were torn meanwhile are put back, or removed if nobody needs them', async () => {
  const { api, party, makeRoom, redis, replicas, repaired } = await filledByOthers(0.94);
  const queue = replicas[0].timers.queues['alone-timeout'];
  for (const member of [bo, cy]) await api.leave(member);
  await repaired();
  const [needed] = await queue.getDelayed();
  const spare = await queue.add('alone-timeout', needed.data, { jobId: `spare_${party.id}`, delay: 60_000 });
  await redis.zrem(queue.toKey('delayed'), needed.id, spare.id);

  await makeRoom();

  await expect.poll(() => queue.getJobState(needed.id)).toBe('delayed');
  expect(await redis.exists(queue.toKey(spare.id))).toBe(0);
});
