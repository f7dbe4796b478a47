import { expect, test } from 'vitest';
import { openPage } from '../../support/browser.ts';
import { cable, network } from '../../support/network.ts';
import { handsOn, playground } from './playground.ts';

const marked = (page) =>
  expect.poll(() => page.locator('#chart .current').evaluateAll((states) => states.map(({ id }) => id).sort()));

test('five tabs show one network, which outlives all but the last of them', { timeout: 60_000 }, async () => {
  const { net, page, type, playersOn } = await playground();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo']);
  const tabs = [];
  for (let i = 0; i < 4; i++) {
    tabs.push(await page.context().newPage());
    await tabs[i].goto(page.url());
  }
  const last = handsOn(tabs.at(-1));

  await type('Ada', '/p Bo');
  await last.click('Bo', '[Accept]');
  await playersOn('lobby-1').toEqual(['★ Ada', 'Bo']);
  for (const tab of [page, ...tabs.slice(0, -1)]) await tab.goto('about:blank');
  await last.click('Ada', 'bedwars');

  await last.playersOn('bedwars').toEqual(['★ Ada', 'Bo']);
  expect(await net.redis.zcard(net.keys.names)).toBe(2);
});

test("another browser gets players and a game of its own, and cannot take the first one's names", async () => {
  const { page, playersOn } = await playground();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo']);
  const other = handsOn(await openPage(page.url()));
  await other.playersOn('lobby-1').toEqual(['Cy', 'Di']);

  for (const name of ['ada', 'CY']) {
    await other.page.getByLabel('Name').fill(name);
    await other.add();
    await other.page.getByText(`Somebody is called ${name} already.`).waitFor();
  }
  await other.click('Cy', 'Play');
  await other.playersOn('islands').toEqual(['Cy']);
  await playersOn('islands').toEqual([]);
});

test('a tab whose timers stand still, as a hidden one has them, keeps its players and arenas', async () => {
  const net = await network({}, { size: 1 });
  const page = await openPage('about:blank');
  await page.addInitScript(() => {
    window.setInterval = window.setTimeout = () => 0;
  });
  await page.goto(net.replicas[0].url);
  await handsOn(page).playersOn('lobby-1').toEqual(['Ada', 'Bo']);
  const since = Date.now();

  const lastHeard = async () => [
    ...(await net.replicas[0].proxies.list()).lives.map(({ seenUs }) => seenUs / 1000),
    JSON.parse(await net.redis.get(net.keys.gameServer('skywars-1'))).lease.until - 45_000,
  ];
  await expect.poll(async () => Math.min(...(await lastHeard()))).toBeGreaterThan(since + 2000);
});

test('an outage shows at once, a line typed meanwhile does not look sent, and a lost party is told of', async () => {
  const net = await network({}, { size: 1 });
  const laid = await cable(net.replicas[0].url);
  const { page, card, type, click, reads } = handsOn(await openPage(laid.uri));
  await type('Ada', '/p Bo');
  await click('Bo', '[Accept]');
  await reads('Ada', 'Bo joined');

  laid.cut();
  await page.getByRole('alert').getByText('The service does not answer').waitFor({ timeout: 3000 });
  await type('Ada', '/p list');
  await card('Ada').locator('.unsent').getByText('/p list').waitFor();
  await net.redis.del(await net.redis.keys(`${net.keys.root}*`));
  laid.mend();

  for (const name of ['Ada', 'Bo']) await reads(name, 'The service was restarted');
  await expect.poll(() => page.getByRole('alert').innerText()).toBe('');
  await expect.poll(() => card('Ada').locator('.unsent').count()).toBe(0);
});

test('the chart goes with the card in use, shows an end, names nobody who is offline, and stays in view', async () => {
  const { page, card, type, click, reads } = await playground();
  const failures = [];
  page.on('response', (response) => response.ok() || response.status() === 304 || failures.push(response.url()));
  await type('Ada', '/p create');
  await marked(page).toEqual(['alone', 'open']);

  await card('Bo').getByRole('log').click();
  await marked(page).toEqual(['unformed']);
  await type('Ada', '/p disband');
  await reads('Ada', 'You ended the party');
  await marked(page).toEqual(['disbanded']);
  await click('Ada', 'Disconnect');
  await page.getByText("the states of Bo's party").waitFor();

  await page.setViewportSize({ width: 1600, height: 400 });
  await page.evaluate(
    () => document.querySelector('main').style.setProperty('min-height', '3000px') ?? scrollTo(0, 1000),
  );
  expect([(await page.locator('aside').boundingBox()).y, failures]).toEqual([expect.closeTo(16, -1), []]);
});

test('the chat box completes the command itself, lets the keyboard go, and takes a leading space', async () => {
  const { page, card, type, reads } = await playground();
  const box = card('Ada').getByRole('textbox');
  const hasFocus = () => box.evaluate((input) => input === document.activeElement);

  await box.fill('/par');
  await page.keyboard.press('Tab');
  await expect.poll(() => box.inputValue()).toBe('/party ');
  await box.fill('/pc two words');
  for (const _ of [1, 2]) await page.keyboard.press('Tab');
  expect(await hasFocus()).toBe(false);
  await type('Ada', ' /party create');
  await reads('Ada', 'You started a party');
});

test('a name with a tab is refused by the form, and a long one stays in its box', async () => {
  const { page, add, playersOn } = await playground();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo']);
  const long = 'W'.repeat(32);

  for (const name of ['a\tb', long]) {
    await page.getByLabel('Name').fill(name);
    await add();
  }

  await playersOn('lobby-1').toEqual(['Ada', 'Bo', long]);
  const lobby = page.getByRole('region', { name: 'lobby-1' });
  const [box, chip] = [await lobby.boundingBox(), await lobby.getByText(long).boundingBox()];
  expect(chip.x + chip.width).toBeLessThan(box.x + box.width);
});
