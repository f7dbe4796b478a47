import { expect, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { dump, partiesIn } from '../support/dump.ts';
import { keepAlive } from '../support/heartbeats.ts';
import { ada, bo, cable, cy, network } from '../support/network.ts';

const jobsOf = (net, kind) => net.replicas[0].timers.queues[kind].getJobCountByTypes('delayed', 'waiting', 'active');
const stored = (net) => dump(net.redis, net.env.QUELEA_REDIS_PREFIX);

test('invites and requests are cleared away by their timers, without an event', async () => {
  const net = await network({ QUELEA_INVITE_TTL: '300ms', QUELEA_JOIN_REQUEST_TTL: '300ms' });
  const party = await net.party(ada);
  await net.online(bo, cy);
  const stream = await net.api.listen();
  await net.api.invite(ada, bo);
  await net.api.request(cy, ada);

  await expect
    .poll(async () => partiesIn(await stored(net)))
    .toMatchObject([{ invites: [], requests: [], cooldowns: [{ playerId: cy.id }] }]);
  expect(Object.keys((await stored(net))[`player:${bo.id}`])).toEqual(['presence']);
  await net.api.disband(party, ada);
  await stream.shows('party.invited', 'party.join-requested', 'party.disbanded');
});

test('a lonely party is warned and then ended, neither before its time', async () => {
  const net = await network({ QUELEA_PARTY_ALONE_TIMEOUT: '1500ms', QUELEA_PARTY_ALONE_WARNING: '1200ms' });
  const stream = await net.api.listen();
  const party = await net.party(ada);

  await stream.shows('party.created', 'party.expiring', 'party.disbanded');
  const since = (time) => Date.parse(time) - Date.parse(party.createdAt);
  const [, expiring, disbanded] = stream.events;
  expect(since(expiring.payload.expiresAt)).toBe(1500);
  expect(since(expiring.occurredAt)).toBeGreaterThanOrEqual(300);
  expect(since(disbanded.occurredAt)).toBeGreaterThanOrEqual(1500);
  expect(disbanded.payload).toEqual({ formerMembers: [ada], reason: 'expired-alone' });
});

test("a join takes the lonely party's timer away, and a departure sets a new one for a full period", async () => {
  const net = await network({ QUELEA_PARTY_ALONE_TIMEOUT: '1m', QUELEA_PARTY_ALONE_WARNING: '0s' });
  const party = await net.party(ada);
  await net.online(bo);
  net.advance(55_000);
  await net.api.invite(ada, bo);
  await net.api.accept(bo, party);
  await expect.poll(() => jobsOf(net, 'alone-timeout')).toBe(0);

  net.advance(20_000);
  await net.api.leave(bo);

  const { aloneSince } = (await net.api.party(party)).body;
  const jobs = await net.replicas[0].timers.queues['alone-timeout'].getDelayed();
  expect(jobs.map(({ data }) => Date.parse(data.dueAt) - Date.parse(aloneSince))).toEqual([60_000]);
});

test('a timer that rings early comes again', async () => {
  const net = await network({ QUELEA_PARTY_ALONE_TIMEOUT: '1s', QUELEA_PARTY_ALONE_WARNING: '0s' });
  const stream = await net.api.listen();
  const party = await net.party(ada);

  await net.replicas[0].timers.queues['alone-timeout'].promoteJobs();

  await stream.shows('party.created', 'party.disbanded');
  expect(Date.parse(stream.events[1].occurredAt) - Date.parse(party.createdAt)).toBeGreaterThanOrEqual(1000);
});

test('a timer that meets a busy lock comes again', async () => {
  const net = await network({
    QUELEA_PARTY_ALONE_TIMEOUT: '500ms',
    QUELEA_PARTY_ALONE_WARNING: '0s',
    QUELEA_REDIS_LOCK_WAIT: '10ms',
  });
  const stream = await net.api.listen();
  const party = await net.party(ada);
  await net.redis.set(net.keys.lock(party.id), 'somebody else');

  await expect.poll(() => net.logs.map(({ msg }) => msg)).toContain('A timer failed, and will ring again');
  await net.redis.del(net.keys.lock(party.id));

  await stream.shows('party.created', 'party.disbanded');
});

test("a silent proxy's players are disconnected, and a living one's stay", async () => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '1500ms' });
  keepAlive(net.api, 'p2');
  await net.party(ada, bo);
  await net.api.login(bo, 'p2');

  await expect.poll(() => net.membersWith(bo)).toEqual(['Bo']);
  await expect.poll(async () => (await stored(net)).proxies).toEqual(['p2']);
  await expect.poll(() => jobsOf(net, 'proxy-heartbeat')).toBe(1);
});

