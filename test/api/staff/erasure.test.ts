import { expect, test } from 'vitest';
import { placeOf } from '../../../actors/records/notes.ts';
import { outcome } from '../../support/client.ts';
import { READ } from '../../support/dump.ts';
import { STAFF, stage } from '../players/stage.ts';

const [NAME, WORDS] = ['Zebulon', 'xyzzy'];
const MINUTE_MS = 60_000;

const READ_ALL = { ...READ, stream: ['XRANGE', '-', '+'] };

/** Every key of the network whose name or contents have the text, including timers, the log and stored answers. */
async function keysWith({ redis, keys }, text) {
  const found = [];
  for (const key of (await redis.scanStream({ match: `${keys.rootPattern}*`, count: 10_000 }).toArray()).flat()) {
    const [verb, ...args] = READ_ALL[await redis.type(key)] ?? READ.string;
    if (`${key} ${JSON.stringify(await redis.call(verb, key, ...args))}`.toLowerCase().includes(text.toLowerCase()))
      found.push(key);
  }
  return found;
}

const kindOf = ({ keys }, key) => key.slice(keys.root.length).split(':')[0];

const kindsWith = async (net, text) => [...new Set((await keysWith(net, text)).map((key) => kindOf(net, key)))].sort();

const erase = async (api, { id }) =>
  expect(await outcome(api.post(`/v1/staff/players/${id}/erase`, { by: 'Mia' }))).toBe(204);

function twoWhoShareAKey(keys) {
  const byKey = new Map();
  for (;;) {
    const id = crypto.randomUUID();
    const [key] = placeOf(keys, 'speakers', id);
    if (byKey.has(key)) return [byKey.get(key), id];
    byKey.set(key, id);
  }
}

test.each(['online', 'offline'])(
  'after the erasure of a player who is %s, their name and words are only where docs/player-data.md says that they stay',
  async (state) => {
    const net = await stage({ QUELEA_RECONNECT_GRACE: '0s' });
    const { partyOf, enter, api, redis } = net;
    const [[ada, gone, troll], mia] = [await partyOf('Ada', NAME, 'Troll'), await enter('Mia', STAFF)];
    const keyed = () => ({ 'idempotency-key': crypto.randomUUID() });
    await mia.types('/p admin spy Ada');
    await gone.types(`/pc ${WORDS} first`, {}, keyed());
    await troll.types('/pc rude');
    await gone.types(`/p report Troll ${WORDS} reason`, {}, keyed());
    await ada.types('/p report Troll');
    await troll.types(`/p report ${NAME}`, {}, keyed());
    for (const line of [`chat ${NAME}`, 'report 1', 'reports', 'close 3'])
      await mia.types(`/p admin ${line}`, {}, keyed());
    await ada.types(`/p ignore ${NAME}`);
    await gone.types('/p ignore Troll');
    for (let i = 0; i < 110; i++) {
      await api.leave(gone);
      await api.chat((await api.create(gone, keyed())).body, gone, { message: `${WORDS} ${i}` }, keyed());
    }
    await api.leave(gone);
    await gone.stands({ muted: true, source: 'filter' });
    await mia.types(`/p admin mute ${NAME} forever`);
    await gone.disconnects();
    if (state === 'online') await gone.logsIn({ connectionId: 'another' });
    expect(await kindsWith(net, WORDS)).toEqual(['chat', 'log', 'report', 'report-chat']);

    await erase(api, gone);
    if (state === 'online') await api.disconnect({ id: gone.id }, 'p2');

    expect(await kindsWith(net, WORDS)).toEqual(['log']);
    expect(await kindsWith(net, NAME)).toEqual(['answer', 'audit', 'audit-looks', 'log', 'preferences']);
    const lasting = ['audit', 'audit-looks', 'log', 'preferences', 'timers'];
    const daysKept = { answer: 1, 'chat-allowance': 1, flood: 1, prompts: 1, player: 7 };
    expect([...lasting, ...Object.keys(daysKept)]).toEqual(expect.arrayContaining(await kindsWith(net, gone.id)));
    expect(await redis.keys(net.keys.preferences('*'))).toEqual([net.keys.preferences(ada.id)]);
    for (const key of await keysWith(net, gone.id))
      if (kindOf(net, key) in daysKept)
        expect(await redis.pttl(key), key).toSatisfy(
          (ms) => ms !== -1 && ms <= daysKept[kindOf(net, key)] * 24 * 60 * MINUTE_MS,
        );
    expect(await outcome(api.get(`/v1/staff/players?player=${NAME}`))).toBe('player-not-found');
    const { body: reports } = await api.get('/v1/staff/reports');
    expect(reports.map(({ id, reporterName, targetName }) => [id, reporterName, targetName])).toEqual([
      [1, undefined, 'Troll'],
      [2, 'Ada', 'Troll'],
    ]);
    expect((await api.get('/v1/staff/reports/1')).body.lines).toMatchObject([{ message: 'rude' }]);
    expect(await net.violations()).toEqual([]);
  },
);

