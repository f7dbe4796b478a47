import { expect, test } from 'vitest';
import { timerOf } from '../../../actors/kinds/proxy.ts';
import { noteDeath } from '../../../actors/presence/proxy-records.ts';
import { fitsAPhone, openPage, rowsOf } from '../../support/browser.ts';
import { ada, cable, network } from '../../support/network.ts';
import { ownStore } from '../../support/own-store.ts';
import { fillTo } from '../../support/store-faults.ts';
import { open, playing, withGames } from '../games/arenas.ts';
import { openAdmin, refresh, regionOf, troublesOn } from './pages.ts';

test('a silent proxy and game server, and paused, overdue and given-up timers stand on top, without a reload', async () => {
  const { enter, report, advance, replicas, redis } = await withGames({}, { size: 1, runsTimers: false });
  const [{ url, timers }] = replicas;
  await enter('Ada');
  await report('bw-1', open('a', 8, 3));
  const page = await openAdmin(url);
  expect(await regionOf(page, 'Trouble').innerText()).toMatch(/^Nothing needs you\s*As of \d\d:\d\d:\d\d UTC/);
  expect(await rowsOf(regionOf(page, 'Arenas'))).toEqual(
    expect.arrayContaining(['bedwars 1 5 0 0 0', expect.stringMatching(/^bw-1 offering 0 \d+ s ago Drain$/)]),
  );
  await page.getByRole('searchbox').fill('half a na');

  advance(25_000);
  await timers.queues.invite.pause();
  await timers.set({ kind: 'join-request', id: 'a_1' }, 'a', Date.now() - 180_000, Date.now());
  await redis.zadd(timers.queues['seat-hold'].toKey('failed'), 0, 'a_1');
  await refresh(page);

  await expect
    .poll(() => troublesOn(page))
    .toEqual([
      expect.stringMatching(/^Proxy p1 has been silent for \d\d s. At 45 s, its players are disconnected: 1.$/),
      expect.stringMatching(/^Game server bw-1 has been silent for \d\d s. At 45 s, it gets no more players.$/),
      'The invite timers are paused.',
      expect.stringMatching(/^The join-request timers are \d min overdue/),
      'Some seat-hold timers were given up: 1.',
    ]);
  expect(await page.getByRole('searchbox').inputValue()).toBe('half a na');
  await fitsAPhone(page, 'trouble');
});

test('two replicas that clear out one proxy together leave one trace of it', async () => {
  const net = await network({}, { runsTimers: false });
  await net.online(ada);
  const life = (await net.replicas[0].proxies.list()).lives.find(({ proxyId }) => proxyId === 'p1');
  for (const { store } of net.replicas) Object.defineProperty(store.connection.uptime, 'steadyForMs', { value: 1e9 });
  net.advance(60_000);

  await Promise.all(net.replicas.map(({ proxies }) => proxies.checkOn('p1', timerOf(life).id)));

  expect(await net.redis.zrange(net.keys.incidents, 0, -1)).toEqual([expect.stringContaining('with it: 1.')]);
});

test("a proxy's death and a repair leave a trace, which every replica shows", async () => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '500ms' }, { size: 1 });
  await net.online(ada);
  await net.redis.sadd(net.keys.parties, 'nothing');
  const page = await openAdmin((await net.addReplica()).url);
  await expect.poll(() => net.redis.zcard(net.keys.incidents)).toBe(2);
  await refresh(page);

  await expect
    .poll(async () =>
      (await regionOf(page, 'Incidents').getByRole('listitem').allInnerTexts())
        .map((line) => line.split(' ago ')[1])
        .sort(),
    )
    .toEqual([
      'Proxy p1 fell silent. Players disconnected with it: 1.',
      'The store has been repaired. Faults: 1, such as: party nothing is listed, and does not exist.',
    ]);
  expect(await troublesOn(page)).toHaveLength(2);
});

test("the store's headroom shows before it is gone", async () => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri }, { size: 1 });
  // In a nearly empty store, the clients' buffers alone move the share by a tenth.
  await net.redis.setrange('ballast', 30_000_000, 'x');
  await fillTo(store, 0.8);
  await net.replicas[0].store.connection.headroom.measure();
  const page = await openPage(`${net.replicas[0].url}/admin`);
  await expect.poll(() => troublesOn(page)).toEqual([expect.stringMatching(/^The store is filling up/)]);
  expect(await page.locator('.counts dd').last().innerText()).toMatch(/^[78]\d%$/);
});

test('while the store is away, an open page says so, and a new one is a page that says why', async () => {
  const laid = await cable();
  const net = await network({ REDIS_URI: laid.uri }, { size: 1 });
  const page = await openAdmin(net.replicas[0].url);

  laid.cut();
  await refresh(page);

  await expect.poll(() => troublesOn(page)).toEqual(['The store is out of reach.']);
  await page.getByText('may be out of date').waitFor();
  for (const path of ['', '/staff', '/machine?party=Ada']) {
    expect((await page.goto(`${net.replicas[0].url}/admin${path}`)).status()).toBe(503);
    expect(await page.getByRole('alert').innerText()).toBe('The store is out of reach.');
  }

  laid.mend();
  await expect.poll(async () => (await net.api.get('/health')).status).toBe(200);
  await page.clock.fastForward(5000);
  await page.getByRole('heading', { name: 'Who may do what' }).waitFor();
});

