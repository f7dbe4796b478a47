import { expect, test } from 'vitest';
import { createClient } from '../../clients/typescript/index.ts';
import { clientFor, outcome } from '../support/client.ts';
import { openLoop, rawRequest } from '../support/load.ts';
import { ada, bo, cable, network, playerNamed } from '../support/network.ts';
import { quelea } from '../support/quelea.ts';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A replica whose store is 100 ms away can serve some 600 commands a second, on a fast machine or a slow one. */
async function slowReplica(env = {}) {
  const net = await network(env, { size: 1, runsTimers: false });
  const link = await cable(net.env.REDIS_URI, 100);
  const url = await quelea(['dev'], { ...net.env, REDIS_URI: link.uri }).url;
  return { net, api: clientFor([url]), port: Number(new URL(url).port) };
}

test('beyond its capacity a replica refuses at once, and still hears proxies and game servers, and then recovers', async () => {
  const { net, api, port } = await slowReplica({ QUELEA_PROXY_TIMEOUT: '2s' });
  const party = await net.party(ada, bo);
  const nextRequest = () => rawRequest('POST', `/v1/players/${crypto.randomUUID()}/commands`, { line: '/party' });
  await api.partyOf(ada);

  let isOver = false;
  const load = openLoop({ port, perSecond: 2000, ms: 5000, nextRequest }).finally(() => {
    isOver = true;
  });
  const others = [];
  while (!isOver) {
    const calls = [api.heartbeat('p1'), api.login(playerNamed('New')), api.report('bw-1', []), api.get('/health')];
    others.push(...(await Promise.all(calls.map(outcome))));
  }
  const { 0: unanswered, 200: served, 503: refused } = await load;

  expect(new Set(others)).toEqual(new Set([204, 200]));
  expect(unanswered).toBeUndefined();
  expect(served.length).toBeGreaterThan(1000);
  expect(refused.length).toBeGreaterThan(1000);
  expect(median(refused)).toBeLessThan(1000);
  expect((await api.party(party)).body).toEqual(party);
});

test('a report that is refused for overload has its proxy report again', async () => {
  const { net, port } = await slowReplica();
  const stream = await net.api.listen('/v1/events?proxyId=p1');
  const nextRequest = () => rawRequest('PUT', `/v1/proxies/p1/players/${crypto.randomUUID()}`, { name: 'Ada' });

  const { 503: refused } = await openLoop({ port, perSecond: 2000, ms: 1500, nextRequest });

  expect(refused.length).toBeGreaterThan(0);
  await stream.ends();
});

test('a replica that is behind declares nobody dead', async () => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '500ms' }, { size: 1, runsTimers: false });
  const [{ store, proxies, timers }] = net.replicas;
  const { connection } = store;
  await expect.poll(() => connection.uptime.steadyForMs).toBeGreaterThan(500);
  await net.online(ada);
  const [job] = await timers.queues['proxy-heartbeat'].getDelayed();
  net.advance(1000);

  connection.pending += 1000;
  const refusal = await net.api.partyOf(ada);
  connection.pending -= 1000;

  expect([refusal.body.code, refusal.headers.get('retry-after')]).toEqual(['unavailable', '1']);
  expect(await proxies.checkOn('p1', job.id)).toBeGreaterThan(0);
  await expect.poll(() => proxies.checkOn('p1', job.id)).toBeUndefined();
});

test('our client waits as long as a 503 asks before it tries again', async () => {
  const link = await cable();
  const net = await network({ REDIS_URI: link.uri }, { size: 1 });
  const failedAt = [];
  const client = createClient({ url: net.replicas[0].url, onRetry: () => failedAt.push(performance.now()) });
  link.cut();

  const answer = client.invitesOf(ada.id);
  await expect.poll(() => failedAt).toHaveLength(2);
  link.mend();

  expect(await answer).toEqual([]);
  expect(failedAt[1] - failedAt[0]).toBeGreaterThanOrEqual(1000);
});

test('rosters beyond what a replica can apply soon are refused at once, and taken once there is room', async () => {
  const net = await network({}, { size: 1 });
  const [{ proxies }] = net.replicas;
  let finish;
  const big = proxies.rosters.admit(
    20_000,
    () =>
      new Promise((resolve) => {
        finish = resolve;
      }),
  );

  const { status, headers } = await net.api.snapshot([ada]);
  expect([status, headers.get('retry-after')]).toEqual([503, '1']);
  expect(await outcome(net.api.login(bo))).toBe(204);

  finish();
  await big;
  expect(await outcome(net.api.snapshot([ada]))).toBe(204);
});

/** Rosters wait, in the order in which they were sent, until `finish`. */
async function withRostersHeld() {
  const net = await network({}, { size: 1 });
  const { rosters } = net.replicas[0].proxies;
  const [turns, answers] = [[], []];
  for (const proxyId of ['a', 'b']) void rosters.inTurn(proxyId, () => new Promise((finish) => turns.push(finish)));
  return {
    ...net,
    async hold(players, proxyId = 'p1') {
      const seenUs = () => net.redis.hget(net.keys.proxy(proxyId), 'seenUs');
      const before = await seenUs();
      answers.push(outcome(net.api.snapshot(players, proxyId)));
      await expect.poll(seenUs).not.toBe(before);
    },
    async finish() {
      for (const finish of turns) finish();
      expect(new Set(await Promise.all(answers))).toEqual(new Set([204]));
    },
    playersOn: async (proxyId) => (await net.redis.smembers(net.keys.playersOn(proxyId))).sort(),
  };
}

test('a roster that waits for its turn undoes no login, move or hiding that came after it', async () => {
  const { api, online, hold, finish, playersOn } = await withRostersHeld();
  const listed = { ...ada, server: 'lobby-1', hidden: false };
  await online(listed);
  await hold([listed]);

  await online(bo);
  await api.send('PUT', `/v1/proxies/p1/players/${ada.id}/server`, { server: 'game-1' });
  await api.send('PUT', `/v1/players/${ada.id}/standing`, { hidden: true });
  await finish();

  expect(await playersOn('p1')).toEqual([ada.id, bo.id].sort());
  expect((await api.get(`/v1/staff/players?player=${ada.id}`)).body).toMatchObject({ server: 'game-1', hidden: true });
});

test('of two rosters that wait, the later has the last word, from the same proxy or another', async () => {
  const { hold, finish, playersOn } = await withRostersHeld();
  await hold([ada, bo]);
  await hold([bo], 'p2');
  await hold([]);

  await finish();

  expect([await playersOn('p1'), await playersOn('p2')]).toEqual([[], [bo.id]]);
});
