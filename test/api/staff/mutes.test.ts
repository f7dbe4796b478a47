import { expect, test } from 'vitest';
import { outcome } from '../../support/client.ts';
import { STAFF, stage } from '../players/stage.ts';

const HOUR_MS = 3_600_000;
const inHours = (hours) => new Date(Date.now() + hours * HOUR_MS).toISOString();

test('a muted player is refused at every door, is told for how long, and is heard again when it ends', async () => {
  const { partyOf, api, heard, advance } = await stage({}, { runsTimers: false });
  const [ada] = await partyOf('Ada', 'Bo');
  const { body: party } = await api.partyOf(ada);
  await ada.stands({ mutedUntil: inHours(2) });

  for (const line of ['/pc hi', '/party chat hi', '/P CHAT hi', 'pc hi'])
    expect(await ada.types(line)).toEqual(['Your message was not sent: you are muted for another 2 h.']);
  const { status, body, headers } = await api.chat(party, ada, { message: 'hi' });
  expect([status, body.code, Number(headers.get('retry-after'))]).toEqual([403, 'muted', expect.closeTo(7195, -1.2)]);
  expect([await heard(), (await api.get(`/v1/staff/players/${ada.id}/chat`)).body]).toEqual([{}, []]);

  advance(2 * HOUR_MS);
  await ada.types('/pc hi');
  expect((await heard()).Bo).toEqual(['| Party Ada: hi']);
});

test('a standing changes only the fields that it names', async () => {
  const { partyOf, api } = await stage();
  const [ada] = await partyOf('Ada');
  const after = async (standing) => {
    await ada.stands(standing);
    const { muted, hidden } = (await api.get('/v1/staff/players?player=Ada')).body;
    return [muted, hidden];
  };

  expect(await after({ muted: true })).toEqual([true, false]);
  expect(await ada.types('/pc hi')).toEqual(['Your message was not sent: you are muted until further notice.']);
  expect(await after({ hidden: true, muted: null })).toEqual([true, true]);
  expect(await after({})).toEqual([true, true]);
  expect(await after({ muted: false })).toEqual([false, true]);
  expect(await after({ mutedUntil: inHours(-1), hidden: false })).toEqual([false, false]);
});

test.each([
  [{ muted: false, mutedUntil: inHours(1) }, 'mutedUntil'],
  [{ mutedUntil: 'tomorrow' }, 'mutedUntil'],
  [{ mutedUntil: '2030-12-31T23:59:60Z' }, 'mutedUntil'],
  [{ muted: 'yes' }, 'muted'],
  [{ muted: true, source: '<red>my plugin' }, 'source'],
])('the standing %j is refused, and changes nothing', async (standing, field) => {
  const { enter, api } = await stage({}, { size: 1 });
  const { id } = await enter('Ada');
  const { body } = await api.send('PUT', `/v1/players/${id}/standing`, { ...standing, hidden: true });
  expect([body.code, body.errors[0].field]).toEqual(['validation-failed', field]);
  expect((await api.get('/v1/staff/players?player=Ada')).body).toMatchObject({ muted: false, hidden: false });
});

test('a player can be muted before they log in, and staff find them by name for as long as it lasts', async () => {
  const { enter, api, redis, keys, heard } = await stage();
  const id = crypto.randomUUID();
  await api.send('PUT', `/v1/players/${id}/standing`, { muted: true });
  const [ada, mia] = [await enter('Ada', { id }), await enter('Mia', STAFF)];
  await ada.types('/p create');
  expect((await ada.types('/pc hi'))[0]).toMatch(/you are muted/);

  await mia.types('/p admin mute Ada 7d');
  expect(await heard()).toEqual({
    Ada: ['Staff muted you in party chat for 7 d.', '| Another mute of yours lasts longer than that.'],
  });
  await ada.disconnects();
  await redis.del(await redis.keys(keys.lastNames('*')));

  expect((await mia.types('/p admin unmute ADA'))[0]).toBe('Ada is no longer muted.');
  expect(await redis.exists(keys.mute(id), keys.mutedOwner('ada'))).toBe(0);
});

