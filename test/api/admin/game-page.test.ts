import { expect, test } from 'vitest';
import { GAME_SERVER } from '../../../actors/kinds/game-server.ts';
import { checkOnServer } from '../../../actors/plans/arena-reports.ts';
import { readFrom } from '../../../actors/records/reads.ts';
import { fitsAPhone } from '../../support/browser.ts';
import { inTeamsOf, open, playing, withGames } from '../games/arenas.ts';
import { brokenWordsIn, follow, openAdmin, refresh, regionOf, rowsIn, troublesOn, withoutTimes } from './pages.ts';

const LONG = 'Maximiliana_1234';

test("a game's page says which parties get seats, as `play` does, who waits, and who holds which seat", async () => {
  const { partyOf, enter, queues, report, arenaFor, replicas } = await withGames({}, { size: 1 });
  const [[ada], [cy], [gus]] = [
    await partyOf('Ada', LONG),
    await partyOf('Cy', 'Di', 'Ed'),
    await partyOf('Gus', 'Hal', 'Ivy', 'Jo', 'Kai'),
  ];
  const [flo, lu] = [await enter('Flo', { server: 'bw-1' }), await enter('Lu', { server: 'bw-1' })];
  const castle = { ...inTeamsOf(3, open('castle', 6, [flo, lu])), teams: [[], [flo.id, lu.id]] };
  await report('bw-1', castle, inTeamsOf(3, playing('islands', 6, 1)));
  expect(await arenaFor(ada)).toBe('castle');
  expect([await arenaFor(cy), await arenaFor(gus)]).toEqual(['no-room', 'party-too-large']);
  await queues(cy);

  const page = await openAdmin(replicas[0].url);
  await follow(page, page.getByRole('link', { name: 'bedwars' }));

  expect(await page.getByRole('status').innerText()).toBe('The largest party that gets seats now has 1 player.');
  expect((await rowsIn(regionOf(page, 'Game'))).map((row) => row.split(/[:.]/)[0])).toEqual([
    '1 Gets seats at once',
    '2 to 3 Waits',
    '4 to 5 Is refused',
    '6 Waits',
    '7 or more Is refused',
  ]);
  expect(await rowsIn(regionOf(page, 'Queue'))).toEqual(['1 Cy, Di, Ed 3 a while Waits for seats.']);
  expect(await rowsIn(regionOf(page, 'Arenas'))).toEqual([
    expect.stringMatching(/^islands on bw-1 playing 6 in teams of 3: 1 taken, 0 held none No team yet: \w{8}$/),
    `castle on bw-1 open 6 in teams of 3: 2 taken, 2 held 1 Team 0: Ada (held), ${LONG} (held) Team 1: Flo, Lu`,
  ]);
  await fitsAPhone(page, 'game');
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await brokenWordsIn(page.locator('main'))).toEqual([]);

  await report('bw-2', inTeamsOf(3, open('new', 6)));
  await refresh(page);
  await regionOf(page, 'Queue').getByText('Nobody waits.').waitFor();
});

test('long lists of arenas and tickets come a page at a time', async () => {
  const { enter, queues, report, replicas } = await withGames({}, { size: 1 });
  await report('bw-1', ...Array.from({ length: 35 }, (_, i) => playing(`a${i}`, 2, 1)));
  for (let i = 1; i <= 26; i++) await queues(await enter(`P${i}`));
  const page = await openAdmin(replicas[0].url, '/game?name=BedWars');
  expect(await rowsIn(regionOf(page, 'Arenas'))).toHaveLength(25);

  for (const name of ['Arenas', 'Queue']) await follow(page, regionOf(page, name).getByRole('link', { name: 'Next' }));

  expect(await rowsIn(regionOf(page, 'Arenas'))).toHaveLength(10);
  expect(await rowsIn(regionOf(page, 'Queue'))).toEqual(['26 P26 1 a while Waits for seats.']);
});

test('the overview has its servers and proxies a page at a time, and a drained server on every page', async () => {
  const { report, api, replicas } = await withGames({}, { size: 1 });
  for (let i = 10; i < 37; i++) await Promise.all([report(`bw-${i}`, open('a', 2)), api.heartbeat(`proxy-${i}`)]);
  await api.send('PUT', '/v1/servers/bw-20/drain');
  const page = await openAdmin(replicas[0].url);

  for (const name of ['Arenas', 'Proxies'])
    await follow(page, regionOf(page, name).getByRole('link', { name: 'Next' }));

  const namesIn = async (name) => (await rowsIn(regionOf(page, name))).map((row) => row.split(' ')[0]);
  expect([(await namesIn('Arenas')).slice(2), await namesIn('Proxies')]).toEqual([
    ['bw-20', 'bw-36'],
    ['proxy-35', 'proxy-36'],
  ]);
});