test('an erasure finds a line that is no longer shown, and is still stored', async () => {
  const net = await stage({}, { runsTimers: false });
  const [ada, gone] = await net.partyOf('Ada', NAME);
  await gone.types(`/pc ${WORDS}`);
  net.advance(50 * MINUTE_MS);
  await ada.types('/pc this keeps the list');
  net.advance(50 * MINUTE_MS);
  await gone.types('/p leave');
  await gone.types('/p create');
  await gone.types('/pc this trims the index');

  await erase(net.api, gone);

  expect(await kindsWith(net, WORDS)).toEqual(['log']);
});

test('an erasure finds the lines from before the history was shortened', async () => {
  const net = await stage({}, { runsTimers: false });
  const [, gone] = await net.partyOf('Ada', NAME);
  await gone.types(`/pc ${WORDS}`);
  await gone.types('/p leave');
  const { api } = await net.addReplica({ QUELEA_CHAT_HISTORY: '1m' });
  const { body: party } = await api.create(gone);
  for (const message of ['this trims the index', 'and so does this']) {
    net.advance(5 * MINUTE_MS);
    expect(await outcome(api.chat(party, gone, { message }))).toBe(202);
  }

  await erase(api, gone);

  expect([await kindsWith(net, WORDS), await net.redis.keys(net.keys.speakers('*'))]).toEqual([['log'], []]);
});

test('an erasure finds the lines from before the history was lengthened', async () => {
  const net = await stage({}, { runsTimers: false });
  const [ada, gone] = await net.partyOf('Ada', NAME);
  await gone.types(`/pc ${WORDS}`);
  await gone.types('/p leave');
  const { api } = await net.addReplica({ QUELEA_CHAT_HISTORY: '24h' });
  await api.chat((await api.partyOf(ada)).body, ada, { message: 'this keeps the list for a day' });
  net.advance(180 * MINUTE_MS);
  expect(await outcome(api.chat((await api.create(gone)).body, gone, { message: 'this trims the index' }))).toBe(202);
  expect(await kindsWith(net, WORDS)).toContain('chat');

  await erase(api, gone);

  expect(await kindsWith(net, WORDS)).not.toContain('chat');
});

test("a line that is no longer shown adds nothing to its sender's conversation", async () => {
  const net = await stage({}, { runsTimers: false });
  const [ada, bo, cy] = await net.partyOf('Ada', 'Bo', 'Cy');
  await bo.types('/pc long ago');
  await bo.types('/p leave');
  net.advance(50 * MINUTE_MS);
  await cy.types('/pc while Bo was away');
  net.advance(30 * MINUTE_MS);
  await ada.types('/p invite Bo');
  await bo.types('/p accept');
  await cy.types('/pc welcome back');

  const { body } = await net.api.get(`/v1/staff/players/${bo.id}/conversation`);

  expect(body.map(({ message }) => message)).toEqual(['welcome back']);
});

test('two players whose entries share a key keep their conversations apart, and one outlasts the erasure of the other', async () => {
  const net = await stage();
  const [gone, kept] = twoWhoShareAKey(net.keys).map((id, i) => ({ id, name: `Twin${i}` }));
  for (const player of [gone, kept]) {
    await net.api.login(player);
    await net.api.chat((await net.api.create(player)).body, player, { message: `from ${player.name}` });
    await net.api.leave(player);
  }
  const said = async ({ id }) =>
    (await net.api.get(`/v1/staff/players/${id}/conversation`)).body.map(({ message }) => message);
  expect([await said(gone), await said(kept)]).toEqual([['from Twin0'], ['from Twin1']]);

  await erase(net.api, gone);

  expect([await said(gone), await said(kept)]).toEqual([[], ['from Twin1']]);
});

test('an erased member stays in their party, and their next login is remembered as any other', async () => {
  const { partyOf, api, membersWith, violations } = await stage();
  const [ada, gone] = await partyOf('Ada', NAME);
  await erase(api, gone);
  expect([await membersWith(ada), await violations()]).toEqual([['Ada', NAME], []]);

  await gone.disconnects();
  await gone.logsIn({ connectionId: 'another' });
  await api.disconnect({ id: gone.id }, 'p2');
  expect((await api.get(`/v1/staff/players?player=${NAME}`)).body.id).toBe(gone.id);
});

test.each([
  ['a line', (api, party, gone) => api.chat(party, gone, { message: WORDS })],
  ['a report', (api, party) => api.post(`/v1/players/${party.leaderId}/reports`, { targetName: NAME })],
])('%s that comes in while an erasure is being decided is erased too', async (_, meanwhile) => {
  const net = await stage();
  const [, gone] = await net.partyOf('Ada', NAME);
  const { body: party } = await net.api.partyOf(gone);
  const [{ store, api: first }, { api: second }] = net.replicas;
  await gone.types(`/pc ${WORDS}`);
  // The second erasure takes no lock, since the presence is marked already.
  await erase(first, gone);
  await gone.types(`/pc ${WORDS} again`);
  const commit = store.commit.bind(store);
  store.commit = async (changes) => {
    if (changes.writes?.some(([, key]) => key === net.keys.audit)) {
      store.commit = commit;
      expect((await meanwhile(second, party, gone)).status).toBeLessThan(300);
    }
    return commit(changes);
  };

  await erase(first, gone);

  expect(await kindsWith(net, WORDS)).toEqual(['log']);
});