test("a plugin neither shortens nor lifts staff's mute or another plugin's, and is not in the audit", async () => {
  const { partyOf, api, advance } = await stage({}, { runsTimers: false });
  const [ada] = await partyOf('Ada', 'Bo');
  const until = inHours(168);
  await api.post(`/v1/staff/players/${ada.id}/mute`, { by: 'Mia' });
  await ada.stands({ mutedUntil: until, source: 'bans' });

  await ada.stands({ mutedUntil: inHours(1) });
  advance(2 * HOUR_MS);
  for (const source of [undefined, 'staff', 'filter']) await ada.stands({ muted: false, source });

  expect(await ada.types('/pc hi')).toEqual(['Your message was not sent: you are muted until further notice.']);
  expect((await api.get('/v1/staff/audit')).body).toMatchObject([{ by: 'Mia', action: 'mute' }]);
  expect((await api.get('/v1/staff/players?player=Ada')).body.mutes).toEqual([
    { byStaff: true },
    { byStaff: false, source: 'bans', until },
  ]);
});

test("staff read what else stands, their short mute leaves a plugin's week, and their unmute lifts all", async () => {
  const { partyOf, enter, heard, advance } = await stage({}, { runsTimers: false });
  const [[ada], mia] = [await partyOf('Ada', 'Bo'), await enter('Mia', STAFF)];
  await ada.stands({ mutedUntil: inHours(167.9), source: 'bans' });

  expect(await mia.types('/p admin mute Ada 10min')).toEqual([
    'You muted Ada in party chat for 10 min.',
    '| These mutes stand too, and the longest counts:',
    '| • Plugin bans: another 7 d',
  ]);
  expect((await heard()).Ada).toEqual([
    'Staff muted you in party chat for 10 min.',
    '| Another mute of yours lasts longer than that.',
  ]);
  expect((await mia.types('/p admin info Ada')).slice(1, 3)).toEqual([
    '| • Plugin bans: another 7 d',
    expect.stringMatching(/Staff: another (10|9) min/),
  ]);
  advance(HOUR_MS);
  expect(await ada.types('/pc hi')).toEqual(['Your message was not sent: you are muted for another 6 d 23 h.']);

  expect(await mia.types('/p admin unmute Ada')).toEqual([
    'Ada is no longer muted.',
    '| That also lifted these mutes:',
    '| • Plugin bans: another 6 d 23 h',
  ]);
  expect(await ada.types('/pc hi')).toEqual([]);
});

test('eight plugins that mute at once all count, a ninth is refused, and staff still can', async () => {
  const { enter, api } = await stage();
  const { id } = await enter('Ada');
  const mute = (source, more) =>
    outcome(api.send('PUT', `/v1/players/${id}/standing`, { muted: true, source, ...more }));

  expect(await Promise.all([...'abcdefgh'].map((source) => mute(source)))).toEqual(Array(8).fill(204));
  expect([await mute('i', { hidden: true }), await mute('a')]).toEqual(['too-many-sources', 204]);
  expect(await outcome(api.post(`/v1/staff/players/${id}/mute`, { by: 'Mia' }))).toBe(204);
  const { mutes, hidden } = (await api.get('/v1/staff/players?player=Ada')).body;
  expect([mutes.length, hidden]).toEqual([9, false]);
});

test('the fields that 0.2.0 reads are those of the longest mute, and the record lasts as long', async () => {
  const { enter, api, redis, keys } = await stage({}, { size: 1 });
  const [ada, until] = [await enter('Ada'), inHours(5)];
  await ada.stands({ mutedUntil: until, source: 'bans' });
  await api.post(`/v1/staff/players/${ada.id}/mute`, { by: 'Mia', until: inHours(1) });

  expect(JSON.parse(await redis.get(keys.mute(ada.id)))).toMatchObject({
    format: 1,
    name: 'Ada',
    until: Date.parse(until),
  });
  expect(await redis.pttl(keys.mute(ada.id))).toBeCloseTo(5 * HOUR_MS, -5);
});

test('a line that has been read as allowed does not get in behind a mute', async () => {
  const { partyOf, api, replicas } = await stage();
  const [ada] = await partyOf('Ada', 'Bo');
  const { body: party } = await api.partyOf(ada);
  const [{ store, api: first }, { api: second }] = replicas;
  const commit = store.commit.bind(store);
  store.commit = async (changes) => {
    if (changes.entries?.flat().includes('party.chat'))
      await second.send('PUT', `/v1/players/${ada.id}/standing`, { muted: true });
    return commit(changes);
  };

  expect(await outcome(first.chat(party, ada, { message: 'hi' }))).toBe('muted');
});
