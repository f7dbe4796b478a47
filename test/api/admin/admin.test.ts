import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openPage, rowsOf, shoot } from '../../support/browser.ts';
import { outcome } from '../../support/client.ts';
import { bearer } from '../../support/issuer.ts';
import { ada, bo, cy, di, network, playerNamed } from '../../support/network.ts';

const SECRET = 's'.repeat(32);
const PASSWORD = 'a long pä:ss word';
const PAGES = [
  '/admin',
  '/admin/staff',
  '/admin/queues',
  '/admin/queues/api/queues',
  '/admin/machine',
  '/admin/machine.svg',
];

const serving = (env) =>
  network({ QUELEA_API_KEYS: `proxies:${SECRET}`, ...env }, { mode: 'serve', size: 1, headers: bearer(SECRET) });
const basic = (user, password) => ({ authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` });
const statusesOf = ({ replicas }, headers) =>
  Promise.all(PAGES.map(async (page) => (await fetch(replicas[0].url + page, { headers })).status));

test('under serve the pages do not exist without a password, and with one they open to admin alone', async () => {
  expect(await statusesOf(await serving(), basic('admin', ''))).toEqual(PAGES.map(() => 404));

  for (const headers of [{}, bearer(SECRET), basic('admin', SECRET), basic('root', PASSWORD), basic('admin', '')]) {
    expect(await statusesOf(await serving({ QUELEA_ADMIN_PASSWORD: PASSWORD }), headers)).toEqual(PAGES.map(() => 401));
  }
  const net = await serving({ QUELEA_ADMIN_PASSWORD: PASSWORD });
  expect(await statusesOf(net, basic('admin', PASSWORD))).toEqual(PAGES.map(() => 200));
  expect((await net.api.get('/admin')).headers.get('www-authenticate')).toMatch(/^Basic /);
  expect((await net.api.partyOf(ada, basic('admin', PASSWORD))).status).toBe(401);
});

test('a short password stops start-up', async () => {
  await expect(serving({ QUELEA_ADMIN_PASSWORD: 'elevenchars' })).rejects.toThrow(
    /must be 12 characters long or more\./,
  );
});

test('after ten wrong passwords an address gets 429, whatever it sends, and the log names it and not its guesses', async () => {
  const net = await serving({ QUELEA_ADMIN_PASSWORD: PASSWORD });
  const guess = (password) => net.api.get('/admin', basic('admin', password));
  for (let i = 0; i < 20; i++) expect((await net.api.get('/admin', { authorization: '' })).status).toBe(401);

  const statuses = [];
  for (let i = 0; i < 12; i++) statuses.push((await guess(`hunter${i}`)).status);

  expect(statuses).toEqual([...Array(10).fill(401), 429, 429]);
  const { status, headers } = await guess(PASSWORD);
  expect([status, Number(headers.get('retry-after'))]).toEqual([429, expect.closeTo(55, -1.1)]);
  const lines = net.logs.filter(({ msg }) => msg === 'A wrong password was tried for /admin');
  expect(lines.map(({ address }) => address)).toEqual(Array(10).fill('127.0.0.1'));
  expect(JSON.stringify(net.logs)).not.toContain('hunter');
  expect(await outcome(net.api.heartbeat())).toBe(204);
});

describe('a guesser behind the same gateway', () => {
  const from = (address, password, more) => ({ ...basic('admin', password), 'x-forwarded-for': address, ...more });
  const statusOf = async ({ replicas }, headers) => (await fetch(`${replicas[0].url}/admin`, { headers })).status;
  const cookieFrom = async ({ replicas }, password) =>
    (await fetch(`${replicas[0].url}/admin`, { headers: basic('admin', password) })).headers
      .get('set-cookie')
      .split(';')[0];

  test('locks out only their own address, whatever they put before it', async () => {
    const net = await serving({ QUELEA_ADMIN_PASSWORD: PASSWORD });
    for (let i = 0; i < 10; i++) await statusOf(net, from(`198.51.100.${i}, 203.0.113.7`, 'hunter2'));

    expect(await statusOf(net, from('203.0.113.7', PASSWORD))).toBe(429);
    expect(await statusOf(net, from('203.0.113.8', PASSWORD))).toBe(200);
  });

  test('with many addresses does not lock out a browser that any replica knows', async () => {
    const [net, other] = [
      await serving({ QUELEA_ADMIN_PASSWORD: PASSWORD }),
      await serving({ QUELEA_ADMIN_PASSWORD: PASSWORD }),
    ];
    const page = await openPage(`${other.replicas[0].url}/admin`, {
      httpCredentials: { username: 'admin', password: PASSWORD },
    });
    for (let i = 0; i < 100; i++) await statusOf(net, from(`203.0.113.${i}`, 'hunter2'));

    expect(await statusOf(net, basic('admin', PASSWORD))).toBe(429);
    expect((await page.goto(`${net.replicas[0].url}/admin`)).status()).toBe(200);
  });

  test('gains no page and only ten guesses by a stolen cookie, and nothing by one from before the password changed', async () => {
    const net = await serving({ QUELEA_ADMIN_PASSWORD: PASSWORD });
    const cookie = await cookieFrom(net, PASSWORD);
    const outdated = await cookieFrom(
      await serving({ QUELEA_ADMIN_PASSWORD: 'the former password' }),
      'the former password',
    );
    const statuses = [await statusOf(net, { cookie })];
    for (let i = 0; i < 11; i++) statuses.push(await statusOf(net, from(`203.0.113.${i}`, 'hunter2', { cookie })));
    for (let i = 0; i < 10; i++) await statusOf(net, from('203.0.113.7', 'hunter2'));

    expect(statuses).toEqual([...Array(11).fill(401), 429]);
    expect(await statusOf(net, from('203.0.113.7', PASSWORD, { cookie: outdated }))).toBe(429);
  });
});

test.each([
  ['dev', () => network({}, { size: 1 })],
  ['serve', () => serving({ QUELEA_ADMIN_PASSWORD: PASSWORD })],
])(
  "under %s, another site cannot make an operator's browser change anything, and our own page can",
  async (_, start) => {
    const net = await start();
    const { url, timers } = net.replicas[0];
    const resume = `${url}/admin/timers/invite/resume`;
    await timers.queues.invite.pause();
    const headers = basic('admin', PASSWORD);
    for (const from of [
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
      { origin: 'https://other.example' },
      { origin: 'null' },
    ]) {
      expect((await fetch(resume, { method: 'POST', headers: { ...headers, ...from } })).status).toBe(403);
    }

    const otherSite = createServer((_, res) =>
      res.end(`<!doctype html><form method="post" action="${resume}"><button>Win</button></form>`),
    );
    await once(otherSite.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => otherSite.close().closeAllConnections());
    const page = await openPage(`http://localhost:${otherSite.address().port}`, {
      httpCredentials: { username: 'admin', password: PASSWORD },
    });
    const [answer] = await Promise.all([page.waitForResponse(/resume/), page.getByRole('button').click()]);
    expect(answer.status()).toBe(403);
    expect(await timers.queues.invite.isPaused()).toBe(true);

    await page.goto(`${url}/admin`);
    await page.getByRole('button', { name: 'Resume them' }).click();
    await page.getByText('Nothing needs you').waitFor();
    expect(await timers.queues.invite.isPaused()).toBe(false);
  },
);