test('a store that is over its limit can be looked at and searched, also for a party with a passed deadline', async () => {
  const store = await ownStore();
  const { partyOf, enter, report, advance, replicas, redis } = await withGames(
    { REDIS_URI: store.uri },
    { size: 1, runsTimers: false },
  );
  const [[ada]] = [await partyOf('Ada', 'Bo'), await enter('Cy')];
  await ada.types('/p Cy');
  await report('bw-1', open('a', 8));
  await redis.setrange('ballast', 30_000_000, 'x');
  await fillTo(store, 2);
  await expect.poll(() => replicas[0].store.connection.headroom.isFull).toBe(true);
  advance(5 * 60_000);

  const page = await openAdmin(replicas[0].url, '?q=Ada&try=list');

  expect((await troublesOn(page))[0]).toMatch(/^The store is full/);
  expect(await regionOf(page, 'Search').innerText()).toMatch(/\/party list.*Bo/s);
  for (const path of ['game?name=bedwars', 'machine?party=Ada', 'staff'])
    expect((await page.goto(`${replicas[0].url}/admin/${path}`)).status()).toBe(200);
});

test('a refresh leaves the focus on its button, also when another row comes before it', async () => {
  const { report, replicas } = await withGames({}, { size: 1 });
  await report('bw-2', open('a', 8));
  const page = await openAdmin(replicas[0].url);
  await page.getByRole('button', { name: 'Drain bw-2' }).focus();

  await report('bw-1', open('a', 8));
  await refresh(page);

  await page.getByRole('button', { name: 'Drain bw-1' }).waitFor();
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Drain bw-2');
});

test("while a dead proxy's players are being disconnected, no line says that they stay", async () => {
  const net = await network({}, { size: 1, runsTimers: false });
  await net.online(ada);
  const [{ url, proxies, store }] = net.replicas;
  net.advance(60_000);
  await noteDeath(store, (await proxies.list()).lives[0], 1);

  expect(await troublesOn(await openAdmin(url))).toEqual([
    'Proxy p1 counts as dead. Its players are being disconnected, and so many are left: 1.',
    expect.stringContaining('Proxy p1 fell silent'),
  ]);
});

test('a search says all that stands in the way of a player, also of one who is away', async () => {
  const { partyOf, enter, report, advance, replicas, violations } = await withGames({}, { size: 1, runsTimers: false });
  const long = 'a-very-long-server-name-'.repeat(5);
  const [[ada, bo], [cy], [di], ed] = [
    await partyOf('Ada', 'Bo'),
    await partyOf('Cy'),
    await partyOf('Di'),
    await enter('Ed'),
  ];
  await ed.types('/p Bo');
  await ada.types('/p kick Bo');
  await ada.types('/p Ed');
  await ed.types('/p accept');
  for (const line of ['request Cy', 'request Di', 'follow off', 'ignore Ed']) await bo.types(`/p ${line}`);
  await di.types('/p reject Bo');
  await cy.types('/p Bo');
  await bo.stands({ muted: true });
  await bo.movesTo('auth');
  await ada.movesTo(long);
  await report(long, playing('castle', 4, [ada]));
  await ed.disconnects();
  const page = await openPage(`${replicas[0].url}/admin`);
  const factsOn = async (name) => {
    await page.goto(`${replicas[0].url}/admin?q=${name}`);
    return (await regionOf(page, 'Search').getByRole('listitem').allInnerTexts())
      .map((fact) => fact.replaceAll(/\d+ (s|min)\b/g, 'a while'))
      .sort();
  };

  expect(await factsOn('bo')).toEqual([
    'Counts as still logging in: can type no party command, reads no party chat, and is not moved.',
    'Does not follow, by their own choice.',
    'Has asked to join the party of Cy, which has a while left to answer.',
    'Ignores Ed.',
    'Invited by Cy, for another a while.',
    'Logged in a while ago, by p2. Now on auth.',
    'May ask the party of Di again in a while.',
    'Muted until further notice.',
    'Was removed from the party of Ada, and needs an invite to come back.',
  ]);
  expect(await factsOn('ED')).toEqual(['Away: stays in the party for another a while.', 'Offline.']);
  expect(await factsOn('Ada')).toContain('In a running match in castle, so no party calls them away.');
  await fitsAPhone(page, 'search');
  await page.setViewportSize({ width: 390, height: 800 });
  const { x, width } = await page.getByText(/^away, place kept/).boundingBox();
  expect(x + width).toBeLessThan(390);

  advance(61_000);
  expect((await factsOn('bo')).join()).not.toMatch(/Invited|Has asked|party of Di/);
  expect(await violations()).toEqual([]);
});

test('a server that turns parties away stands on top, and an operator can drain it and lift the drain', async () => {
  const { enter, report, arenaFor, freeSeats, replicas } = await withGames({}, { size: 1, runsTimers: false });
  const name = 'bw <1>&?';
  await report(name, open('a', 8));
  const page = await openAdmin(replicas[0].url);

  await page.getByRole('button', { name: `Drain ${name}` }).click();
  await page.getByRole('cell', { name: 'drained' }).waitFor();
  expect(await freeSeats()).toEqual({ bedwars: 0 });
  await page.getByRole('button', { name: `Lift the drain of ${name}` }).click();
  await page.getByRole('cell', { name: 'offering' }).waitFor();

  for (const player of [await enter('Ada'), await enter('Bo'), await enter('Cy')]) {
    await arenaFor(player);
    await player.failsToReach(name, 'unknown-server');
  }
  await page.reload();
  expect(await troublesOn(page)).toEqual([
    expect.stringContaining(`Game server ${name} has turned several parties away`),
  ]);
  await fitsAPhone(page, 'skipped-server');
});
