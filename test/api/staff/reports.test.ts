import pMap from 'p-map';
import { expect, test } from 'vitest';
import { createClient } from '../../../clients/typescript/index.ts';
import { outcome } from '../../support/client.ts';
import { network, playerNamed } from '../../support/network.ts';
import { STAFF, stage } from '../players/stage.ts';

const HOUR_MS = 3_600_000;
const SAVED = 'Your report on Troll is saved for staff, with your recent party chat. [Ignore]';
const unknown = (name) => [`Nobody called ${name} was found among those in a party with you in the last hour.`];
const withoutTimes = (lines) => lines.map((line) => line.replace(/(\d+ (d|h|min|s) )+ago/, '…'));
const listed = async (api) => (await api.get('/v1/staff/reports')).body;
const quotedIn = async (api, id) => (await api.get(`/v1/staff/reports/${id}`)).body.lines.map(({ message }) => message);

test('a troll insults, floods and logs off, is reported, and is muted two hours later, whatever a filter does then', async () => {
  const { partyOf, enter, heard, api, advance, redis, keys, violations } = await stage({}, { runsTimers: false });
  const [ada, troll] = await partyOf('Ada', 'Troll', 'Cy');
  await troll.types('/pc you are <red>worthless');
  await ada.types('/pc please stop');
  for (let i = 0; i < 100; i++) {
    if (i % 19 === 0) await redis.del(keys.flood(troll.id, 'chat'));
    expect(await troll.types('/pc .')).toEqual([]);
  }
  await troll.disconnects();

  expect(await ada.types('/party report troll insulted me')).toEqual([SAVED]);
  expect(JSON.stringify(await heard())).not.toMatch(/report/i);

  advance(2 * HOUR_MS);
  const mia = await enter('Mia', STAFF);
  expect((await heard()).Mia).toEqual(['Open reports: 1. [Read] Or type /party admin reports']);
  expect(await mia.types('/party admin chat Troll')).toEqual(['No party chat of Troll is kept from the last 1 h.']);
  expect(withoutTimes(await mia.types('/party admin reports'))).toEqual([
    'Open reports: 1. Read one as in /party admin report 1.',
    '| #1 Ada reported Troll …. [Read]',
    '| Reason: insulted me',
  ]);
  expect(withoutTimes(await mia.types('/party admin report 1'))).toEqual([
    '#1 Ada reported Troll ….',
    '| Reason: insulted me',
    '| … Troll: you are <red>worthless',
    '| … Ada: please stop',
    '| (100×) … Troll: .',
    '| When you have dealt with it, type /party admin close 1.',
  ]);
  expect(await mia.types('/party admin mute Troll 2d 12h insults')).toEqual([
    'You muted Troll in party chat for 2 d 12 h.',
  ]);
  expect(await mia.types('/party admin close 1 muted')).toEqual(['You closed report #1.']);
  expect(await mia.types('/party admin reports')).toEqual(['No report is open.']);

  await troll.logsIn({ connectionId: 'another' });
  await troll.types('/party create');
  for (const standing of [{ mutedUntil: new Date(Date.now() + 2 * HOUR_MS + 60_000) }, { muted: false }]) {
    await troll.stands({ ...standing, source: 'filter' });
    expect(await troll.types('/pc hi')).toEqual(['Your message was not sent: you are muted for another 2 d 12 h.']);
  }
  expect((await api.get('/v1/staff/audit')).body.reverse()).toMatchObject([
    { by: 'Mia', action: 'chat' },
    { by: 'Mia', action: 'read-report', reportId: 1, playerName: 'Troll' },
    { by: 'Mia', action: 'mute', reason: 'insults' },
    { by: 'Mia', action: 'close-report', reportId: 1, reason: 'muted' },
  ]);
  expect((await violations()).filter((each) => !/timer/.test(each))).toEqual([]);
});

test('staff who are online are told, but not on a login server, and never of a report on themselves', async () => {
  const { partyOf, enter, heard } = await stage({ QUELEA_LOGIN_PATTERN: '^auth$' });
  const [ada, troll] = await partyOf('Ada', ['Troll', STAFF]);
  await enter('Mia', { ...STAFF, hidden: true });
  await enter('Ghost', { hidden: true });
  const max = await enter('Max', { ...STAFF, server: 'auth' });

  await ada.types('/p report Troll <click:run_command:/op>§kabuse');

  expect(await heard()).toEqual({
    Mia: [
      'Ada reported Troll. [Read] Or type /party admin report 1',
      expect.stringMatching(/^\| Reason: <click:run_command:\/op>.?k?abuse$/),
    ],
  });
  await max.movesTo('lobby-1');
  await max.movesTo('lobby-2');
  await troll.logsIn({ connectionId: 'another' });
  expect(await heard()).toEqual({ Max: ['Open reports: 1. [Read] Or type /party admin reports'] });
  expect(await troll.types('/p admin reports')).toEqual(['No report is open.']);
  for (const word of ['report', 'close'])
    expect(await troll.types(`/p admin ${word} 1`)).toEqual(['There is no report #1 for you to read or close.']);
  expect([await troll.completes('/p admin close '), await max.completes('/p admin close ')]).toEqual([[], ['1']]);
});

