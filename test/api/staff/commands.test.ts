import { expect, test } from 'vitest';
import { STAFF, stage } from '../players/stage.ts';

const MINUTE_MS = 60_000;

const auditOf = async (api) =>
  (await api.get('/v1/staff/audit')).body
    .map(({ by, action, playerName, reason }) => [by, action, playerName, reason].filter(Boolean).join(' '))
    .reverse();

test('a player is reported after logging off: staff read, mute and end the party, and the audit shows it', async () => {
  const { partyOf, enter, heard, api, advance } = await stage({}, { runsTimers: false });
  const [[troll, bo], mia] = [await partyOf('Troll', 'Bo', 'Cy'), await enter('Mia', STAFF)];
  await troll.types('/pc you are all <red>noobs');
  await bo.types('/pc reported');
  await troll.disconnects();
  await heard();
  advance(MINUTE_MS);

  expect(await mia.types('/party admin chat troll')).toEqual([
    'Party chat with Troll in the last 1 h:',
    expect.stringMatching(/^\| 1 min \d+ s ago Troll: you are all <red>noobs$/),
    expect.stringMatching(/^\| 1 min \d+ s ago Bo: reported$/),
  ]);
  expect(await mia.types('/party admin mute Troll 1h insults, twice')).toEqual([
    'You muted Troll in party chat for 1 h.',
  ]);
  expect(await mia.types('/party admin disband Troll')).toEqual(['You ended the party of Troll.']);
  expect(await heard()).toEqual({ Bo: ['Staff ended the party.'], Cy: ['Staff ended the party.'] });

  advance(2 * MINUTE_MS);
  await troll.logsIn({ connectionId: 'another' });
  await troll.types('/party create');
  expect(await troll.types('/pc again')).toEqual(['Your message was not sent: you are muted for another 58 min.']);
  expect(await auditOf(api)).toEqual(['Mia chat Troll', 'Mia mute Troll insults, twice', 'Mia disband Troll']);
});

test('without the permission, nothing of it can be typed, completed or found in the help', async () => {
  const { partyOf, enter, api } = await stage();
  const [[ada], mia] = [await partyOf('Ada', 'Bo'), await enter('Mia', STAFF)];
  const helpOf = async (player) => (await Promise.all([1, 2, 3].map((page) => player.types(`/p help ${page}`)))).join();

  for (const line of ['', 'disband Bo', 'chat Bo', 'hide', 'reports', 'report 1', 'close 1'])
    expect(await ada.types(`/p admin ${line}`)).toEqual(['Only staff can do that.']);
  expect([await ada.completes('/p adm'), await ada.completes('/p admin ')]).toEqual([[], []]);
  expect(await helpOf(ada)).not.toContain('admin');
  expect(await helpOf(mia)).toContain('/party admin');
  expect(await mia.types('/p admin disband Bo', { permissions: [] })).toEqual(['Only staff can do that.']);
  expect(await auditOf(api)).toEqual([]);
});

test('a leader whom staff remove is succeeded, and needs an invite to come back', async () => {
  const { partyOf, enter, heard } = await stage();
  const [[ada], mia] = [await partyOf('Ada', 'Bo', 'Cy'), await enter('Mia', STAFF)];

  expect(await mia.types('/p admin kick Ada')).toEqual(['You removed Ada from their party.']);

  expect(await heard()).toEqual({
    Ada: ['Staff removed you from the party.'],
    Bo: ['Staff removed Ada from the party.', 'You now lead the party.'],
    Cy: ['Staff removed Ada from the party.', 'Bo now leads the party.'],
  });
  expect(await ada.types('/p request Bo')).toEqual([
    'You were removed from the party of Bo, and need an invite to come back.',
  ]);
  expect(await mia.types('/p admin kick Ada')).toEqual(['Ada is in no party.']);
});

test('info shows a player, their standing and their party, and leads from one who has left to where they spoke', async () => {
  const { partyOf, enter } = await stage();
  const [[, bo], mia] = [await partyOf('Ada', ['Big Bo', { server: 'game-1' }]), await enter('Mia', STAFF)];
  await bo.types('/pc bye');
  await bo.stands({ muted: true, hidden: true });

  expect(await mia.types('/p admin info big bo')).toEqual([
    'Big Bo is on game-1. Hidden. Muted until further notice.',
    '| • A plugin: until further notice',
    `| ${bo.id}`,
    'Members of the party of Big Bo: 2',
    '| ★ Ada on lobby-1',
    '| • Big Bo on game-1 (hidden)',
  ]);
  await bo.types('/p leave');
  await bo.disconnects();
  expect(await mia.types(`/p admin info ${bo.id.toUpperCase()}`)).toEqual([
    'Big Bo is offline. Muted until further notice.',
    '| • A plugin: until further notice',
    `| ${bo.id}`,
    'Big Bo is in no party, and last spoke in the one that Ada now leads.',
  ]);
});

