import { expect, test } from 'vitest';
import { fitsAPhone, openPage, rowsOf } from '../../support/browser.ts';
import { stage } from '../players/stage.ts';

test('a moderator reads, mutes and ends a party on /admin/staff, where all that users wrote stays text', async () => {
  const { partyOf, heard, replicas } = await stage({}, { size: 1 });
  const markup = '"><img src=x onerror=alert(1)>';
  const [troll] = await partyOf('Troll', markup);
  await troll.types(`/pc ${markup}`);
  await troll.disconnects();
  await heard();
  const page = await openPage(`${replicas[0].url}/admin`);
  const region = (name) => page.getByRole('region', { name, exact: true });
  const press = (name) =>
    Promise.all([page.waitForEvent('load'), page.getByRole('button', { name, exact: true }).click()]);

  await page.getByRole('link', { name: 'Staff' }).click();
  await page.getByLabel('Your name').fill('Mia');
  await page.getByLabel("A player's name").fill('Trol');
  await press('Find');
  expect(await page.getByRole('alert').textContent()).toMatch(/^Nobody called “Trol” is online/);
  await page.getByLabel("A player's name").fill(' troll');
  await press('Find');
  await press('Read their conversation');
  expect(await region('Chat').getByRole('listitem').allInnerTexts()).toEqual([
    expect.stringContaining(`UTC Troll ${markup}`),
  ]);
  await fitsAPhone(page, 'staff');

  await page.getByLabel('Reason').fill(markup);
  await page.getByLabel('For how long').fill('an hour');
  await press('Mute');
  expect(await page.getByRole('alert').textContent()).toMatch(/^Say for how long/);
  await page.getByLabel('For how long').fill('1M');
  await press('Mute');
  expect(await page.getByRole('alert').textContent()).toMatch(/^“1M” can be read in more than one way/);
  await page.getByLabel('For how long').fill('1 hour');
  await press('Mute');
  await press('End the party');

  expect(await region('Player').innerText()).toMatch(/Offline\. Muted until .+ UTC, by staff\. In no party\./);
  expect(await heard()).toEqual({ [markup]: ['Staff ended the party.'] });
  const audit = await rowsOf(region('Audit'));
  expect(audit.slice(1).map((row) => /UTC (Mia \/admin \w+)/.exec(row)[1])).toEqual(
    ['disband', 'mute', 'chat', 'info'].map((action) => `Mia /admin ${action}`),
  );
  expect(audit[2]).toContain(markup);
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

test('a moderator reads a report on /admin/staff, mutes the player beside a plugin, and closes the report', async () => {
  const { partyOf, replicas } = await stage({}, { size: 1 });
  const markup = '"><img src=x onerror=alert(1)>';
  const [ada, troll, other] = await partyOf('Ada', 'Troll', markup);
  for (const line of [markup, '.', '.', '.']) await troll.types(`/pc ${line}`);
  await ada.types('/pc please stop');
  await ada.types(`/p report Troll ${markup}`);
  await other.types('/p report Ada');
  await troll.stands({ muted: true, source: 'chat-filter' });
  const page = await openPage(`${replicas[0].url}/admin/staff`);
  const region = (name) => page.getByRole('region', { name, exact: true });
  const press = (name) =>
    Promise.all([page.waitForEvent('load'), page.getByRole('button', { name, exact: true }).click()]);
  const open = async () =>
    (await rowsOf(region('Open reports'))).slice(1).map((row) => row.replace(/ \S+ \S+ UTC$/, ''));
  expect(await open()).toEqual([`Read 1 Close 1 Troll Ada ${markup}`, `Read 2 Close 2 Ada ${markup}`]);

  await page.getByLabel('Your name').fill('Mia');
  await press('Read 1');
  const lines = await region('Report').getByRole('listitem').allInnerTexts();
  expect(lines.map((line) => line.split(' UTC ')[1])).toEqual([`Troll ${markup}`, '(3×) Troll .', 'Ada please stop']);
  expect(await page.locator('img[src=x]').count()).toBe(0);
  await fitsAPhone(page, 'report');
  await press('Mute');
  expect(await region('Player').innerText()).toMatch(
    /further notice, by the plugin chat-filter\. Muted until .+ UTC, by staff\./,
  );
  await press('Close 1');

  expect(await page.getByRole('status').first().textContent()).toBe('Report 1 is closed.');
  expect(await open()).toEqual([`Read 2 Close 2 Ada ${markup}`]);
  expect((await rowsOf(region('Audit'))).slice(1).map((row) => /Mia \/admin (\S+( \d)?)/.exec(row)[1])).toEqual([
    'close-report 1',
    'mute',
    'read-report 1',
  ]);
});

test('long chat has its older lines on further pages', async () => {
  const { partyOf, api, replicas } = await stage({ QUELEA_CHAT_ALLOWANCE: '1000' }, { size: 1 });
  const [troll] = await partyOf('Troll');
  const { body: party } = await api.partyOf(troll);
  for (const message of ['insult', ...Array(500).fill('.')]) await api.chat(party, troll, { message });
  const page = await openPage(`${replicas[0].url}/admin/staff?player=Troll`);
  await page.getByLabel('Your name').fill('Mia');

  for (const name of ['Go on', 'Read their conversation', 'Older lines'])
    await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name }).click()]);

  expect(await page.getByRole('listitem').allInnerTexts()).toEqual([expect.stringMatching(/UTC Troll insult$/)]);
});