test('a fellow member can be reported for an hour after either has left, by a name with spaces too', async () => {
  const { partyOf, enter, advance, api } = await stage({}, { runsTimers: false });
  const [ada, quiet, bo, cy] = await partyOf('Ada', 'Quiet One', 'Bo', 'Cy');
  await enter('Stranger');
  await bo.types('/pc bye');
  for (const each of [quiet, bo, cy, ada]) await each.types('/p leave');
  await quiet.disconnects();

  expect(await ada.completes('/p report ')).toEqual(['Bo']);
  expect(await ada.types('/p report quiet one took my things')).toEqual([SAVED.replace('Troll', 'Quiet One')]);
  expect(await listed(api)).toMatchObject([{ targetId: quiet.id, reporterName: 'Ada', reason: 'took my things' }]);
  expect(await ada.types('/p report Stranger')).toEqual(unknown('Stranger'));
  expect(await ada.types('/p report Ada')).toEqual(['That is you. Name another player.']);
  expect(await ada.types('/p report')).toEqual(['Try: /party report <player> [reason] - Report a player to staff']);
  advance(HOUR_MS);
  expect(await ada.types('/p report Cy')).toEqual(unknown('Cy'));
});

test('a report tells nothing of a hidden player, who was in the party before, after or between, or never', async () => {
  const { partyOf, enter, api } = await stage();
  const [bo] = await partyOf('Bo', 'Cy');
  const [ada, ghost] = [await enter('Ada'), await enter('Ghost', { hidden: true })];
  const { body: party } = await api.partyOf(bo);
  const joins = async (player) => {
    await api.invite(bo, player);
    expect(await outcome(api.accept(player, party))).toBe(200);
  };
  await api.setPublic(party, bo, { public: true });
  const learnsNothing = async () => {
    expect(await ada.completes('/p report G')).toEqual([]);
    expect(await ada.types('/p report ghost')).toEqual(unknown('ghost'));
    expect(await outcome(api.post(`/v1/players/${ada.id}/reports`, { targetName: 'Ghost' }))).toBe('not-recent-member');
  };

  await learnsNothing();
  await joins(ada);
  await ada.types('/p leave');
  await ghost.types('/p join Bo');
  expect(await ghost.types('/pc boo')).toEqual([]);
  await learnsNothing();
  await ghost.types('/p leave');
  await joins(ada);
  await learnsNothing();
  await ada.types('/p report Bo');
  expect(await quotedIn(api, 1)).toEqual([]);
});

test('a hidden member whom the party has heard can be reported, with the same answer online and offline', async () => {
  const { partyOf } = await stage();
  const [ada, bo, troll] = await partyOf('Ada', 'Bo', 'Troll');
  await troll.stands({ hidden: true });
  await troll.types('/pc rude');
  await troll.types('/p leave');

  expect(await ada.types('/p report Troll')).toEqual([SAVED]);
  await troll.disconnects();
  expect(await bo.types('/p report Troll')).toEqual([SAVED]);
});

test('a report keeps the chat of the shared party alone, for a week, and a second one needs a new line', async () => {
  const { partyOf, api, advance, redis, keys } = await stage({}, { runsTimers: false });
  const [[ada], [troll]] = [await partyOf('Ada', 'Bo'), await partyOf('Troll', 'Cy')];
  await ada.types('/pc private');
  await troll.types('/pc before Ada came');
  await ada.types('/p leave');
  await troll.types('/p invite Ada');
  await ada.types('/p accept');
  await troll.types('/pc rude');

  expect(await ada.types('/p report Troll')).toEqual([SAVED]);
  expect(await ada.types('/p report Troll')).toEqual([
    'You have reported Troll already, and they have said nothing to you since.',
  ]);
  await troll.types('/pc ruder');
  expect(await ada.types('/p report Troll')).toEqual([SAVED]);
  const close = (id) => outcome(api.post(`/v1/staff/reports/${id}/close`, { by: 'Mia' }));
  expect([await close(1), await close(1), await close(3), await close(0)]).toEqual([
    204,
    204,
    'report-not-found',
    'validation-failed',
  ]);

  for (const key of await redis.keys(`${keys.root}report*`))
    if (key !== keys.reportCounts) expect(await redis.pttl(key), key).toBeCloseTo(168 * HOUR_MS, -5);
  advance(167 * HOUR_MS);
  expect([await quotedIn(api, 1), await quotedIn(api, 2)]).toEqual([['rude'], ['rude', 'ruder']]);
  expect(await listed(api)).toMatchObject([{ id: 2 }]);
  advance(HOUR_MS + 1000);
  expect([await listed(api), await outcome(api.get('/v1/staff/reports/2'))]).toEqual([[], 'report-not-found']);
});