test('a proxy that was declared dead but lives has its stream ended, and its snapshot brings its players back', async () => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '1s' });
  const own = [await net.api.listen('/v1/events?proxyId=p1'), await net.api.listen('/v1/events?clientId=p1')];
  const other = await net.api.listen('/v1/events?proxyId=p2');
  await net.online(ada, bo);

  for (const stream of own) await stream.ends();
  await expect.poll(() => net.redis.zcard(net.keys.names)).toBe(0);
  await net.api.snapshot([ada, bo]);
  keepAlive(net.api, 'p1');

  expect(await outcome(net.api.invite(ada, bo))).toBe(201);
  await other.shows('party.created', 'party.invited');
});

test('with a grace, a member keeps seat and lead, and a login on any proxy brings them back', async () => {
  const net = await network({ QUELEA_RECONNECT_GRACE: '30s' });
  const party = await net.party(ada, bo);
  const stream = await net.api.listen();

  await net.api.disconnect(ada);
  const { body: away } = await net.api.partyOf(ada);
  expect(away).toMatchObject({ leaderId: ada.id, version: 3, members: [{ awayUntil: expect.any(String) }, bo] });
  await net.api.login(ada, 'p2');

  expect((await net.api.party(party)).body).toEqual({ ...party, version: 4 });
  await stream.shows('party.member-away', 'party.member-returned');
  expect(Date.parse(away.members[0].awayUntil) - Date.parse(stream.events[0].occurredAt)).toBe(30_000);
  await expect.poll(() => jobsOf(net, 'reconnect-grace')).toBe(0);
});

test('the members on a dead proxy get their grace too, and its timer then removes them', async () => {
  const net = await network({ QUELEA_RECONNECT_GRACE: '300ms', QUELEA_PROXY_TIMEOUT: '1500ms' });
  keepAlive(net.api, 'p2');
  await net.party(ada, bo);
  await net.api.login(bo, 'p2');
  const stream = await net.api.listen();

  await stream.shows('party.member-away', 'party.left', 'party.leader-changed');
  expect(stream.events[1].payload).toEqual({ playerId: ada.id, playerName: 'Ada', reason: 'disconnect' });
  expect(await stored(net)).not.toHaveProperty(`player:${ada.id}`);
});

test('a timer that rings while the clock is an hour behind looks again within two minutes', async () => {
  const net = await network({ QUELEA_INVITE_TTL: '1m' }, { size: 1 });
  const queue = net.replicas[0].timers.queues.invite;
  await net.online(ada, bo);
  await net.api.invite(ada, bo);

  net.advance(-3_600_000);
  await queue.promoteJobs();

  await expect
    .poll(async () => (await queue.getDelayed()).map(({ delay }) => Math.round(delay / 10_000)))
    .toEqual([12]);
});

test('a worker waits for a timer to the millisecond, and not in whole seconds', async () => {
  const link = await cable();
  const net = await network({ REDIS_URI: link.uri, QUELEA_INVITE_TTL: '1500ms' }, { size: 1 });
  const waits = [];
  link.edit((request) => {
    waits.push(...(request.match(/(?<=:invite:marker\r\n\$\d+\r\n)\d\.\d+/g) ?? []));
    return request;
  });
  await net.online(ada, bo);

  await expect.poll(() => net.api.invite(ada, bo).then(() => waits), { interval: 1600 }).not.toEqual([]);
});
