import { expect, test } from 'vitest';
import { forgetProxy } from '../../actors/presence/proxy-records.ts';
import { keepPastVersion } from '../../actors/records/past-versions.ts';
import { open, playing, withGames } from '../api/games/arenas.ts';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, di, network, playerNamed } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';
import { quelea } from '../support/quelea.ts';

const ed = playerNamed('Ed');

/** Ada leads Bo and Cy, and has invited Di, and Ed is free. Cy's seat would be kept. */
async function setUp(net) {
  const party = await net.party(ada, bo, { ...cy, connectionId: 'c' });
  await net.online(di, ed);
  await net.api.invite(ada, di);
  return party;
}

const COMMITS = {
  login: ({ api }) => api.login(playerNamed('New')),
  "a proxy's first sign of life": ({ api }) => api.heartbeat('p9'),
  "a member's login under a new name on another proxy": ({ api }) => api.login({ ...bo, name: 'Bob' }, 'p2'),
  'a disconnect': ({ api }) => api.disconnect(di),
  "a member's disconnect": ({ api }) => api.disconnect(bo),
  'a disconnect that keeps the seat': ({ api }) => api.disconnect(cy),
  'a move': ({ api }) => api.send('PUT', `/v1/proxies/p1/players/${ada.id}/server`, { server: 'game-1' }),
  'a first invite': ({ api }) => api.invite(ed, di, { 'idempotency-key': 'k' }),
  accept: ({ api }, party) => api.accept(di, party),
  'an accept that ends a party of one': ({ api }, party) =>
    api.post(`/v1/players/${di.id}/invites/${party.id}/accept`, { evenIfAlone: true }),
  deny: ({ api }, party) => api.deny(di, party),
  request: ({ api }) => api.request(ed, ada),
  kick: ({ api }, party) => api.kick(party, ada, { targetId: bo.id }),
  "the leader's leave": ({ api }) => api.leave(ada),
  disband: ({ api }, party) => api.disband(party, ada),
  "a dead proxy's last commit": async ({ replicas: [{ proxies, dispatcher }] }) => {
    const life = await proxies.heartbeat('p2');
    await dispatcher.run((tx) => forgetProxy(tx, life));
  },
};

/** Has `damage` change the writes of the last commit that `act` makes. Says whether it did. */
async function damaged(net, party, act, damage, isLast) {
  const { store } = net.replicas[0];
  const { commit } = Object.getPrototypeOf(store);
  let isDamaged = false;
  store.commit = ({ writes = [], entries = [], ...changes }) => {
    const appends = entries.map((entry) => ['XADD', net.keys.log, '*', ...entry]);
    const left = !isDamaged && isLast(writes, entries) && damage([...writes, ...appends]);
    isDamaged ||= Boolean(left);
    return commit.call(store, left ? { ...changes, writes: left } : { ...changes, writes, entries });
  };
  await act(net, party).catch(() => {});
  delete store.commit;
  return isDamaged;
}

const DAMAGES = {
  // As when memory runs out: the store itself refuses the next write.
  'cut off after each of its writes': (net, k) => (writes) =>
    k < writes.length && [...writes.slice(0, k), ['HSET', net.keys.server, 'not', 'a hash']],
  // As in a failover of Dragonfly, whose shards replicate apart.
  'left without each one of its writes': (_, k) => (writes) => k < writes.length && writes.toSpliced(k, 1),
};

test.each(Object.keys(COMMITS).flatMap((kind) => Object.keys(DAMAGES).map((how) => [kind, how])))(
  'the commit of %s, %s, is repaired, and nobody else loses a seat',
  { timeout: 60_000 },
  async (kind, how) => {
    const env = { REDIS_URI: (await ownStore()).uri };
    const net = await network(env, { size: 1, runsTimers: false, validateResponses: false });
    const clear = async (pattern) => {
      const keys = (await net.redis.keys(pattern)).filter((key) => ![net.keys.log, net.keys.server].includes(key));
      if (keys.length > 0) await net.redis.del(keys);
    };
    const isLast = (writes, entries) =>
      kind.includes("proxy's") ? writes[0]?.[0] === (kind.includes('dead') ? 'DEL' : 'HSET') : entries.length > 0;
    for (let k = 0; ; k++) {
      await clear('*');
      const party = await setUp(net);
      if (kind.includes('party of one')) await net.api.create(di);
      if (!(await damaged(net, party, COMMITS[kind], DAMAGES[how](net, k), isLast)))
        return expect(k).toBeGreaterThan(1);
      await clear(net.keys.lock('*'));

      const { remaining } = await net.replicas[0].checker.repair();

      expect([remaining.messages, await net.violations()]).toEqual([[], []]);
      if (kind !== 'disband') expect(await net.membersWith(cy)).toContain('Cy');
      // As players see it: whoever a roster lists can be found, and can leave and be invited.
      await net.api.snapshot([], 'p2');
      await net.api.snapshot([ada, bo, cy, di, ed]);
      for (const player of [ada, bo, cy, di, ed]) await net.api.leave(player);
      for (const player of [bo, cy, di, ed]) expect(await outcome(net.api.invite(ada, player))).toBe(201);
    }
  },
);

