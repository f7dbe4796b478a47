import { expect, test } from 'vitest';
import { openPage } from '../support/browser.ts';
import { outcome } from '../support/client.ts';
import { keepAlive } from '../support/heartbeats.ts';
import { ada, bo, cable, cy, di, network } from '../support/network.ts';

const connected = (player, connectionId = 'first') => ({ ...player, connectionId });
const knownProxies = async ({ redis, keys }) => (await redis.smembers(keys.proxies)).sort();

/** Waits until every proxy's timer has rung so often. */
async function timersRing({ replicas }, times) {
  const { proxies } = replicas[0];
  const rung = new Map();
  for (const replica of replicas) {
    const checkOn = replica.proxies.checkOn.bind(replica.proxies);
    replica.proxies.checkOn = (id, timerId) =>
      checkOn(id, timerId).finally(() => rung.set(id, (rung.get(id) ?? 0) + 1));
  }
  const { lives } = await proxies.list();
  await expect.poll(() => lives.every(({ proxyId }) => rung.get(proxyId) >= times)).toBe(true);
}

test('while no proxy gets through, none is declared dead, and afterwards only one that stays silent is', async () => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '1500ms' }, { size: 1 });
  const party = await net.party(ada, bo);
  await net.api.login(bo, 'p2');
  await net.api.login(cy, 'gone');

  await timersRing(net, 3);
  expect(await knownProxies(net)).toEqual(['gone', 'p1', 'p2']);
  const backAt = Date.now();
  await net.api.heartbeat('p1');
  keepAlive(net.api, 'p1');
  keepAlive(net.api, 'p2');

  await expect.poll(() => knownProxies(net)).toEqual(['p1', 'p2']);
  expect(Date.now() - backAt).toBeGreaterThanOrEqual(1500);
  expect((await net.api.party(party)).body).toEqual(party);
});

test('by default, a party outlives a restart of all proxies, and its leader keeps the lead', async () => {
  const net = await network();
  const party = await net.party(connected(ada), connected(bo));

  await net.api.snapshot([], 'p1');
  net.advance(119_000);
  await net.api.snapshot([connected(bo, 'second'), connected(ada, 'second')], 'p1');

  expect((await net.api.party(party)).body).toEqual({ ...party, version: 6 });
});

test.each([
  ['', connected(bo), 120_000],
  ['', bo, 0],
  ['30s', connected(bo), 30_000],
  ['30s', bo, 30_000],
  ['0s', connected(bo), 0],
])('with QUELEA_RECONNECT_GRACE=%s, a login such as %o keeps its seat for %d ms', async (grace, player, ms) => {
  const net = await network({ QUELEA_RECONNECT_GRACE: grace });
  await net.party(ada, player);
  const stream = await net.api.listen();

  await net.api.disconnect(player);

  await stream.shows(ms ? 'party.member-away' : 'party.left');
  const [{ members, occurredAt }] = stream.events;
  expect(Date.parse(members[1]?.awayUntil ?? occurredAt) - Date.parse(occurredAt)).toBe(ms);
});

test.each([60, -3600])(
  "when the store's clock steps by %d s, a living proxy stays and a dead one goes",
  async (step) => {
    const link = await cable();
    const net = await network({ REDIS_URI: link.uri, QUELEA_PROXY_TIMEOUT: '2s' });
    const party = await net.party(ada, bo);
    await net.api.login(cy, 'dead');
    // The timers ring right after the step, before any heartbeat by the new clock.
    const steady = () => net.replicas.every(({ store }) => store.connection.uptime.steadyForMs > 2000);
    const beatBoth = () => Promise.all([net.api.heartbeat('p1'), net.api.heartbeat('dead')]);
    await expect.poll(() => beatBoth().then(steady)).toBe(true);
    await net.api.disconnect(cy, 'dead');
    await net.api.login(cy, 'dead');
    const [{ timers, proxies }] = net.replicas;
    const jobs = await timers.queues['proxy-heartbeat'].getJobs(['delayed', 'waiting', 'active']);

    link.setClockAhead(step);
    await net.api.heartbeat('witness');
    for (const { id, data } of jobs) await proxies.checkOn(data.subject, id);
    keepAlive(net.api, 'p1');

    await expect.poll(() => knownProxies(net)).toEqual(['p1']);
    expect((await net.api.party(party)).body).toEqual(party);
    expect(await outcome(net.api.create(cy))).toBe('player-not-online');
  },
);

test("when the store's clock steps ahead, the only proxy stays", async () => {
  const link = await cable();
  const net = await network({ REDIS_URI: link.uri, QUELEA_PROXY_TIMEOUT: '1s' }, { size: 1 });
  const [{ timers, proxies, store }] = net.replicas;
  await expect.poll(() => store.connection.uptime.steadyForMs).toBeGreaterThan(1000);
  await net.party(ada, bo);
  const [job] = await timers.queues['proxy-heartbeat'].getDelayed();

  link.setClockAhead(60);

  expect(await proxies.checkOn('p1', job.id)).toBeGreaterThan(0);
  expect(await net.membersWith(ada)).toEqual(['Ada', 'Bo']);
});

