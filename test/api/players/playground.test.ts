import { expect, test } from 'vitest';
import { fitsAPhone, shoot } from '../../support/browser.ts';
import { network } from '../../support/network.ts';
import { playground } from './playground.ts';

test('a newcomer adds a player, invites, accepts with a click, chats, and watches the party follow', async () => {
  const { page, card, add, type, click, reads, playersOn } = await playground();
  await add();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo', 'Cy']);
  await card('Cy').getByLabel('Language').selectOption('Deutsch');

  await type('Ada', '/party invite Bo');
  await click('Bo', '[Accept]');
  await reads('Ada', 'joined the party');
  await card('Ada').getByRole('textbox').fill('/p invite c');
  await page.keyboard.press('Tab');
  await expect.poll(() => card('Ada').getByRole('textbox').inputValue()).toBe('/p invite Cy');
  await page.keyboard.press('Enter');
  await click('Cy', '[Annehmen]');
  await reads('Cy', 'beigetreten');
  await type('Bo', '/pc who is up for a duel?');
  await reads('Cy', 'who is up for a duel?');

  await click('Ada', 'duel');
  await reads('Ada', 'Left behind');
  await playersOn('duel').toHaveLength(2);
  await click('Ada', 'bedwars');
  await playersOn('bedwars').toEqual(['★ Ada', 'Bo', 'Cy']);

  await expect
    .poll(() => page.locator('#chart .current').evaluateAll((states) => states.map(({ id }) => id).sort()))
    .toEqual(['open', 'together']);
  const accept = card('Bo').getByText('[Accept]');
  expect(await accept.evaluate((span) => getComputedStyle(span).color)).toBe('rgb(85, 255, 85)');
});

test('a leader with a rank and a German moderator play together, and nobody follows to the staff server', async () => {
  const { page, card, add, type, click, reads, playersOn } = await playground({ QUELEA_PARTY_MAX_SIZE: '2' });
  await add();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo', 'Cy']);
  await card('Bo').getByLabel('Language').selectOption('Deutsch');
  await card('Ada').getByText('Permissions').click();
  await card('Ada').getByLabel('quelea.party.size.12').check();

  await type('Ada', '/p Bo Cy');
  await click('Bo', '[Annehmen]');
  await click('Cy', '[Accept]');
  await reads('Ada', 'Cy joined the party');
  await reads('Ada', 'Bo joined the party');
  await type('Ada', '/p mod Bo');
  await card('Bo').getByText('moderator', { exact: true }).waitFor();
  await type('Bo', '/p settings');
  await click('Bo', '[Einschalten]');
  await reads('Cy', 'Bo muted the party');

  await click('Ada', 'bedwars');
  await playersOn('bedwars').toHaveLength(3);
  await click('Ada', 'lobby-2');
  await click('Bo', '[Folgen]');
  await playersOn('lobby-2').toEqual(['★ Ada', 'Bo']);
  await click('Cy', 'lobby-1');
  await playersOn('lobby-2').toHaveLength(3);
  await click('Ada', 'staff');
  await reads('Ada', 'Nobody follows you to staff');
  await playersOn('staff').toEqual(['★ Ada']);
  await shoot(page, 'playing-together');
});

test('a party of three passes over the arena with teams of two, plays on without its leader, and follows after the match', async () => {
  const { page, add, type, click, reads, playersOn, teamsIn } = await playground();
  const press = (label) => page.getByRole('region', { name: 'castle' }).getByRole('button', { name: label }).click();
  await add();
  await playersOn('lobby-1').toEqual(['Ada', 'Bo', 'Cy']);
  await type('Ada', '/p Bo Cy');
  for (const name of ['Bo', 'Cy']) await click(name, '[Accept]');
  for (const name of ['Bo', 'Cy']) await reads('Ada', `${name} joined the party`);

  await click('Ada', 'Play');
  await playersOn('castle').toEqual(['★ Ada', 'Bo', 'Cy']);
  await playersOn('islands').toEqual([]);
  await teamsIn('castle').toEqual([['★ Ada', 'Bo', 'Cy'], []]);
  await expect.poll(() => page.locator('.held').count()).toBe(0);
  await press('Start the match');
  await page.getByText('teams of 3, playing').waitFor();
  await fitsAPhone(page, 'playground');

  await click('Ada', 'lobby-2');
  await reads('Ada', 'Following after their match');
  await playersOn('castle').toEqual(['Bo', 'Cy']);
  await press('End the match');
  await playersOn('lobby-2').toEqual(['★ Ada', 'Bo', 'Cy']);
});

test("players' text stays text, and closing the page takes its players and arenas away", async () => {
  const { net, page, add, type, reads } = await playground();
  const name = '<img src=x onerror=alert(1)>';
  await page.getByLabel('Name').fill(name);
  await add();
  await type(name, '/party create');
  await reads(name, 'You started a party');
  await type(name, '/pc <b>bold</b><red>');

  await reads(name, '<b>bold</b><red>');
  expect(await page.locator('main img').count()).toBe(0);

  await page.goto('about:blank');
  await expect.poll(() => net.redis.zcard(net.keys.names)).toBe(0);
  await expect.poll(async () => (await net.api.get('/v1/games')).body).toEqual([]);
});

test('under serve there is no playground', async () => {
  const { api } = await network({ QUELEA_API_KEYS: `a:${'s'.repeat(32)}` }, { mode: 'serve', size: 1 });
  for (const path of ['/', '/playground']) expect((await api.get(path)).status).toBe(404);
});