test('the overview counts, lists the proxies, and finds a party by a name or its id', async () => {
  const net = await network({ QUELEA_RELAY_NAMESPACE: 'admin-test' }, { size: 1 });
  const party = await net.party({ ...ada, server: 'lobby-1' }, bo);
  await net.api.snapshot([cy, di], 'p2');
  await net.api.invite(ada, cy);
  net.advance(20_000);
  await net.api.heartbeat('p1');
  const page = await openPage(`${net.replicas[0].url}/admin`);
  const region = (name) => page.getByRole('region', { name, exact: true });
  const search = async (text) => {
    await page.getByRole('searchbox').fill(text);
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  };

  expect(await page.locator('.counts dd').allTextContents()).toEqual([
    '4',
    '1',
    '2',
    '0',
    expect.stringMatching(/ MB$|%$/),
  ]);
  expect((await rowsOf(region('Proxies'))).slice(1)).toEqual([
    expect.stringMatching(/^p1 2 \d s ago/),
    expect.stringMatching(/^p2 2 2\d s ago/),
  ]);
  expect(await rowsOf(region('Relay'))).toEqual(
    expect.arrayContaining(['Status connected', expect.stringMatching(/^relay_messages_published_total \d/)]),
  );

  for (const text of [party.id.toUpperCase(), bo.id, ' bO ']) {
    await search(text);
    expect(
      (await rowsOf(page.getByRole('group', { name: 'Members' })))
        .slice(1)
        .map((row) => row.replace(/ (joined )?\d+ s.*/, '')),
    ).toEqual(['Ada ★ leader p1 lobby-1', 'Bo member p1', 'Cy invited']);
  }
  await shoot(page, 'admin');
  await search('di');
  expect(await page.getByRole('status').textContent()).toBe('Di is in no party.');
  await search('Nobody');
  expect(await page.getByRole('status').textContent()).toBe(
    'Nobody called “Nobody” is online or has been lately, and no game, game server or arena has that name.',
  );
});

test("players' and proxies' text stays text on every page", async () => {
  const net = await network({}, { size: 1 });
  const text = '"><img src=x onerror=alert(1)>';
  const hostile = playerNamed(text, { server: text });
  await net.api.login(hostile, text);
  await net.api.create(hostile);
  const { url } = net.replicas[0];
  const page = await openPage(url);

  for (const path of [
    `/admin?q=${encodeURIComponent(text)}`,
    `/admin/machine?party=${encodeURIComponent(`${text}!`)}`,
    '/admin/queues/queue/proxy-heartbeat?status=delayed',
  ]) {
    await page.goto(url + path);
    await page.getByText(text).first().waitFor();
    expect(await page.locator('img[src=x]').count()).toBe(0);
  }
});
