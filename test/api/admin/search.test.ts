import { expect, test } from 'vitest';
import { fitsAPhone } from '../../support/browser.ts';
import { dump } from '../../support/dump.ts';
import { open, playing, withGames } from '../games/arenas.ts';
import { STAFF } from '../players/stage.ts';
import { brokenWordsIn, follow, openAdmin, regionOf, rowsIn } from './pages.ts';

async function searching(env) {
  const net = await withGames(env, { size: 1, runsTimers: false });
  const page = await openAdmin(net.replicas[0].url);
  const group = (name) => page.getByRole('group', { name });
  const answers = async () => (await rowsIn(group('What the rules say'))).map((row) => row.replaceAll('Party » ', ''));
  async function answersFor(name) {
    await page.goto(`${net.replicas[0].url}/admin?q=${name}`);
    return answers();
  }
  async function tryLine(line) {
    await page.getByLabel('A command to try').fill(line);
    await follow(page, page.getByRole('button', { name: 'Try it' }));
    return (await answers())[0];
  }
  return { ...net, page, group, answersFor, tryLine };
}

test('a player who was refused by a full party gets the same answer in the search, until there is room', async () => {
  const { partyOf, enter, answersFor, page } = await searching({ QUELEA_PARTY_MAX_SIZE: '2' });
  const [[ada], bo, cy, di] = [await partyOf('Ada'), await enter('Bo'), await enter('Cy'), await enter('Di')];
  await ada.types('/p Bo Cy');
  await bo.types('/p accept');
  const [[toCy], [toDi], [toAda]] = [
    await cy.types('/p accept'),
    await di.types('/p request Bo'),
    await ada.types('/p Di'),
  ];
  expect([toCy, toDi, toAda]).toEqual(Array(3).fill(expect.stringContaining('full')));

  expect(await answersFor('Cy')).toEqual([`Cy /party accept Ada ${toCy}`]);
  await fitsAPhone(page, 'party-full');
  expect(await answersFor('Di')).toEqual([`Di /party request Bo ${toDi}`]);
  expect(await answersFor('Ada')).toEqual([`Ada /party invite Di ${toAda}`]);

  await bo.types('/p leave');
  expect(await answersFor('Cy')).toEqual([expect.stringMatching(/^Cy \/party accept Ada You joined/)]);
});

test('an inviter who must wait after a decline is told so by the rules', async () => {
  const { enter, answersFor } = await searching();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await ada.types('/p Bo');
  await bo.types('/p deny');

  expect(await answersFor('Ada')).toEqual([expect.stringMatching(/^Ada \/party invite Bo Bo .*declined.* a while/)]);
});

test("a party's card says who is not in the leader's match and why, and the rules say what would bring them", async () => {
  const { partyOf, report, arenaFor, answersFor, group, page } = await searching();
  const [ada, bo, cy] = await partyOf(
    'Ada',
    ['Bo', { server: 'sw-1' }],
    'Cy',
    ['Maximiliana_1234', { server: 'survival' }],
    'Ed',
  );
  await cy.types('/p follow off');
  await report('sw-1', playing('sky', 8, [bo], 'skywars'));
  await report('bw-1', open('castle', 8));
  await arenaFor(ada);
  await ada.movesTo('bw-1');

  expect(await answersFor('Bo')).toEqual([
    expect.stringMatching(/^Ada \/party warp .*match.*: Bo/),
    expect.stringMatching(/^Bo \/party go .*bw-1/),
  ]);
  expect(
    (await rowsIn(group('Members'))).map((row) => row.replace(/ p\d /, ' ').replace(' joined a while ago', '')),
  ).toEqual([
    'Ada ★ leader castle on bw-1',
    "Bo member sky on sw-1 Not in the leader's match: is in a running match. Follows the leader after the match.",
    "Cy member lobby-1 Not in the leader's match: has switched following off.",
    expect.stringMatching(
      /^Maximiliana_1234 member survival Not in the leader's match: is on another game server.* Was offered to follow/,
    ),
    'Ed member castle on bw-1 Called to castle on bw-1, and their proxy has not said how that went.',
  ]);
  await fitsAPhone(page, 'left-out');
  for (const width of [1440, 900, 390]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await brokenWordsIn(page.locator('main'))).toEqual([]);
  }
});

test("trying a command changes nothing, takes no lock, and does not run staff's commands", async () => {
  const { partyOf, report, answersFor, tryLine, heard, redis, env, keys, api } = await searching();
  const [ada] = await partyOf(['Ada', STAFF], 'Bo');
  await ada.types('/pc a secret');
  await report('bw-1', open('castle', 8));
  await heard();
  await redis.set(keys.lock((await api.partyOf(ada)).body.id), 'another command');
  const before = await dump(redis, env.QUELEA_REDIS_PREFIX);
  await answersFor('Ada');

  expect(await tryLine('play bedwars')).toMatch(/^Ada \/party play bedwars .*bedwars.*bw-1.*Bo/);
  expect(await tryLine('/p disband')).toBe('Ada /p disband You ended the party.');
  expect(await tryLine('/pc hello')).toBe('Ada /pc hello Nothing: the command would go through.');
  expect(await tryLine('/p admin chat Ada')).toBe("Ada /p admin chat Ada Staff's commands cannot be tried here.");

  const withoutPulse = ({ pulse, ...rest }) => rest;
  expect(withoutPulse(await dump(redis, env.QUELEA_REDIS_PREFIX))).toEqual(withoutPulse(before));
  expect(await heard()).toEqual({});
});

test('one click leads from a party to each of its timers', async () => {
  const { partyOf, enter, answersFor, group, page, api } = await searching();
  await partyOf('Cy');
  const [ada] = await partyOf('Ada');
  await enter('Bo');
  await ada.types('/p Bo');
  await answersFor('Ada');
  expect((await rowsIn(group("The party's timers"))).map((row) => row.split(' ')[0])).toEqual([
    'invite',
    'alone-timeout',
  ]);

  await regionOf(page, 'Search').getByRole('link', { name: 'alone-timeout' }).click();

  await page
    .getByText(`party ${(await api.partyOf(ada)).body.id}`)
    .first()
    .waitFor();
});
