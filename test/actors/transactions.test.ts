// What every plan can rely on.
import { expect, test, vi } from 'vitest';
import { GAME_SERVER } from '../../actors/kinds/game-server.ts';
import { PARTY } from '../../actors/kinds/party.ts';
import { loadAndCount } from '../../actors/plans/flood.ts';
import { plansIn } from '../../actors/plans/for-senders.ts';
import { play } from '../../actors/plans/play-plans.ts';
import { readNumber } from '../../actors/records/reads.ts';
import { refusal } from '../../machines/party/refusals.ts';
import { open, withGames } from '../api/games/arenas.ts';
import { stage } from '../api/players/stage.ts';

test('a refusal discards the seats, events and writes of its plan', async () => {
  const { partyOf, report, replicas, freeSeats, heard, redis, keys, violations } = await withGames();
  const [ada] = await partyOf('Ada', 'Bo');
  await report('game-1', open('a', 4));

  const answer = await replicas[0].dispatcher.run(async (tx) => {
    expect((await play(tx, ada.id, 'bedwars')).placement.playerIds).toHaveLength(2);
    tx.write([['HSET', keys.spies, 'a', 'b']]);
    return refusal('party-muted');
  });

  expect(answer.refused).toBe('party-muted');
  expect([await freeSeats(), await heard(), await redis.exists(keys.spies)]).toEqual([{ bedwars: 4 }, {}, 0]);
  expect(await violations()).toEqual([]);
});

test('a refused part of a typed line keeps the flood count and the parts before it', async () => {
  const { enter, replicas, api, redis, keys } = await stage();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];

  const refused = await replicas[0].dispatcher.run(async (tx) => {
    await loadAndCount(tx, ada.id, 'invite', 2);
    await plansIn(tx).inviteAnother(ada.id, bo.id);
    return (await plansIn(tx).inviteAnother(ada.id, ada.id)).refused;
  });

  expect([refused, await redis.strlen(keys.flood(ada.id, 'invite'))]).toEqual(['cannot-target-self', 2]);
  expect((await api.invitesOf(bo)).body).toHaveLength(1);
});

test('a plan that would take locks out of order fails at once, and releases the locks that it has', async () => {
  const { replicas, redis, keys } = await stage();
  const run = replicas[0].dispatcher.run(async (tx) => {
    await tx.lock(GAME_SERVER, ['game-1']);
    await tx.lock(PARTY, ['some-party']);
  });

  await expect(run).rejects.toThrow('party some-party is locked out of order');
  await expect.poll(() => redis.exists(keys.serverLock('game-1')), { timeout: 1000 }).toBe(0);
});

test('several locks that are free take one round trip', async () => {
  const { replicas, redis, keys } = await stage({}, { size: 1, runsTimers: false });
  const [{ dispatcher, store }, names] = [replicas[0], ['a', 'b', 'c']];
  const opened = vi.spyOn(store, 'open');

  const heldMeanwhile = await dispatcher.run(async (tx) => {
    await tx.lock(GAME_SERVER, names);
    return redis.exists(names.map((name) => keys.serverLock(name)));
  });

  expect([heldMeanwhile, opened.mock.calls.filter(([, , locks]) => locks).length]).toEqual([3, 1]);
  expect(await redis.keys(keys.serverLock('*'))).toEqual([]);
});

test('a plan that waits for one of several locks holds none after it in their order, and reads under them all', async () => {
  const { replicas, redis, keys } = await stage({ QUELEA_REDIS_LOCK_WAIT: '5s' }, { size: 1, runsTimers: false });
  const [{ dispatcher }, names] = [replicas[0], ['a', 'b', 'c']];
  await redis.set(keys.serverLock('b'), 'another replica');
  const waits = vi.spyOn(dispatcher.locks, 'take');

  const readSpies = readNumber(() => ['HLEN', keys.spies]);
  const run = dispatcher.run((tx) => tx.lock(GAME_SERVER, names, readSpies));
  await expect.poll(() => waits.mock.lastCall?.[0]).toBe(keys.serverLock('b'));
  const holders = await redis.mget(names.map((name) => keys.serverLock(name)));
  await redis.multi().hset(keys.spies, 'a', 'b').del(keys.serverLock('b')).exec();

  expect([holders, await run]).toEqual([[expect.any(String), 'another replica', null], 1]);
  expect(await redis.keys(keys.serverLock('*'))).toEqual([]);
});

test.each([
  ['invite', (host, guest) => `/p invite ${guest.name} ${host.name}`],
  ['accept', (host) => `/p accept ${host.name}`],
])('a typed %s never waits for its own lock, at whichever of its reads a deadline passes', async (_, lineFor) => {
  let [readsLeft, aheadUs] = [Number.POSITIVE_INFINITY, 0];
  function clock(storeUs) {
    if (readsLeft-- === 0) aheadUs += 121_000_000;
    return storeUs + aheadUs;
  }
  const { enter } = await stage({ QUELEA_PROXY_TIMEOUT: '1h', QUELEA_INVITE_TTL: '1h' }, { size: 1, clock });

  for (let reads = 0; reads < 8; reads++) {
    const [leader, away, host, guest] = await Promise.all(['Ada', 'Bo', 'Cy', 'Di'].map((name) => enter(name + reads)));
    await host.types(`/p ${leader.name}`);
    await leader.types(`/p ${away.name}`);
    await away.types('/p accept');
    await away.disconnects();
    readsLeft = reads;
    // `types` fails for any status but 200.
    expect(await leader.types(lineFor(host, guest))).not.toEqual([]);
    readsLeft = Number.POSITIVE_INFINITY;
  }
  expect(aheadUs).toBeGreaterThan(2 * 121_000_000);
});