async function spyOnPage(url, name) {
  const page = await openPage(`${url}/admin/staff`);
  await page.getByLabel('Your name').fill('Mia');
  await page.getByLabel("A player's name").fill(name);
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Find' }).click()]);
  await page.getByLabel('Reason').fill('reported');
  await page.getByRole('button', { name: 'Spy on their party' }).click();
  const spying = page.getByRole('region', { name: 'Spying' });
  await spying.getByText('New lines').waitFor();
  const lines = async () => (await spying.getByRole('listitem').allInnerTexts()).map((line) => line.split(' UTC ')[1]);
  return { page, spying, lines };
}

test('a spy on the page reads along from party to party, unseen and audited once, also where no chat is kept', async () => {
  const { partyOf, heard, replicas } = await stage({ QUELEA_CHAT_HISTORY: '0s' });
  const markup = '<img src=x onerror=alert(1)>';
  const [ada, troll] = await partyOf('Ada', 'Troll');
  const [cy] = await partyOf('Cy', 'Di');
  await ada.types('/pc before');
  await heard();
  const { page, spying, lines } = await spyOnPage(replicas[0].url, 'Troll');
  expect(await heard()).toEqual({});

  await cy.types(`/pc elsewhere, about ${troll.id}`);
  await ada.types('/pc hello');
  await troll.types('/p leave');
  await ada.types('/pc good riddance');
  await cy.types('/p invite Troll');
  await troll.types('/p accept');
  await troll.stands({ hidden: true });
  await troll.types(`/pc ${markup}`);

  await expect.poll(lines).toEqual([`Troll ${markup}`, 'Ada hello']);
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Hide them' }).click(),
    cy.types('/pc meanwhile'),
  ]);
  await cy.types('/pc afterwards');
  await expect.poll(lines).toEqual(['Cy afterwards', 'Cy meanwhile', `Troll ${markup}`, 'Ada hello']);
  await fitsAPhone(page, 'spying');
  await spying.getByRole('button', { name: 'Stop spying' }).click();
  await spying.getByText('You have stopped spying.').waitFor();
  await page.goto(`${replicas[0].url}/admin/staff`);
  expect(await spying.isVisible()).toBe(false);
  expect((await rowsOf(page.getByRole('region', { name: 'Audit' }))).slice(1)).toEqual([
    expect.stringMatching(/Mia \/admin hide Troll/),
    expect.stringMatching(/Mia \/admin spy Troll Show party reported$/),
    expect.stringMatching(/Mia \/admin info Troll/),
  ]);
});

test('a spy on the page is told when the replica goes, and does not take the silence for a quiet party', async () => {
  const { partyOf, replicas } = await stage({}, { size: 1 });
  await partyOf('Ada', 'Troll');
  const { page, spying } = await spyOnPage(replicas[0].url, 'Troll');

  await replicas[0].close();

  await spying.getByText('The connection is lost').waitFor();
  expect(await page.getByRole('button', { name: 'Spy on their party' }).isVisible()).toBe(true);
});
