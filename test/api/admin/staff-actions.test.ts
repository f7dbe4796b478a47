// What the staff page does with a reload, Back, Enter, an old page and an outage.
import { expect, test } from 'vitest';
import { fitsAPhone } from '../../support/browser.ts';
import { cable } from '../../support/network.ts';
import { stage } from '../players/stage.ts';
import { brokenWordsIn, follow, openAdmin, regionOf } from './pages.ts';

async function moderating(env) {
  const net = await stage(env, { size: 1 });
  const page = await openAdmin(net.replicas[0].url, '/staff');
  const press = (name) => follow(page, page.getByRole('button', { name, exact: true }).first());
  await page.getByLabel('Your name').fill('Mia');
  return {
    ...net,
    page,
    press,
    async find(text) {
      await page.getByLabel("A player's name").fill(text);
      await press('Find');
    },
    notice: () => page.locator('.notice').allInnerTexts(),
    audit: async () =>
      (await net.api.get('/v1/staff/audit')).body
        .map(({ by, action, playerName }) => `${by} ${action} ${playerName}`)
        .reverse(),
  };
}

test('a reload or Back repeats neither a mute nor a removal, nor their notices', async () => {
  const { partyOf, page, find, press, notice, audit, api, membersWith } = await moderating();
  const [[, troll], [cy]] = [await partyOf('Ada', 'Troll'), await partyOf('Cy')];
  await find('Troll');
  await press('Mute');
  expect(await notice()).toEqual(['They are muted.']);
  await api.post(`/v1/staff/players/${troll.id}/unmute`, { by: 'Max' });
  await page.reload();
  await press('Remove them from the party');
  await cy.types('/p Troll');
  await troll.types('/p accept');

  for (const move of ['reload', 'goBack', 'goForward', 'reload']) {
    expect((await page[move]()).status()).toBe(200);
    expect(await notice()).toEqual([]);
  }

  expect(await regionOf(page, 'Player').innerText()).toContain('Online, on lobby-1. In a party with: Cy.');
  expect(await membersWith(troll)).toEqual(['Cy', 'Troll']);
  expect(await audit()).toEqual(['Mia info Troll', 'Mia mute Troll', 'Max unmute Troll', 'Mia remove Troll']);
});

test('an old page does not remove a player from another party, and says that an ended party was not ended again', async () => {
  const { partyOf, find, press, notice, audit, membersWith } = await moderating();
  const [[, troll], [cy]] = [await partyOf('Ada', 'Troll'), await partyOf('Cy')];
  await find('Troll');
  await troll.types('/p leave');
  await cy.types('/p Troll');
  await troll.types('/p accept');

  await press('Remove them from the party');
  expect(await notice()).toEqual(['They are no longer in the party that the page showed. Nothing was changed.']);
  expect(await membersWith(troll)).toEqual(['Cy', 'Troll']);
  await cy.types('/p disband');
  await press('End the party');
  expect(await notice()).toEqual(['There is no such party. Nothing was changed.']);
  expect(await audit()).toEqual(['Mia info Troll']);
});

test('Enter in the length mutes, Enter in the reason does nothing, and a corrected name counts', async () => {
  const { enter, page, find, audit } = await moderating();
  await enter('Troll');
  await find('Troll');

  await page.getByLabel('Your name').fill('Max');
  await page.getByLabel('Reason').fill('insults');
  await page.keyboard.press('Enter');
  await page.getByLabel('For how long').fill('2h');
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);

  expect((await audit()).filter((entry) => !entry.includes('info'))).toEqual(['Max mute Troll']);
  expect(await regionOf(page, 'Audit').innerText()).toContain('insults');
  await page.goBack();
  expect(await page.getByLabel('Your name').inputValue()).toBe('Max');
});

