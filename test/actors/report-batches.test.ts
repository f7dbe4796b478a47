import { expect, test } from 'vitest';
import { open, withGames } from '../api/games/arenas.ts';
import { outcome } from '../support/client.ts';
import { playerNamed } from '../support/network.ts';

const logsIn = ({ id, name, server }) => ({ id, login: { name, server } });
const moves = ({ id }, server, connectionId) => ({ id, move: { server, connectionId } });
const disconnects = ({ id }, connectionId) => ({ id, disconnect: { connectionId } });

async function withBatches(env, options) {
  const net = await withGames(env, options);
  return {
    ...net,
    sendBatch: (...batch) => net.api.send('PUT', '/v1/proxies/p1/reports', batch),
    onP1: (...names) => Promise.all(names.map((name) => net.enter(name, { proxyId: 'p1' }))),
    async serversOf(...players) {
      const { body } = await net.api.lookUp({ ids: players.map(({ id }) => id) });
      return players.map(({ id }) => body.players.find((found) => found.id === id)?.server);
    },
  };
}

test('the reports on players who are in no party share one commit', async () => {
  const { sendBatch, onP1, serversOf, replicas, violations } = await withBatches({}, { size: 1, runsTimers: false });
  const [[ada, bo], cy] = [await onP1('Ada', 'Bo'), playerNamed('Cy', { server: 'lobby-3' })];
  let commits = 0;
  replicas[0].dispatcher.on('committed', () => commits++);

  const batch = [logsIn(cy), moves({ id: ada.id.toUpperCase() }, 'lobby-2'), disconnects(bo)];
  expect([await outcome(sendBatch(...batch)), commits]).toEqual([204, 1]);

  expect(await serversOf(ada, bo, cy)).toEqual(['lobby-2', undefined, 'lobby-3']);
  expect(await violations()).toEqual([]);
});

/** Sends each proxy's batch, and lets the replica take them all up in one turn of its event loop. */
async function sendAtOnce({ api, replicas: [{ proxies }] }, batches) {
  const [apply, arrivals] = [proxies.batch.bind(proxies), []];
  proxies.batch = (...batch) =>
    new Promise((resolve) => {
      if (arrivals.push(() => resolve(apply(...batch))) === Object.keys(batches).length)
        for (const go of arrivals) go();
    });
  const send = ([proxyId, batch]) => outcome(api.send('PUT', `/v1/proxies/${proxyId}/reports`, batch));
  return Promise.all(Object.entries(batches).map(send));
}

test('batches that arrive together share a commit, in which each report counts for its own proxy', async () => {
  const net = await withBatches({}, { size: 1, runsTimers: false });
  const [ada, bo] = await net.onP1('Ada', 'Bo');
  const [cy, di] = ['Cy', 'Di'].map((name) => playerNamed(name, { server: 'lobby-3' }));
  const commits = new Set();
  net.replicas[0].dispatcher.on('committed', (tx) => commits.add(tx));

  const batches = { p1: [moves(ada, 'lobby-2')], p7: [logsIn(cy), disconnects(bo)], p8: [logsIn(di)] };
  expect([await sendAtOnce(net, batches), commits.size]).toEqual([[204, 204, 204], 1]);

  expect(await net.serversOf(ada, bo, cy, di)).toEqual(['lobby-2', 'lobby-1', 'lobby-3', 'lobby-3']);
  const playersOn = (proxyId) => net.redis.smembers(net.keys.playersOn(proxyId));
  expect([await playersOn('p7'), await playersOn('p8'), await net.violations()]).toEqual([[cy.id], [di.id], []]);
});

test.each([
  ['first', (p1, p2) => ({ p1, p2 })],
  ['last', (p1, p2) => ({ p2, p1 })],
])("a player who changes proxies stays online when the old proxy's batch comes %s", async (_, inOrder) => {
  const net = await withBatches({}, { size: 1 });
  const [ada, bo] = await net.onP1('Ada', 'Bo');
  const atNewProxy = [logsIn({ ...ada, server: 'lobby-2' }), disconnects(playerNamed('Cy'))];

  await sendAtOnce(net, inOrder([disconnects(ada), disconnects(bo)], atNewProxy));

  expect([await net.serversOf(ada, bo), await net.violations()]).toEqual([['lobby-2', undefined], []]);
});

test("a report that cannot be applied does not fail another proxy's batch", async () => {
  const net = await withBatches({}, { size: 1, runsTimers: false });
  const [[ada], bo] = [await net.onP1('Ada'), playerNamed('Bo', { server: 'lobby-3' })];
  await net.redis.hset(net.keys.player(ada.id), 'presence', 'not JSON');

  const outcomes = await sendAtOnce(net, { p1: [moves(ada, 'lobby-2')], p2: [logsIn(bo)] });

  expect([outcomes, await net.serversOf(bo)]).toEqual([['internal-error', 204], ['lobby-3']]);
});

test("a game server's busy lock does not keep another proxy's batch waiting", async () => {
  const net = await withBatches({ QUELEA_REDIS_LOCK_WAIT: '1m' }, { size: 1, runsTimers: false });
  const [[ada], bo] = [await net.onP1('Ada'), playerNamed('Bo', { server: 'lobby-3' })];
  await net.report('game-1', open('a', 4));
  await net.arenaFor(ada);
  await net.redis.set(net.keys.serverLock('game-1'), 'another replica');

  const outcomes = sendAtOnce(net, { p1: [moves(ada, 'game-1')], p2: [logsIn(bo)] });

  await expect.poll(() => net.serversOf(ada, bo)).toEqual(['lobby-1', 'lobby-3']);
  await net.redis.del(net.keys.serverLock('game-1'));
  expect([await outcomes, await net.serversOf(ada)]).toEqual([[204, 204], ['game-1']]);
});

