// What the playground keeps from visit to visit, and how a first visit looks.
import { expect, test } from 'vitest';
import { fitsAPhone, openPage } from '../../support/browser.ts';
import { cable, network } from '../../support/network.ts';
import { handsOn, playground } from './playground.ts';

async function partyInAMatch({ type, click, reads, playersOn, page }) {
  await type('Ada', '/p Bo');
  await click('Bo', '[Accept]');
  await reads('Ada', 'Bo joined');
  await click('Ada', 'Play');
  await playersOn('islands').toEqual(['★ Ada', 'Bo']);
  await expect.poll(() => page.locator('.held').count()).toBe(0);
  await page.getByRole('button', { name: 'Start the match' }).first().click();
  await page.getByText('teams of 2, playing').waitFor();
}

const notesOf = (card) => card.locator('.note').allInnerTexts();

test('a reload, and a visit to another page, keep the players, their chat, their party and their match', async () => {
  const hands = await playground();
  const { page, net, card, type, reads, teamsIn } = hands;
  await partyInAMatch(hands);
  const [partyKey] = await net.redis.keys(net.keys.party('*'));

  await page.reload();
  await teamsIn('islands').toEqual([['★ Ada', 'Bo'], []]);
  await page.goto(`${net.replicas[0].url}/admin`);
  await expect.poll(() => net.redis.zcard(net.keys.names)).toBe(0);
  await page.goBack();

  await teamsIn('islands').toEqual([['★ Ada', 'Bo'], []]);
  await page.getByText('skywars-1: islands teams of 2, playing').waitFor();
  await reads('Ada', 'Bo joined');
  await type('Ada', '/pc still here');
  await reads('Bo', 'still here');
  expect(await net.redis.keys(net.keys.party('*'))).toEqual([partyKey]);
  expect([await notesOf(card('Bo')), await page.getByRole('alert').innerText()]).toEqual([['/party accept Ada'], '']);
});

test('a party of twelve is back after a reload, and starting over frees its names', { timeout: 60_000 }, async () => {
  const { page, add, type, card, playersOn, reads, net } = await playground({ QUELEA_PARTY_MAX_SIZE: '12' });
  const others = ['Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ivy', 'Jo', 'Kai', 'Lu'];
  for (const name of others) {
    if (name !== 'Bo') await add();
    await card(name).waitFor();
    await expect.poll(() => net.redis.zcard(net.keys.names)).toBe(others.indexOf(name) + 2);
    await type('Ada', `/p ${name}`);
    await reads(name, 'invites you');
    await type(name, '/p accept');
    await card(name).getByText('member', { exact: true }).waitFor();
  }

  await page.reload();
  await playersOn('lobby-1').toEqual(['★ Ada', ...others]);
  await expect.poll(() => page.locator('.in-party').count()).toBe(12);

  await page.getByRole('button', { name: 'Start over' }).click();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo']);
  expect([await page.getByRole('article').count(), await net.redis.keys(net.keys.party('*'))]).toEqual([2, []]);
});

test.each([
  ['has ended meanwhile', (net) => net.advance(3 * 60_000), /party/i, /restarted/],
  [
    'is lost with the store',
    async (net) => net.redis.del(await net.redis.keys(`${net.keys.root}*`)),
    /restarted/,
    /away/,
  ],
])('the next visit is told if the party %s', async (_, meanwhile, told, notTold) => {
  const { page, net, card, type, click, reads, playersOn } = await playground();
  await type('Ada', '/p Bo');
  await click('Bo', '[Accept]');
  await reads('Bo', 'You joined');
  await page.goto('about:blank');
  await expect
    .poll(async () => [await net.redis.zcard(net.keys.names), await net.redis.zcard(net.keys.gameServers)])
    .toEqual([0, 0]);
  const since = async () => (await card('Bo').getByRole('log').innerText()).split(/You joined.*/)[1];

  await meanwhile(net);
  await page.goBack();

  await playersOn('lobby-1').toEqual(['Ada', 'Bo']);
  await expect.poll(since).toMatch(told);
  expect(await since()).not.toMatch(notTold);
});