test("a party's id finds the party, also once it has ended, and an unknown id is not taken for a player unasked", async () => {
  const { partyOf, page, find, press, notice, audit, api } = await moderating();
  const [ada] = await partyOf('Ada', 'Bo');
  await ada.types('/pc hello');
  const { id } = (await api.partyOf(ada)).body;
  const buttons = (name) => page.getByRole('button', { name }).count();

  await find(id.toUpperCase());
  expect(await buttons('Mute')).toBe(0);
  await press('End the party');
  expect(await audit()).toEqual(['Mia disband Ada']);
  await press('Show party');
  await press('Read its chat');
  expect(await regionOf(page, 'Chat').innerText()).toMatch(/, which has ended\s.* Ada hello$/s);
  await find(id);
  expect(await regionOf(page, 'Party').innerText()).toContain('This party has ended.');
  await find('Ada');
  await press('Read their conversation');
  expect(await buttons(/^End/)).toBe(0);

  await find(crypto.randomUUID());
  expect([await notice(), await buttons('Mute')]).toEqual([[expect.stringMatching(/^Nothing is known about/)], 0]);
  await press("It is a player's id");
  expect(await buttons('Mute')).toBe(1);
});

test('open reports come first, and older entries of the audit keep the moderator and the player', async () => {
  const { partyOf, page, find, press, api } = await moderating();
  const [ada, troll] = await partyOf('Maximiliana_1234', 'Trollface_123456', 'Cy', 'Di', 'Ed');
  for (const name of [troll.name, 'Cy', 'Di', 'Ed']) await ada.types(`/p report ${name} is rude`);
  for (let i = 0; i < 51; i++)
    await api.post(`/v1/staff/players/${troll.id}/mute`, { by: 'Max', reason: `number ${i}` });
  await find(troll.name);
  expect((await page.getByRole('heading', { level: 2 }).allInnerTexts())[0]).toMatch(/^Open reports/);
  await press('Show all 4');
  await press('Older');

  expect(await page.getByRole('button', { name: /^Read \d/ }).count()).toBe(4);
  expect(await page.getByLabel('Your name').inputValue()).toBe('Mia');
  expect(await regionOf(page, 'Player').innerText()).toContain(troll.name);
  await fitsAPhone(page, 'audit');
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await regionOf(page, 'Audit').getByRole('row').last().innerText()).toMatch(
    /Max\s+dev\s+mute\s+Trollface_123456.*number 0$/s,
  );
  expect(await brokenWordsIn(page.locator('main'))).toEqual([]);
});

test("a link from another site looks at nobody in a moderator's name", async () => {
  const { enter, page, find, press, notice, audit, replicas } = await moderating();
  await Promise.all([enter('Ada'), enter('Bo')]);
  await find('Ada');
  await page.goto(`${replicas[0].url.replace('127.0.0.1', 'localhost')}/docs/problems.md`);

  await page.evaluate((url) => location.assign(url), `${replicas[0].url}/admin/staff?player=Bo&chat=conversation`);
  await page.getByRole('button', { name: 'Go on' }).waitFor();
  expect([await notice(), await audit()]).toEqual([
    [expect.stringContaining('give your name first')],
    ['Mia info Ada'],
  ]);

  await page.getByLabel('Your name').fill('Mia');
  await press('Go on');
  expect(await audit()).toEqual(['Mia info Ada', 'Mia chat Bo']);
});

test('after a failed action the page says whether it has happened, and comes back by itself', async () => {
  const laid = await cable();
  const { enter, page, find, press, notice, audit, replicas, api } = await moderating({ REDIS_URI: laid.uri });
  const { store } = replicas[0];
  await enter('Troll');
  await find('Troll');
  async function recovers() {
    laid.mend();
    await expect.poll(async () => (await api.get('/health')).status).toBe(200);
    await Promise.all([page.waitForEvent('load'), page.clock.fastForward(5000)]);
  }

  laid.cut();
  await press('Mute');
  expect(await page.getByRole('status').innerText()).toBe('The store is out of reach. Nothing was changed.');
  await recovers();
  expect([await notice(), await audit()]).toEqual([
    ['The store is out of reach. Nothing was changed.'],
    ['Mia info Troll'],
  ]);

  const commit = store.commit;
  store.commit = (changes) => {
    if (changes.writes.some(([, key]) => key === store.keys.audit)) laid.cut();
    return commit.call(store, changes);
  };
  await press('Mute');
  expect(await page.getByRole('status').innerText()).toContain('It is not known whether your action took effect.');
});