const HINTS = [
  ['that the replica knows of', () => {}],
  ['that the replica has no hint of', (hints) => Object.assign(hints, { partyOf: () => undefined })],
];

test.each(HINTS)('the reports on the members of a party %s are applied in their order', async (_, changeHints) => {
  const { sendBatch, partyOf, heard, replicas } = await withBatches({ QUELEA_RECONNECT_GRACE: '0s' }, { size: 1 });
  const [ada, bo] = await partyOf(...['Ada', 'Bo', 'Cy'].map((name) => [name, { proxyId: 'p1' }]));
  changeHints(replicas[0].dispatcher.hints);

  // Bo leads only once Ada has gone.
  await sendBatch(disconnects(ada), moves(bo, 'survival'));

  expect((await heard()).Cy).toContain('→ survival');
});

test.each(HINTS)(
  "a leader's move in a batch warps a party %s, and the same batch again does nothing",
  async (_, changeHints) => {
    const { sendBatch, onP1, partyOf, heard, replicas } = await withBatches({}, { size: 1 });
    const [[ada], [cy]] = [await partyOf(['Ada', { proxyId: 'p1' }], 'Bo'), await onP1('Cy')];
    changeHints(replicas[0].dispatcher.hints);
    const batch = [ada, cy].map((player) => moves(player, 'survival'));

    await sendBatch(...batch);
    expect((await heard()).Bo).toContain('→ survival');
    await sendBatch(...batch);
    expect(await heard()).toEqual({});
  },
);

test('a batch does not touch another connection of its players', async () => {
  const { sendBatch, onP1, serversOf } = await withBatches();
  const [ada, bo] = await onP1('Ada', 'Bo');

  await sendBatch(moves(ada, 'game', 'an earlier one'), disconnects(bo, 'an earlier one'));

  expect(await serversOf(ada, bo)).toEqual(['lobby-1', 'lobby-1']);
});

test('a batch gives back the seats of players who log off, and tells those who log in what they have missed', async () => {
  const { sendBatch, onP1, partyOf, report, arenaFor, freeSeats, heard } = await withBatches();
  const [[ada, bo], [cy]] = [await partyOf('Ada', ['Bo', { proxyId: 'p1' }]), await onP1('Cy')];
  await bo.disconnects();
  await ada.types('/party kick Bo');
  await report('game-1', open('a', 4));
  await arenaFor(cy);
  await heard();

  await sendBatch(logsIn(bo), disconnects(cy));

  expect(await freeSeats()).toEqual({ bedwars: 4 });
  expect((await heard()).Bo).toEqual([expect.stringContaining('while you were offline')]);
});

test('a report that cannot be applied fails the request, and keeps no other report from being applied', async () => {
  const { sendBatch, onP1, serversOf, redis, keys } = await withBatches({}, { runsTimers: false });
  const players = await onP1('Ada', 'Bo', 'Cy');
  await redis.hset(keys.player(players[0].id), 'presence', 'not JSON');

  const { status } = await sendBatch(...players.map((player) => moves(player, 'lobby-2')));

  expect([status, await serversOf(...players.slice(1))]).toEqual([500, ['lobby-2', 'lobby-2']]);
});

test("the reports on a party's members keep their order when the shared commit fails", async () => {
  const net = await withBatches({ QUELEA_RECONNECT_GRACE: '0s' }, { size: 1, runsTimers: false });
  const [ada, bo] = await net.partyOf(...['Ada', 'Bo', 'Cy'].map((name) => [name, { proxyId: 'p1' }]));
  const [di] = await net.onP1('Di');
  await net.redis.hset(net.keys.player(di.id), 'presence', 'not JSON');
  const [{ dispatcher, proxies }] = net.replicas;
  dispatcher.hints.partyOf = () => undefined;
  // The disconnect is slow, as if it had met a busy lock.
  const disconnect = proxies.disconnect.bind(proxies);
  proxies.disconnect = (...report) => net.serversOf(ada).then(() => disconnect(...report));

  await net.sendBatch(disconnects(ada), moves(bo, 'survival'), moves(di, 'lobby-2'));

  expect((await net.heard()).Cy).toContain('→ survival');
});

test('a disconnect in a batch prevails over a roster that it overtakes', async () => {
  const { sendBatch, api, replicas, serversOf } = await withBatches({}, { size: 1 });
  const players = ['Ada', 'Bo', 'Cy'].map((name) => playerNamed(name, { server: 'lobby-1' }));
  const { rosters } = replicas[0].proxies;
  const inTurn = rosters.inTurn.bind(rosters);
  rosters.inTurn = (...turn) => sendBatch(disconnects(players[1]), disconnects(players[2])).then(() => inTurn(...turn));

  await api.snapshot(players);

  expect(await serversOf(...players)).toEqual(['lobby-1', undefined, undefined]);
});

test('a batch that names a player twice, has an unclear entry, or has too many entries, is refused whole', async () => {
  const { sendBatch, onP1, serversOf } = await withBatches();
  const [ada] = await onP1('Ada');
  const move = moves(ada, 'lobby-2');

  const answers = [
    await sendBatch(move, disconnects({ id: ada.id.toUpperCase() })),
    await sendBatch({ id: ada.id }),
    await sendBatch({ ...move, ...disconnects(ada) }),
    await sendBatch(...Array(101).fill(move)),
  ];

  const unclear = [400, `The entry on the player ${ada.id} must have exactly one of login, move and disconnect.`];
  expect(answers.map(({ status, body }) => [status, body.detail])).toEqual([
    [400, `The batch names the player ${ada.id} twice.`],
    unclear,
    unclear,
    [400, 'body must not have more than 100 items.'],
  ]);
  expect(await serversOf(ada)).toEqual(['lobby-1']);
});