test('after a restart of the service, the players are still in their arena, and after a pause no party is called lost', async () => {
  const net = await network({}, { size: 1 });
  const laid = await cable(net.replicas[0].url);
  const hands = handsOn(await openPage(laid.uri));
  const { page, card, reads, teamsIn } = hands;
  async function outage(meanwhile) {
    laid.cut();
    await page.getByText('The service does not answer').waitFor();
    await meanwhile();
    laid.mend();
    await expect.poll(() => page.getByRole('alert').innerText()).toBe('');
  }
  await partyInAMatch(hands);
  const [partyKey] = await net.redis.keys(net.keys.party('*'));

  await outage(() => net.api.post(`/v1/staff/parties/${partyKey.split(':').at(-1)}/disband`, { by: 'Mia' }));
  await reads('Bo', 'Staff ended the party');
  await teamsIn('islands').toEqual([['Ada', 'Bo'], []]);
  expect(await notesOf(card('Bo'))).toEqual(['/party accept Ada']);

  await outage(async () => net.redis.del(await net.redis.keys(`${net.keys.root}*`)));
  await reads('Bo', 'The service was restarted');
  await expect.poll(async () => (await net.api.get('/v1/games')).body).toMatchObject([{ players: 2 }]);
  await teamsIn('islands').toEqual([['Ada', 'Bo'], []]);
});

test('a member who goes to a running match is shown on its server, without a seat', async () => {
  const hands = await playground();
  const { page, add, type, click, reads } = hands;
  await partyInAMatch(hands);
  await add();
  await hands.playersOn('lobby-1').toEqual(['Cy']);
  await type('Ada', '/p Cy');
  await click('Cy', '[Accept]');
  await reads('Cy', 'You joined');

  await type('Cy', '/p go');

  await page.getByRole('list', { name: 'Without a seat' }).getByText('Cy').waitFor();
  await fitsAPhone(page, 'playground-without-a-seat');
});

test('a browser whose names another has taken says so, and its steps name its new players', async () => {
  const { page, net, playersOn } = await playground();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo']);
  await page.goto('about:blank');
  await expect.poll(() => net.redis.zcard(net.keys.names)).toBe(0);
  await handsOn(await openPage(net.replicas[0].url))
    .playersOn('lobby-1')
    .toEqual(['Ada', 'Bo']);

  await page.goBack();

  await playersOn('lobby-1').toEqual(['Cy', 'Di']);
  expect(await page.getByRole('alert').innerText()).toContain('somebody else is now called Ada, Bo');
  expect(await page.locator('.intro li').first().innerText()).toBe('As Cy, type /p Di, and click [Accept] as Di.');
});

test.each([[1280], [390]])('at a width of %d, a first visit begins with the steps', async (width) => {
  const { replicas } = await network({}, { size: 1 });
  const { page, playersOn } = handsOn(await openPage(replicas[0].url, { viewport: { width, height: 800 } }));
  await playersOn('lobby-1').toEqual(['Ada', 'Bo']);

  expect(await page.evaluate(() => [scrollY, document.activeElement.ariaLabel])).toEqual([0, "Ada's chat"]);
});

test('an error about a name goes with the next keystroke, and Enter that ends a composition sends nothing', async () => {
  const { page, add, card, playersOn } = await playground();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo']);
  await page.getByLabel('Name').fill('ada');
  await add();
  await page.getByText('Somebody is called ada already.').waitFor();
  await page.getByLabel('Name').fill('Adam');
  await expect.poll(() => page.getByRole('alert').innerText()).toBe('');

  const box = card('Ada').getByRole('textbox');
  await box.fill('/pc 你好');
  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  expect(await box.inputValue()).toBe('/pc 你好');
});

test('a new line leaves a reader who has scrolled back where they are, and every colour of the chat can be read', async () => {
  const { card, type, reads } = await playground();
  const log = card('Bo').getByRole('log');
  for (const page of [1, 2]) await type('Bo', `/p help ${page}`);
  await expect.poll(() => log.locator('.note').count()).toBe(2);
  await reads('Bo', '/party request');
  expect(await log.evaluate((chat) => chat.scrollTop)).toBeGreaterThan(0);
  await log.evaluate((chat) => chat.scrollTo(0, 0));

  await type('Ada', '/p Bo');
  await reads('Bo', '[Ignore]');

  expect(await log.evaluate((chat) => chat.scrollTop)).toBe(0);
  const contrasts = await log.evaluate((chat) => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    function luminanceOf(colour) {
      pen.fillStyle = colour;
      pen.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data]
        .map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    }
    const background = luminanceOf(getComputedStyle(chat).backgroundColor);
    return [...chat.querySelectorAll('*')].map((part) => luminanceOf(getComputedStyle(part).color) / background);
  });
  expect(Math.min(...contrasts)).toBeGreaterThan(4.5);
});