test.each(['names', 'parties', 'proxies', 'log', 'heard'])(
  'a %s key of the wrong type is cleared away and filled again, without anybody asking',
  async (name) => {
    const net = await network();
    const party = await setUp(net);
    await net.repaired();
    await net.redis.set(net.keys[name], 'something else');

    await net.api.login(playerNamed('New'));
    await net.api.create(ed);

    await expect.poll(() => net.redis.type(net.keys[name])).not.toBe('string');
    await expect.poll(() => outcome(net.api.login(playerNamed('Flo')))).toBe(204);
    await expect.poll(net.violations).toEqual([]);
    expect(await outcome(net.api.invite(ada, { name: 'Flo' }))).toBe(201);
    expect((await net.api.party(party)).body).toEqual(party);
  },
);

test('a torn commit gets 503, one replica repairs it, and streams are reset and resume from there', async () => {
  const net = await network();
  const party = await setUp(net);
  await net.repaired();
  const streams = [await net.api.listen(), await net.api.listen('/v1/proxies/p1/directives')];
  const before = streams[0].position;
  const [[, noteKey]] = keepPastVersion(net.keys, ada.id, 1, 0, 1);
  await net.redis.set(noteKey, 'of the wrong type');

  expect(await outcome(net.api.disband(party, ada))).toBe('unavailable');

  for (const stream of streams) {
    await stream.ends();
    expect(stream.types).toEqual(['stream.reset']);
  }
  await net.repaired();
  expect(await net.violations()).toEqual([]);
  expect(net.logs.filter(({ msg }) => msg === 'The store has been repaired')).toHaveLength(1);
  await net.api.create(bo);
  await (await net.api.listen('/v1/events', { 'last-event-id': streams[0].position })).shows('party.created');
  await (await net.api.listen('/v1/events', { 'last-event-id': before })).shows('stream.reset', 'party.created');
});

test('a gap in the log brings a repair', async () => {
  const net = await network();
  await setUp(net);
  await net.repaired();

  await net.redis.del(net.keys.names, net.keys.log);

  await expect.poll(() => outcome(net.api.invite(ada, ed))).toBe(201);
});

test.each([
  ['is left to the repair that follows', true, () => []],
  ['is for the operator if none follows', false, ({ id }) => [`party ${id} is not listed`]],
])('what breaks behind a repair %s, and an unreadable record is named either way', async (_, asksAgain, alsoNamed) => {
  const net = await network({ REDIS_URI: (await ownStore()).uri }, { size: 1 });
  const party = await setUp(net);
  await net.repaired();
  const [{ checker }] = net.replicas;
  const unreadable = net.keys.party(crypto.randomUUID());
  const askForRepair = () => net.redis.hset(net.keys.repair, 'request', crypto.randomUUID());
  checker.repair = (mustReset, onStep) => {
    delete checker.repair;
    return checker.repair(mustReset, async (hasChanged) => {
      await net.redis.srem(net.keys.parties, party.id);
      if (asksAgain) await askForRepair();
      await onStep(hasChanged);
    });
  };
  await net.redis.set(unreadable, '{');

  await askForRepair();
  await net.repaired();

  const [first] = net.logs.filter(({ msg }) => msg.includes('need an operator'));
  expect(first.examples.toSorted()).toEqual([expect.stringContaining(unreadable), ...alsoNamed(party)]);
  expect(await net.redis.sismember(net.keys.parties, party.id)).toBe(asksAgain ? 1 : 0);
});

test('a repair that finds nothing ends no stream', async () => {
  const net = await network();
  const party = await setUp(net);
  const stream = await net.api.listen();

  await net.addReplica();
  await net.repaired();

  await net.api.chat(party, ada, { message: 'hi' });
  await stream.shows('party.chat');
});

