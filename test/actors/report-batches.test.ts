import { expect, test } from 'vitest';
import { open, withGames } from '../api/games/arenas.ts';
import { outcome } from '../support/client.ts';
import { playerNamed } from '../support/network.ts';

async function withBatches(env, options) {
  const net = await withGames(env, options);
  return {
    ...net,
    sendBatch: (batch) => net.api.send('PUT', '/v1/proxies/p1/reports', batch),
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

  const batch = {
    logins: [cy],
    moves: [{ id: ada.id.toUpperCase(), server: 'lobby-2' }],
    disconnects: [{ id: bo.id }],
  };
  expect([await outcome(sendBatch(batch)), commits]).toEqual([204, 1]);

  expect(await serversOf(ada, bo, cy)).toEqual(['lobby-2', undefined, 'lobby-3']);
  expect(await violations()).toEqual([]);
});

test.each([
  ['that the replica knows of', () => {}],
  ['that the replica has no hint of', (hints) => Object.assign(hints, { partyOf: () => undefined })],
])("a leader's move in a batch warps a party %s, and the same batch again does nothing", async (_, changeHints) => {
  const { sendBatch, onP1, partyOf, heard, replicas } = await withBatches({}, { size: 1 });
  const [[ada], [cy]] = [await partyOf(['Ada', { proxyId: 'p1' }], 'Bo'), await onP1('Cy')];
  changeHints(replicas[0].dispatcher.hints);
  const batch = { logins: null, moves: [ada, cy].map(({ id }) => ({ id, server: 'survival' })) };

  await sendBatch(batch);
  expect((await heard()).Bo).toContain('→ survival');
  await sendBatch(batch);
  expect(await heard()).toEqual({});
});

test('a batch does not touch another connection of its players', async () => {
  const { sendBatch, onP1, serversOf } = await withBatches();
  const [ada, bo] = await onP1('Ada', 'Bo');

  const connectionId = 'an earlier one';
  await sendBatch({
    moves: [{ id: ada.id, server: 'game', connectionId }],
    disconnects: [{ id: bo.id, connectionId }],
  });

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

  await sendBatch({ logins: [{ id: bo.id, name: 'Bo', server: 'lobby-1' }], disconnects: [{ id: cy.id }] });

  expect(await freeSeats()).toEqual({ bedwars: 4 });
  expect((await heard()).Bo).toEqual([expect.stringContaining('while you were offline')]);
});

test('a report that cannot be applied fails the request, and keeps no other report from being applied', async () => {
  const { sendBatch, onP1, serversOf, redis, keys } = await withBatches({}, { runsTimers: false });
  const players = await onP1('Ada', 'Bo', 'Cy');
  await redis.hset(keys.player(players[0].id), 'presence', 'not JSON');

  const { status } = await sendBatch({ moves: players.map(({ id }) => ({ id, server: 'lobby-2' })) });

  expect([status, await serversOf(...players.slice(1))]).toEqual([500, ['lobby-2', 'lobby-2']]);
});

test('a disconnect in a batch prevails over a roster that it overtakes', async () => {
  const { sendBatch, api, replicas, serversOf } = await withBatches({}, { size: 1 });
  const players = ['Ada', 'Bo', 'Cy'].map((name) => playerNamed(name, { server: 'lobby-1' }));
  const { rosters } = replicas[0].proxies;
  const inTurn = rosters.inTurn.bind(rosters);
  rosters.inTurn = (...turn) => sendBatch({ disconnects: players.slice(1) }).then(() => inTurn(...turn));

  await api.snapshot(players);

  expect(await serversOf(...players)).toEqual(['lobby-1', undefined, undefined]);
});

test('a batch that names a player twice, or has too many entries, is refused whole', async () => {
  const { sendBatch, onP1, serversOf } = await withBatches();
  const [ada] = await onP1('Ada');
  const move = { id: ada.id, server: 'lobby-2' };

  const answers = [
    await sendBatch({ moves: [move], disconnects: [{ id: ada.id.toUpperCase() }] }),
    await sendBatch({ moves: Array(101).fill(move) }),
  ];

  expect(answers.map(({ status, body }) => [status, body.detail])).toEqual([
    [400, `body names the player ${ada.id} twice.`],
    [400, 'moves must not have more than 100 items.'],
  ]);
  expect(await serversOf(ada)).toEqual(['lobby-1']);
});
