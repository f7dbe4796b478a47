import { expect, test } from 'vitest';
import { stage } from '../api/players/stage.ts';
import { digestOf } from '../support/digest.ts';

async function withDigests(options) {
  const net = await stage({}, { size: 1, ...options });
  const storedDigest = async (proxyId = 'p1') => Number(await net.redis.hget(net.keys.proxy(proxyId), 'digest'));
  const isSame = async (players) =>
    (await net.api.send('PUT', '/v1/proxies/p1/digest', { digest: digestOf(players) })).body.isSame;
  return { ...net, storedDigest, isSame, onP1: (name, more) => net.enter(name, { proxyId: 'p1', ...more }) };
}

test("a proxy's digest follows logins, moves, typed lines, changes of proxy and disconnects", async () => {
  const { onP1, storedDigest, api } = await withDigests();
  const [ada, bo, cy] = [await onP1('Ada', { prefix: '&6[VIP] ', locale: 'de' }), await onP1('Bo'), await onP1('Cy')];
  await ada.movesTo('game');
  await ada.types('/party', { permissions: ['a', 'b'] });
  await api.send('PUT', `/v1/proxies/p2/players/${bo.id}`, bo);
  await cy.disconnects();

  expect([await storedDigest(), await storedDigest('p2')]).toEqual([
    digestOf([{ ...ada, server: 'game', permissions: ['a', 'b'] }]),
    digestOf([bo]),
  ]);
});

test('a digest is the same only if no player and no field differs', async () => {
  const { onP1, isSame } = await withDigests();
  expect(await isSame([])).toBe(true);
  const [ada, bo] = [await onP1('Ada'), await onP1('Bo', { server: 'game' })];
  const swapped = [
    { ...ada, server: bo.server },
    { ...bo, server: ada.server },
  ];
  const changed = ['name', 'connectionId', 'server', 'locale', 'prefix'].map((field) => [ada, { ...bo, [field]: 'x' }]);

  expect(await isSame([bo, ada])).toBe(true);
  for (const roster of [[], [ada], swapped, ...changed]) expect(await isSame(roster)).toBe(false);
});

test('a sum that is wrong, as after release 0.2.0 has kept the players, is added up again', async () => {
  const { onP1, isSame, storedDigest, redis, keys } = await withDigests();
  const players = [await onP1('Ada'), await onP1('Bo')];
  await redis.hdel(keys.proxy('p1'), 'digest');
  await players.pop().disconnects();

  expect([await isSame(players), await storedDigest()]).toEqual([true, digestOf(players)]);
});

test('a player who has logged in hidden by their last vanish gets the roster that reveals them', async () => {
  let aheadUs = 0;
  const { onP1, isSame, api } = await withDigests({ clock: (storeUs) => storeUs + aheadUs });
  const first = await onP1('Ada');
  await first.stands({ hidden: true, source: 'vanish' });
  expect(await isSame([first])).toBe(true);
  await first.disconnects();
  const ada = { ...first, connectionId: 'second' };
  await first.logsIn(ada);
  expect(await isSame([ada])).toBe(false);

  aheadUs += 31_000_000;
  await api.snapshot([ada]);
  expect(await isSame([ada])).toBe(true);
});