test('a player who took a second seat before the repair keeps that one', async () => {
  const net = await network({}, { runsTimers: false });
  const party = await setUp(net);
  await net.redis.hdel(net.keys.player(bo.id), 'party');
  expect(await outcome(net.api.invite(ada, bo))).toBe('already-in-party');
  await net.api.accept(bo, { id: (await net.api.invite(ed, bo)).body.partyId });

  await net.replicas[0].checker.repair();

  expect([await net.membersWith(ada), await net.membersWith(bo)]).toEqual([
    ['Ada', 'Cy'],
    ['Ed', 'Bo'],
  ]);
  expect([(await net.api.party(party)).body.leaderId, await net.violations()]).toEqual([ada.id, []]);
});

test('a check beside running commands finds nothing', async () => {
  const net = await network({ REDIS_URI: (await ownStore()).uri });
  const party = await setUp(net);
  let checks = 0;
  const play = async (player) => {
    while (checks < 30) {
      await net.api.invite(ada, player);
      await net.api.accept(player, party);
      await net.api.disconnect(player);
      await net.api.login(player);
    }
  };
  const found = [];
  const check = async () => {
    for (; checks < 30; checks++) found.push(...(await net.violations()));
  };

  await Promise.all([play(di), play(ed), check()]);

  expect(found).toEqual([]);
});

test('quelea check names the faults and changes nothing, and --repair puts back indexes and timers', async () => {
  const net = await network({}, { size: 1, runsTimers: false });
  const party = await setUp(net);
  const check = async (...args) => {
    const run = quelea(['check', ...args], net.env);
    return [await run.exited, ...run.output.trim().split('\n').sort()];
  };
  expect(await check()).toEqual([0, 'The store is sound.']);
  await net.replicas[0].timers.queues.invite.drain(true);
  await net.redis.srem(net.keys.parties, party.id);
  const faults = [`party ${party.id} is not listed`, `party ${party.id} lacks a timer (invite)`];

  expect(await check()).toEqual([
    1,
    '2 faults. To repair: quelea check --repair',
    ...faults.map((fault) => `fault: ${fault}`),
  ]);
  expect(await check('--repair')).toEqual([
    0,
    'Repaired 2 faults. The store is sound.',
    ...faults.map((fault) => `repaired: ${fault}`),
  ]);
  expect(await net.replicas[0].timers.queues.invite.getDelayedCount()).toBe(1);

  await net.redis.set(net.keys.party(party.id), '{');
  expect(await check('--repair')).toEqual([
    1,
    'Repaired 0 faults. Left: 1 fault. Correct or delete those records, and repair again.',
    `not repaired: The stored record ${net.keys.party(party.id)} cannot be read: it is not JSON`,
  ]);
  expect(await net.redis.get(net.keys.party(party.id))).toBe('{');
});

test('quelea check says so if it cannot reach the store', async () => {
  const store = await ownStore();
  await store.stop();
  const run = quelea(['check'], { REDIS_URI: store.uri });

  expect(await run.exited).toBe(1);
  expect(run.output).toMatch(/ECONNREFUSED.*The check could not be made/s);
});

test('a ticket whose call is cut off before its seats are held keeps its place, and is called again', async () => {
  const net = await withGames({}, { size: 1 });
  const [[leader], solo] = [await net.partyOf('Ada', 'Bo'), await net.enter('Cy')];
  await net.report('bw-1', playing('a', 2));
  for (const player of [leader, solo]) await player.types('/party play bedwars');
  await net.repaired();
  const ticketIn = (writes) => writes.find(([, key]) => key.startsWith(net.keys.ticket('')));
  const onlyTheTicket = (writes) => [ticketIn(writes), ...writes.filter(([, key]) => key.includes('lock'))];

  expect(await damaged(net, undefined, () => net.report('bw-1', open('a', 2)), onlyTheTicket, ticketIn)).toBe(true);
  await net.heard();
  await net.replicas[0].checker.repair();

  await expect.poll(async () => (await net.api.get(`/v1/players/${leader.id}/ticket`)).body.state).toBe('waiting');
  await net.report('bw-2', open('b', 2));
  expect((await net.api.lookUp({ ids: [leader.id] })).body.players).toMatchObject([{ arena: 'b' }]);
  expect(await net.violations()).toEqual([]);
});
