import { expect, test } from 'vitest';
import { outcome } from '../../support/client.ts';
import { dump } from '../../support/dump.ts';
import { ada, bo, cy, network } from '../../support/network.ts';

const MIA = { by: 'Mia', reason: 'spam' };
const said = async (api, kind, { id }) =>
  (await api.get(`/v1/staff/${kind}/${id}/chat`)).body.map(({ message }) => message);

test('staff end a party once, however often the request is repeated, and its chat can still be read', async () => {
  const net = await network();
  const { api } = net;
  const [party, events] = [await net.party(ada, bo), await api.listen()];
  await api.chat(party, bo, { message: 'hi' });
  const disband = (key) => outcome(api.post(`/v1/staff/parties/${party.id}/disband`, MIA, { 'idempotency-key': key }));

  expect([await disband('a'), await disband('a'), await disband('b')]).toEqual([204, 204, 'party-not-found']);

  await events.shows('party.chat', 'party.disbanded');
  expect(events.events[1].payload.reason).toBe('staff');
  expect((await api.get(`/v1/staff/parties/${party.id}/chat?by=Max`)).body).toEqual([
    {
      id: expect.any(String),
      partyId: party.id,
      senderId: bo.id,
      senderName: 'Bo',
      message: 'hi',
      at: expect.any(String),
    },
  ]);
  const entry = { id: expect.any(String), at: expect.any(String), clientId: 'dev', partyId: party.id };
  expect((await api.get('/v1/staff/audit')).body).toEqual([
    { ...entry, by: 'Max', action: 'chat' },
    { ...entry, ...MIA, action: 'disband', playerId: ada.id, playerName: 'Ada' },
  ]);
});

test("a spy's stream has the chat of one player's party alone, resumes, and is audited each time", async () => {
  const net = await network();
  const { api } = net;
  const [party, other] = [await net.party(ada, bo), await net.party(cy)];
  const path = `/v1/staff/players/${bo.id}/spy`;
  const heard = (stream) => () => stream.events.map(({ payload }) => payload.message);
  await api.chat(party, ada, { message: 'before' });
  const first = await api.listen(`${path}?by=Mia`);

  await api.chat(other, cy, { message: `about ${bo.id}` });
  await api.chat(party, ada, { message: 'hello' });
  await expect.poll(heard(first)).toEqual(['hello']);
  first.close();
  await api.chat(party, bo, { message: 'meanwhile' });
  const second = await api.listen(`${path}?by=Max`, { 'last-event-id': first.position });

  await expect.poll(heard(second)).toEqual(['meanwhile']);
  expect((await api.get('/v1/staff/audit')).body).toMatchObject([
    { by: 'Max', action: 'spy', playerId: bo.id },
    { by: 'Mia', action: 'spy', playerId: bo.id },
  ]);
});

test('an action and its entry in the audit are one commit', async () => {
  const net = await network({}, { size: 1 });
  const party = await net.party(ada, bo);
  const [{ store }] = net.replicas;
  const [commit, commits] = [store.commit.bind(store), []];
  store.commit = (changes) => {
    commits.push(changes.writes?.map(([, key]) => key) ?? []);
    return commit(changes);
  };

  await net.api.post(`/v1/staff/players/${bo.id}/remove`, MIA);

  expect(commits.filter((keys) => keys.includes(net.keys.audit))).toEqual([
    expect.arrayContaining([net.keys.party(party.id)]),
  ]);
});

test("a player's chat is found across parties, without that of others", async () => {
  const net = await network();
  const { api } = net;
  const first = await net.party(ada, bo);
  await api.chat(first, bo, { message: 'one' });
  await api.chat(first, ada, { message: 'not Bo' });
  await api.leave(bo);
  await api.chat(await net.party(cy, bo), bo, { message: 'two' });
  await api.disconnect(bo);

  expect(await said(api, 'players', bo)).toEqual(['one', 'two']);
});

test('a line with half a surrogate pair is sent, and kept with the sign for that', async () => {
  const net = await network();
  const party = await net.party(bo);
  expect(await outcome(net.api.chat(party, bo, { message: 'a\ud83d' }))).toBe(202);
  expect(await said(net.api, 'parties', party)).toEqual(['a\ufffd']);
});

test('with a history of 0s, no line is kept', async () => {
  const net = await network({ QUELEA_CHAT_HISTORY: '0s' });
  const party = await net.party(ada, bo);
  expect(await outcome(net.api.chat(party, ada, { message: 'secret' }))).toBe(202);
  expect(await said(net.api, 'parties', party)).toEqual([]);
  expect(JSON.stringify(await dump(net.redis, net.env.QUELEA_REDIS_PREFIX))).not.toContain('secret');
});

test('the audit comes in pages, the newest first, and no number of looks pushes a change out', async () => {
  const { api } = await network({ QUELEA_AUDIT_LENGTH: '100' });
  for (let i = 1; i <= 105; i++) {
    if (i % 25 === 1) await api.post(`/v1/staff/players/${ada.id}/mute`, { by: `${-i}` });
    await api.get(`/v1/staff/players/${ada.id}/chat?by=${i}`);
  }

  const names = [];
  for (let page = (await api.get('/v1/staff/audit?limit=30')).body; page.length > 0; ) {
    names.push(...page.map(({ by }) => Number(by)));
    page = (await api.get(`/v1/staff/audit?limit=30&before=${page.at(-1).id}`)).body;
  }

  expect(names).toEqual([
    ...Array.from({ length: 100 }, (_, i) => 105 - i).flatMap((i) => (i % 25 === 1 ? [i, -i] : i)),
    -1,
  ]);
  expect(await outcome(api.get('/v1/staff/audit?before=yesterday'))).toBe('validation-failed');
});

test('one who has logged off can be named for an hour, and the later of two with one name is meant', async () => {
  const { api, advance } = await network({}, { runsTimers: false });
  const find = async (player) => (await api.get(`/v1/staff/players?player=${player}`)).body;
  for (const player of [ada, { ...bo, name: 'ADA' }]) {
    await api.login(player);
    await api.disconnect(player);
    advance(20 * 60_000);
  }
  expect([await find('ada'), await find(ada.id)]).toMatchObject([{ id: bo.id }, { name: 'Ada' }]);

  advance(41 * 60_000);

  expect([(await find('ada')).code, (await find(ada.id)).name]).toEqual(['player-not-found', undefined]);
});

test.each([
  ['remove', MIA, 'not-in-party'],
  ['hide', { ...MIA, hidden: true }, 'player-not-online'],
  ['mute', {}, 'validation-failed'],
  ['mute', { by: ' ' }, 'validation-failed'],
  ['mute', { by: 'Mia\nAdmin' }, 'validation-failed'],
  ['mute', { by: 'Mia', reason: 'x'.repeat(257) }, 'validation-failed'],
])('%s with %j is refused, and is not in the audit', async (action, body, code) => {
  const { api } = await network({}, { size: 1 });
  expect(await outcome(api.post(`/v1/staff/players/${ada.id}/${action}`, body))).toBe(code);
  expect((await api.get('/v1/staff/audit')).body).toEqual([]);
});