test('a spy reads along from party to party, unseen, until they stop, log out or lose the permission', async () => {
  const { partyOf, enter, heard } = await stage();
  const [[ada, bo], mia] = [await partyOf('Ada', 'Bo'), await enter('Mia', STAFF)];
  const spied = async (player) => {
    await player.types('/pc psst');
    return (await heard()).Mia;
  };

  await mia.types('/p admin spy Bo');
  expect(await heard()).toEqual({});
  expect(await spied(ada)).toEqual(['| [Party of Bo] Ada: psst']);
  await bo.types('/p leave');
  await bo.types('/p create');
  expect([await spied(ada), await spied(bo)]).toEqual([undefined, ['| [Party of Bo] Bo: psst']]);

  for (const stop of [
    () => mia.types('/p admin spy OFF'),
    () => mia.disconnects().then(() => mia.logsIn()),
    () => mia.logsIn({ permissions: [] }),
  ]) {
    await mia.types('/p admin spy Bo');
    await stop();
    expect(await spied(bo)).toBeUndefined();
  }
});

test('long chat comes in pages, the latest first', async () => {
  const { partyOf, enter, api } = await stage();
  const [[ada], mia] = [await partyOf('Ada'), await enter('Mia', STAFF)];
  const { body: party } = await api.partyOf(ada);
  for (let i = 1; i <= 23; i++) await api.chat(party, ada, { message: `line ${i}` });
  const page = async (number) =>
    (await mia.types(`/p admin chat Ada ${number}`)).map((line) => line.split('ago Ada: ').at(-1));

  expect((await page('')).slice(1)).toEqual([
    ...Array.from({ length: 20 }, (_, i) => `line ${i + 4}`),
    '| Older lines: 3. Type /party admin chat Ada 2',
  ]);
  expect((await page(2)).slice(1)).toEqual(['line 1', 'line 2', 'line 3']);
});

test.each([
  ['mute Ada', 'Say for how long to mute Ada, such as 30m, 1h, 7d or forever.'],
  ['mute Ada 10', 'Say for how long to mute Ada, such as 30m, 1h, 7d or forever.'],
  ['mute Ada 0s', 'Say for how long to mute Ada, such as 30m, 1h, 7d or forever.'],
  ['MUTE ada 1D12H', 'You muted Ada in party chat for 1 d 12 h.'],
  ['mute Ada 1mo', 'You muted Ada in party chat for 30 d.'],
  [
    'mute Ada 1M',
    'Nobody was muted: that length can be read in more than one way. Write it like 30min, 2d 12h, 1mo, and start the reason with a word.',
  ],
  ['report', 'Try: /party admin report <number> [page] - Read a report'],
  ['close one', 'Try: /party admin close <number> [reason] - Close a report'],
  ['mute Ada forever', 'You muted Ada in party chat until further notice.'],
  ['unmute Ada', 'Ada is not muted.'],
  ['disband Ada', 'Ada is in no party.'],
  ['chat Ada', 'No party chat of Ada is kept from the last 1 h.'],
  ['kick Nobody', 'Nobody called Nobody is online or has been lately. You can give a UUID instead.'],
  ['info', 'Try: /party admin info <player> - See their party'],
  ['hide Ada', 'Try: /party admin hide [on|off] - Look offline'],
])('/party admin %s', async (line, answer) => {
  const { enter } = await stage({}, { size: 1 });
  await enter('Ada');
  expect(await (await enter('Mia', STAFF)).types(`/party admin ${line}`)).toEqual([answer]);
});

test('Tab completes the commands, the players and the durations', async () => {
  const { enter } = await stage();
  const [, mia] = [await enter('Ada', { hidden: true }), await enter('Mia', STAFF)];
  const lines = ['/p admin s', '/p admin mute a', '/p admin mute Ada 1', '/p admin spy ', '/p admin hide o'];
  expect(await Promise.all(lines.map(mia.completes))).toEqual([
    ['spy'],
    ['Ada'],
    ['10m', '1h', '1d'],
    ['off', 'Ada'],
    ['on', 'off'],
  ]);
});