test('a drained, a silent and a dead server leave their game on the pages, and a server that is back clears the warning', async () => {
  const { enter, queues, report, advance, api, replicas } = await withGames({}, { size: 1, runsTimers: false });
  const [{ url, dispatcher, store }] = replicas;
  async function timerRings() {
    const [{ timer }] = GAME_SERVER.timers(await readFrom(store, GAME_SERVER.read({ id: 'bw-1' })));
    await checkOnServer(dispatcher, 'bw-1', timer.id);
  }
  await report('bw-1', open('castle', 8));
  const [game, overview] = [await openAdmin(url, '/game?name=bedwars'), await openAdmin(url, '?q=bw-1')];
  const servers = () => regionOf(game, 'Servers').innerText().then(withoutTimes);

  await follow(overview, regionOf(overview, 'Search').getByRole('button', { name: 'Drain bw-1' }));
  expect(overview.url()).toBe(`${url}/admin?q=bw-1`);
  await game.reload();
  expect(await servers()).toMatch(/bw-1\s+drained/);
  expect(await game.getByRole('status').innerText()).toBe('No party gets seats now.');

  advance(46_000);
  await timerRings();
  for (const page of [game, overview]) await page.reload();
  expect(await servers()).toMatch(/bw-1\s+silent/);
  expect(await rowsIn(regionOf(overview, 'Arenas'))).toContain('bedwars 0 0 0 0 0');

  Object.defineProperty(store.connection.uptime, 'steadyForMs', { value: 1e9 });
  advance(11 * 60_000);
  for (const proxyId of ['p1', 'p2']) await api.heartbeat(proxyId);
  advance(10_000);
  for (let i = 0; i < 5; i++, advance(10_000)) for (const proxyId of ['p1', 'p2']) await api.heartbeat(proxyId);
  await timerRings();
  await queues(await enter('Ada'));
  for (const page of [game, overview]) await page.reload();
  const death = 'a while ago: Game server bw-1 fell silent, and counts as dead. Arenas lost with it: 1, of bedwars.';
  expect(await servers()).toContain(death);
  expect((await troublesOn(overview)).map(withoutTimes)).toEqual([
    'No server offers bedwars. Players who wait for it: 1.',
    death,
  ]);
  expect(await rowsIn(regionOf(overview, 'Arenas'))).toContain('bw-1 dead for a while');
  expect(withoutTimes(await regionOf(overview, 'Search').innerText())).toContain(death);
  await fitsAPhone(overview, 'dead-server');

  await report('bw-1', open('castle', 8));
  await overview.reload();
  expect(await troublesOn(overview)).toEqual([]);
  expect(await regionOf(overview, 'Incidents').innerText()).toContain('bw-1 fell silent');
});

test('the search has every arena of a name on one of its pages, after the arenas of the server of that name', async () => {
  const { report, replicas } = await withGames({}, { size: 1 });
  const servers = Array.from({ length: 27 }, (_, i) => `bw-${10 + i}`);
  for (const server of servers) await report(server, open('castle', 2));
  await report('castle', open('a', 2), open('b', 2));
  const page = await openAdmin(replicas[0].url, '?q=castle');
  const search = regionOf(page, 'Search');
  const shown = () => search.getByRole('cell', { name: / on / }).allInnerTexts();

  const first = await shown();
  expect(await search.innerText()).toContain('1 to 25 of 29.');
  await follow(page, search.getByRole('link', { name: 'Next' }));

  expect([...first, ...(await shown())]).toEqual([
    'a on castle',
    'b on castle',
    ...servers.map((server) => `castle on ${server}`),
  ]);
});

test('the search finds a game, a server and an arena, and their names stay text', async () => {
  const { enter, report, replicas } = await withGames({}, { size: 1 });
  const markup = '"><img src=x onerror=alert(1)>';
  await report(markup, open('castle', 8), open('islands', 4));
  await report('bw-2', open('castle', 8));
  const page = await openAdmin(replicas[0].url);
  const found = async (text) => {
    await page.goto(`${replicas[0].url}/admin?q=${encodeURIComponent(text)}`);
    return (await regionOf(page, 'Search').getByRole('cell', { name: / on / }).allInnerTexts()).sort();
  };

  expect(await found('castle')).toEqual([`castle on ${markup}`, 'castle on bw-2']);
  expect(await found(markup.toUpperCase())).toEqual([`castle on ${markup}`, `islands on ${markup}`]);
  expect(await page.getByRole('status').count()).toBe(0);
  await enter('Islands');
  expect(await found('islands')).toEqual([`islands on ${markup}`]);
  await page.getByRole('heading', { name: /^Islands/ }).waitFor();
  await found('BEDWARS');
  await follow(page, regionOf(page, 'Search').getByRole('link', { name: 'bedwars' }));
  expect(await rowsIn(regionOf(page, 'Arenas'))).toHaveLength(3);
  expect(await page.locator('img[src=x]').count()).toBe(0);

  expect((await page.goto(`${replicas[0].url}/admin/game?name=${encodeURIComponent(markup)}&arenas=-1`)).status()).toBe(
    404,
  );
  expect(await page.getByRole('status').innerText()).toMatch(/^No server has offered a game of that name/);
});