test("after the store's clock has gone back, snapshots and disconnects still count for earlier logins", async () => {
  const link = await cable();
  const net = await network({ REDIS_URI: link.uri });
  await net.party(ada, bo, cy, di);

  link.setClockAhead(-3600);
  await net.api.disconnect(di);
  await net.api.snapshot([bo], 'p2');
  await net.api.snapshot([ada], 'p1');

  expect(await net.membersWith(ada)).toEqual(['Ada', 'Bo']);
});

test('two proxies with one name keep their own players, and the log and /admin name the clash', async () => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '2s' }, { size: 1 });
  const [first, second] = ['lobby~0000000a', 'lobby~0000000b'];
  for (const [player, proxyId] of [
    [ada, first],
    [bo, second],
  ]) {
    await net.api.snapshot([player], proxyId);
    keepAlive(net.api, proxyId);
  }
  await net.api.heartbeat('restarted~0000000a');
  keepAlive(net.api, 'restarted~0000000b');

  const warnings = () => net.logs.filter(({ msg }) => msg.startsWith('Two proxies run under one name'));
  await expect.poll(warnings).toMatchObject([{ level: 'warn', name: 'lobby', proxyIds: [first, second] }]);
  const page = await openPage(`${net.replicas[0].url}/admin`);
  expect(await page.getByRole('region', { name: 'Trouble' }).locator('.bad').allInnerTexts()).toEqual([
    `2 proxies run under the name lobby: ${first}, ${second}. Give each its own proxy-id.`,
  ]);
  expect(await outcome(net.api.invite(ada, bo))).toBe(201);
});

test.each([
  ['removed', async (queue) => (await queue.getDelayed()).at(0).remove()],
  ['paused and emptied', (queue) => queue.pause().then(() => queue.drain(true))],
])("a silent proxy's players go although its timer was %s", async (_, damage) => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '1s' });
  await net.repaired();
  await net.online(ada);

  await damage(net.replicas[0].timers.queues['proxy-heartbeat']);

  await expect.poll(() => net.redis.exists(net.keys.player(ada.id))).toBe(0);
});

test.each([
  ['login', (api) => api.login({ ...bo, name: 'Bob' }), ['Ada', 'Bob']],
  ['disconnect', (api) => api.disconnect(bo), ['Ada']],
  ['snapshot', (api) => api.snapshot([ada]), ['Ada']],
])("a %s that meets a crashed replica's lock is tried again, and no stream ends", async (_, report, members) => {
  const net = await network({ QUELEA_REDIS_LOCK_WAIT: '100ms' });
  const party = await net.party(ada, bo);
  const stream = await net.api.listen('/v1/events?proxyId=p1');
  await net.redis.set(net.keys.lock(party.id), 'a crashed replica', 'PX', 1000);

  expect(await outcome(report(net.api))).toBe(204);

  expect(await net.membersWith(ada)).toEqual(members);
  await net.api.chat(party, ada, { message: 'hi' });
  await expect.poll(() => stream.types.at(-1)).toBe('party.chat');
  expect(stream.isEnded).toBe(false);
});

test('a login that is tried again does not undo the disconnect that overtook it', async () => {
  const net = await network({ QUELEA_REDIS_LOCK_WAIT: '100ms', QUELEA_RECONNECT_GRACE: '1m' });
  const party = await net.party(ada, bo);
  await net.api.disconnect(bo);
  await net.redis.set(net.keys.lock(party.id), 'a crashed replica');

  const login = net.api.login(bo);
  await expect.poll(() => net.redis.exists(net.keys.slowReports('p1'))).toBe(1);
  await net.api.disconnect(bo);
  await net.redis.del(net.keys.lock(party.id));

  expect(await outcome(login)).toBe(204);
  expect((await net.api.party(party)).body.members[1]).toHaveProperty('awayUntil');
});

test.each([
  ['a report has failed', ({ proxies }) => proxies.resyncs.soon('p1')],
  ['its replica shuts down', (replica) => replica.close()],
])('when we end a stream because %s, its next one begins where it ended', async (_, cause) => {
  const net = await network();
  const [one, two] = net.replicas;
  const party = await net.party(ada);
  const stream = await one.api.listen('/v1/events?proxyId=p1');
  await two.api.chat(party, ada, { message: 'before' });
  await stream.shows('party.chat');

  await cause(one);
  await stream.ends();
  await two.api.chat(party, ada, { message: 'between' });
  const next = await two.api.listen('/v1/events?proxyId=p1');
  const later = await two.api.listen('/v1/events?proxyId=p1');
  await two.api.chat(party, ada, { message: 'after' });

  const said = ({ events }) => events.map(({ payload }) => payload.message);
  await expect.poll(() => [next, later].map(said)).toEqual([['between', 'after'], ['after']]);
});

test('a snapshot that fails leaves nothing behind', async () => {
  const net = await network({ QUELEA_REDIS_LOCK_WAIT: '10ms', QUELEA_REDIS_LOCK_TTL: '200ms' });
  const party = await net.party(ada, bo);
  await net.redis.set(net.keys.lock(party.id), 'somebody else');

  expect(await outcome(net.api.snapshot([ada]))).toBe('lock-timeout');

  expect(await net.redis.exists(net.keys.slowReports('p1'))).toBe(0);
});