test('where no chat is kept, a report says and keeps none', async () => {
  const { partyOf, enter } = await stage({ QUELEA_CHAT_HISTORY: '0s' });
  const [[ada, troll], mia] = [await partyOf('Ada', 'Troll'), await enter('Mia', STAFF)];
  await troll.types('/pc rude');
  expect(await ada.types('/p report Troll')).toEqual(['Your report on Troll is saved for staff. [Ignore]']);
  expect((await mia.types('/p admin report #1'))[1]).toBe('| The report has no chat.');
});

test('reports at the same moment all get numbers of their own, and a retry files no second one', async () => {
  const net = await network();
  const [troll, ...victims] = ['Troll', 'A', 'B', 'C', 'D', 'E'].map((name) => playerNamed(name));
  await net.party(troll, ...victims);
  const report = ({ id }) =>
    outcome(net.api.post(`/v1/players/${id}/reports`, { targetName: 'Troll' }, { 'idempotency-key': id }));

  expect([...(await Promise.all(victims.map(report))), await report(victims[0])]).toEqual(Array(6).fill(204));
  expect((await listed(net.api)).map(({ id }) => id)).toEqual([1, 2, 3, 4, 5]);
});

test('a panel built on the TypeScript client files, lists, reads and closes a report', async () => {
  const { partyOf, replicas } = await stage({}, { size: 1 });
  const [ada, troll] = await partyOf('Ada', 'Troll');
  await troll.types('/pc rude');
  const client = createClient({ url: replicas[0].url });
  const panel = client.staff('Mia');

  await client.reportPlayer(ada.id, 'Troll', 'insults');
  const [{ id, ...summary }] = await panel.reports();
  await panel.closeReport(id, 'warned');

  const { lines, closedAt, ...closed } = await panel.report(id);
  expect([closed, lines, closedAt]).toEqual([
    { id, ...summary },
    await panel.conversationOf(ada.id),
    expect.any(String),
  ]);
  expect([summary.reason, lines[0].message, await panel.reports(), await panel.report(2)]).toEqual([
    'insults',
    'rude',
    [],
    undefined,
  ]);
});

test('a player has five open reports, the network 500, and closed ones make room', { timeout: 90_000 }, async () => {
  const { enter, api, redis, keys } = await stage({ QUELEA_PARTY_MAX_SIZE: '120' }, { size: 1 });
  const players = await pMap(Array(101).keys(), (i) => enter(`P${i}`), { concurrency: 8 });
  const { body: party } = await api.create(players[0]);
  for (const player of players.slice(1)) await api.invite(players[0], player).then(() => api.accept(player, party));
  const report = (by, on) => outcome(api.post(`/v1/players/${players[by].id}/reports`, { targetName: `P${on % 101}` }));
  const fileFive = async (by) => {
    for (let on = by + 1; on <= by + 5; on++) expect(await report(by, on)).toBe(204);
  };

  await fileFive(0);
  expect(await players[0].types('/p report P9')).toEqual([
    'Your report was not sent: staff have yet to deal with your earlier ones.',
  ]);
  for (let by = 1; by < 100; by++) await fileFive(by);
  expect(await players[100].types('/p report P9')).toEqual([
    'Your report was not sent: too many reports are waiting. Please tell staff another way.',
  ]);
  const page = await (await enter('Mia', STAFF)).types('/p admin reports 2');
  expect([page.length, page[1].slice(0, 5), page.at(-1)]).toEqual([
    12,
    '| #11',
    '| Page 2 of 50 [More] Or type /party admin reports 3',
  ]);

  await api.post('/v1/staff/reports/3/close', { by: 'Mia' });
  expect([await report(0, 9), await report(100, 9)]).toEqual([204, 'too-many-reports']);
  expect(await outcome(api.get('/v1/staff/reports/3'))).toBe('report-not-found');
  expect(await redis.keys(keys.report('*'))).toHaveLength(500);
});
