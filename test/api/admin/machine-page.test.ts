import { expect, test } from 'vitest';
import { readAsset } from '../../../infra/assets.ts';
import { fitsAPhone, openPage, rowsOf } from '../../support/browser.ts';
import { ada, network } from '../../support/network.ts';
import { open, playing, withGames } from '../games/arenas.ts';
import { openAdmin, refresh, regionOf } from './pages.ts';

async function machinePage(env) {
  const net = await network(env, { size: 1 });
  const url = `${net.replicas[0].url}/admin/machine`;
  const page = await openPage(url, { permissions: ['clipboard-read', 'clipboard-write'] });
  return { ...net, page, url, region: (name) => page.getByRole('region', { name, exact: true }) };
}

test('a designer reads how a party goes between its states, after how long, and who may do what', async () => {
  const { page, region } = await machinePage({ QUELEA_PARTY_ALONE_TIMEOUT: '20m', QUELEA_RECONNECT_GRACE: '90s' });
  const cellsOf = (name) => region('Who may do what').getByRole('row', { name }).getByRole('cell').allInnerTexts();

  expect(await rowsOf(region('Changes of state'))).toEqual(
    expect.arrayContaining([
      'open (private) public the leader makes it public',
      'public open (private) the leader makes it private; or the lead changes hands',
      'alone lonely-expiring after 15 min alone',
      'lonely-expiring disbanded after 20 min alone',
      expect.stringMatching(/^active disbanded the leader ends it;.* the last member is away for 90 s$/),
    ]),
  );
  expect(await page.locator('svg').first().textContent()).toContain('after 15 min');
  expect(await rowsOf(region("A member's moves"))).toContain('moving failed is turned away');
  expect(await rowsOf(region('A ticket in a queue'))).toContain(
    'called waiting is turned away, and keeps its old place',
  );
  expect((await cellsOf('Invite a player')).slice(1)).toEqual(['yes', 'yes', 'yes', 'with all-invite', 'yes']);
  expect((await cellsOf('Kick a member')).slice(1)).toEqual(['yes', 'yes', '', '', '']);
  expect(await cellsOf('Make the party public')).toEqual([
    'Make the party public, with quelea.party.public',
    'yes',
    '',
    '',
    '',
    '',
  ]);
  await fitsAPhone(page, 'machine');

  await page.getByText('Every rule in active').click();
  expect(await region('active').innerText()).toContain('if isFull: refuse with party-full');
  expect(await region('Stately').getByRole('link').allInnerTexts()).toEqual(['the editor', 'the visualizer']);
  for (const [name, file] of [
    ['A party, for the editor', 'statechart.js'],
    ['A ticket in a queue, for the visualizer', 'statechart.ticket.visualizer.js'],
  ]) {
    await page.getByRole('group', { name }).getByRole('button').click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(readAsset(`docs/${file}`));
  }
});

test('no text of a picture sticks out of its state or runs into another, and on a phone it keeps a size to read', async () => {
  const { page } = await machinePage();
  await page.setViewportSize({ width: 390, height: 800 });

  const faults = await page.locator('figure svg').evaluateAll((pictures) => {
    const texts = pictures
      .flatMap((svg) => [...svg.querySelectorAll('text')])
      .map((text) => ({ text, box: text.getBoundingClientRect() }));
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    return texts.flatMap(({ text, box }) => {
      const frame = text.closest('.node')?.querySelector('path')?.getBoundingClientRect();
      const isOut = frame && (box.left < frame.left || box.right > frame.right);
      const isHit = texts.some((other) => other.text !== text && meet(box, other.box));
      return isOut || isHit || box.height < 10 ? text.textContent : [];
    });
  });

  expect(faults).toEqual([]);
});

test("it marks a party's states, also once the party has ended", async () => {
  const { page, url, api, advance, online } = await machinePage();
  const marked = async (text) => {
    await page.goto(`${url}?party=${text}`);
    return page.locator('[aria-label="A party"] .current').evaluateAll((states) => states.map(({ id }) => id).sort());
  };
  await online(ada);
  expect([await marked(''), await marked('Ada')]).toEqual([[], ['unformed']]);

  const { body: party } = await api.create(ada);
  expect(await marked(party.id)).toEqual(['alone', 'open']);
  await api.setPublic(party, ada, { public: true });
  advance(26 * 60_000);
  expect(await marked('ada')).toEqual(['lonely-expiring', 'public']);
  await api.disband(party, ada);
  expect(await marked(party.id)).toEqual(['disbanded']);
});

test("it marks each member's move and the party's ticket, and follows their changes", async () => {
  const { partyOf, queues, report, replicas } = await withGames({}, { size: 1 });
  const [leader, member] = await partyOf('Ada', 'Bo');
  await report('bw-1', playing('a', 2, 1));
  await queues(leader);
  const page = await openAdmin(replicas[0].url, '/machine?party=Bo');
  const marked = (title) =>
    expect.poll(() =>
      regionOf(page, title)
        .locator('.current')
        .evaluateAll((states) => states.map(({ id }) => id).sort()),
    );
  await marked("A member's moves").toEqual(['idle']);
  await marked('A ticket in a queue').toEqual(['waiting']);

  await report('bw-1', open('a', 2));
  await member.movesTo('bw-1');
  await refresh(page);

  await marked("A member's moves").toEqual(['idle', 'moving']);
  await marked('A ticket in a queue').toEqual(['called']);
  expect(await regionOf(page, "A member's moves").getByRole('status').innerText()).toBe('In moving: Ada. In idle: Bo.');
  await fitsAPhone(page, 'machine-marked');
});

test('on a phone, each picture opens on a state, and each right names its roles', async () => {
  const { replicas } = await network({}, { size: 1 });
  const page = await openPage(`${replicas[0].url}/admin/machine`, { viewport: { width: 390, height: 800 } });

  for (const figure of await page.locator('figure').all()) {
    const { x } = await figure.locator('.start').first().boundingBox();
    expect([x > 100, x < 290]).toEqual([true, true]);
  }
  const cells = regionOf(page, 'Who may do what').getByRole('row', { name: 'Kick a member' }).locator('td:visible');
  expect(
    await cells.evaluateAll((all) => all.slice(1).map((cell) => getComputedStyle(cell, '::before').content)),
  ).toEqual(['"Leader"', '"Moderator"']);
});
