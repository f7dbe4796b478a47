import { expect, test } from 'vitest';
import { playerNamed } from '../../support/network.ts';
import { stage } from './stage.ts';

const on = (name, server, more) => [name, { server, ...more }];
const follows = (server) => [`→ ${server}`, `Following your party to ${server}…`];
const leftBehind = (server, names) => `Left behind on the way to ${server}: ${names}. Call again with /party warp.`;
const offer = (server) => `Ada is on ${server}. [Follow] Or type /party go`;
const playing = (names) => `Playing on: ${names}. /party warp all calls them out of their game.`;
const warpsOn = (stream) => stream.events.filter(({ type }) => type === 'party.warp').map(({ payload }) => payload);

test("by default an eliminated leader ends nobody's match, and its end brings the party together", async () => {
  const { partyOf, heard, streams } = await stage();
  const [ada, bo, cy] = await partyOf(...['Ada', 'Bo', 'Cy'].map((name) => on(name, 'bedwars-1')));

  await ada.movesTo('Hub-1');
  await expect.poll(() => streams.p1.text).toContain('Playing on');
  expect(await heard()).toEqual({ Ada: [playing('Bo and Cy')], Bo: [offer('Hub-1')], Cy: [offer('Hub-1')] });
  expect(await bo.types('/party go')).toEqual(['Following your party to Hub-1…']);
  await cy.movesTo('eu-lobby-2', { afterKick: true });
  expect(await heard()).toEqual({ Bo: ['→ Hub-1'], Cy: follows('Hub-1') });
});

test('/party warp says who was not called and why, and those who may want to come are told', async () => {
  const { partyOf, heard, advance } = await stage();
  const [ada, , cy, di, ed, flo] = await partyOf(on('Ada', 'game-1'), on('Bo', 'game-2'), 'Cy', 'Di', 'Ed', 'Flo');
  await cy.types('/party follow ask');
  await di.types('/party follow off');
  await ed.disconnects();
  await flo.movesTo('auth');
  await heard();
  advance(20_000);

  expect(await ada.types('/party warp')).toEqual([
    'Nobody was called to game-1.',
    'Asked whether to follow you to game-1, as they prefer: Cy',
    playing('Bo'),
    'Not following, by their own choice: Di',
    'Away: Ed',
    'Still logging in: Flo',
  ]);
  expect(await heard()).toEqual({ Bo: [offer('game-1')], Cy: [offer('game-1')] });
});

test('/party warp does not take a party out of the match that its leader is on the way to', async () => {
  const { partyOf, heard, api } = await stage();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await api.report('bw-1', [{ id: 'a', game: 'bedwars', seats: 2, state: 'open', playerIds: [] }]);
  await ada.types('/party play bedwars');
  await bo.movesTo('bw-1');
  await heard();

  expect([await ada.types('/party warp'), await heard()]).toEqual([
    ['You are still on your way to another server. Try again once you are there.'],
    {},
  ]);
});

test('from a login until a server that is no login server, nobody reads chat, is moved, types or leads', async () => {
  const { partyOf, heard } = await stage();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await ada.disconnects();
  await ada.logsIn({ connectionId: 'an impostor', server: undefined });
  await heard();

  expect(await ada.types('/party disband')).toEqual(['Parties are not ready for you yet. Try again in a moment.']);
  await bo.types('/pc secret');
  expect(await bo.types('/party warp all')).toEqual(['Nobody was called to lobby-1.', 'Still logging in: Ada']);
  await ada.movesTo('auth');
  expect(await heard()).toEqual({ Bo: ['| Party Bo: secret'] });

  await ada.movesTo('lobby-1');
  expect(await heard()).toEqual({ Bo: ['Ada leads the party again.'] });
});

test('a player on a login server reads no party chat and types no command, until they have left it', async () => {
  const { partyOf, heard } = await stage();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await bo.disconnects();
  await bo.logsIn({ connectionId: 'an impostor', server: 'Login-1' });
  await heard();

  await ada.types('/pc secret');
  for (const line of ['/party leave', '/party list', '/pc hi', '/party invites off'])
    expect(await bo.types(line)).toEqual(['Log in first. Then you can use party commands.']);
  expect([await bo.completes('/party '), (await heard()).Bo]).toEqual([[], undefined]);

  await bo.movesTo('lobby-2');
  await ada.types('/pc welcome');
  expect((await heard()).Bo).toEqual([offer('lobby-1'), '| Party Ada: welcome']);
});

test("a REST warp without `fromServer` takes the leader's own server for it", async () => {
  const { partyOf, heard, api } = await stage();
  const [ada] = await partyOf(on('Ada', 'game-1'), on('Bo', 'game-1'));
  await api.warp((await api.partyOf(ada)).body, ada, { server: 'game-2' });
  expect(await heard()).toEqual({ Ada: follows('game-2'), Bo: follows('game-2') });
});

test("a member's move, a leader's first server, a fallback after a kick and a repeated report warp nothing", async () => {
  const { partyOf, heard, api } = await stage();
  const [ada, bo] = await partyOf(on('Ada', undefined, { connectionId: undefined }), 'Bo');

  await bo.movesTo('game-1');
  await ada.movesTo('game-1');
  await ada.movesTo('fallback', { afterKick: true });
  await ada.movesTo('fallback');
  await ada.logsIn({ server: 'game-1' });
  await ada.movesTo('game-2', { connectionId: 'an old one' });
  await api.send('PUT', `/v1/proxies/p9/players/${ada.id}/server`, { server: 'game-3' });
  await ada.logsIn({ connectionId: 'a new one', server: 'lobby-2' });

  expect(await heard()).toEqual({});
});

test('/party warp brings those still on the server that the leader last left', async () => {
  const { partyOf, heard } = await stage();
  const [ada, , cy] = await partyOf(on('Ada', 'game-1'), on('Bo', 'game-1'), on('Cy', 'game-1'), on('Di', 'game-3'));
  await ada.movesTo('game-2');
  await cy.movesTo('game-2');
  await heard();

  expect(await cy.types('/party warp')).toEqual(["Only the party's leader can do that."]);
  expect(await ada.types('/party warp')).toEqual(['You called Bo to game-2.', playing('Di')]);
  expect(await heard()).toEqual({ Bo: follows('game-2') });
  expect(await ada.types('/party warp all')).toEqual(['You called Bo and Di to game-2.']);
});

test('/party warp needs a server', async () => {
  const [ada] = await (await stage()).partyOf(on('Ada', undefined, { connectionId: undefined }));
  expect(await ada.types('/party warp')).toEqual(['You are not on a server yet.']);
});

test("the leader's report does not wait for ever for a silent proxy, and a later failure brings no second one", async () => {
  const { partyOf, heard, advance, replicas, streams } = await stage();
  const [ada, bo, cy] = await partyOf('Ada', 'Bo', 'Cy');
  await ada.movesTo('game-1');
  await bo.failsToReach('game-1', 'unknown-server');
  expect((await heard()).Ada).toBeUndefined();

  advance(5000);
  await replicas[0].timers.queues['warp-report'].promoteJobs();
  await expect.poll(() => streams.p1.events.at(-1).playerId).toBe(ada.id);
  await cy.failsToReach('game-1', 'unreachable');

  expect(await heard()).toEqual({
    Ada: [leftBehind('game-1', 'Bo and Cy')],
    Cy: [expect.stringContaining('does not answer')],
  });
});

test('a party spans proxies with the original plugin and with ours', async () => {
  const { enter, heard, api } = await stage();
  const old = playerNamed('Old');
  await api.login(old, 'original');
  const events = await api.listen('/v1/events?proxyId=original');
  const bo = await enter('Bo', { server: 'game-1' });
  const party = { id: (await api.invite(old, bo)).body.partyId };
  await bo.types('/party accept old');
  await heard();

  await api.warp(party, old, { server: 'game-2', fromServer: 'game-1' });
  expect(await heard()).toEqual({ Bo: follows('game-2') });
  await api.promote(party, old, { targetId: bo.id });
  await bo.movesTo('game-2');
  await bo.movesTo('lobby-1');

  await expect
    .poll(() => warpsOn(events))
    .toEqual([
      { server: 'game-2', from: 'game-1' },
      { server: 'lobby-1', from: 'game-2' },
    ]);
  expect(events.types.filter((type) => !type.startsWith('party.'))).toEqual([]);
});

test('a directive stream resumes after any of its messages, even between two that one event made', async () => {
  const { partyOf, streams, api, heard } = await stage();
  const [ada] = await partyOf(...['Ada', 'Bo', 'Cy'].map((name) => on(name, 'lobby-1', { proxyId: 'p1' })));
  const before = streams.p1.messages.length;
  await ada.types('/pc hi');
  await ada.movesTo('game-1');
  await heard();
  const all = streams.p1.messages.slice(before);
  expect(all).toHaveLength(3 + 4 + 1);

  for (const [i, { id }] of all.slice(0, -1).entries()) {
    const resumed = await api.listen('/v1/proxies/p1/directives', { 'last-event-id': id });
    await expect.poll(() => resumed.messages).toEqual(all.slice(i + 1));
  }
});

test('a warp that is replayed late moves nobody, and messages still arrive', async () => {
  const { partyOf, streams, api, advance } = await stage();
  const [ada] = await partyOf('Ada', 'Bo');
  const { position } = streams.p2;
  await ada.movesTo('game-1');
  await ada.types('/pc where are you?');

  advance(11_000);
  const resumed = await api.listen('/v1/proxies/p2/directives', { 'last-event-id': position });

  await resumed.shows('message');
  expect(resumed.events[0].text).toContain('where are you?');
});

test.each([
  [{ detail: '§cThe game has §l§x§f§fstarted§' }, 'It says: The game has started</gray>'],
  [
    { detail: 'multiplayer.disconnect.server_full' },
    'It says: <lang:multiplayer.disconnect.server_full></lang></gray>',
  ],
  [
    { detail: 'multiplayer.disconnect.outdated_client', detailArguments: ["§a1.21 <red>'"] },
    String.raw`It says: <lang:multiplayer.disconnect.outdated_client:'1.21 \\<red>\''></lang></gray>`,
  ],
])('a follower who is refused with %j reads what the server meant', async (said, ending) => {
  const { partyOf, directives, api } = await stage();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await ada.movesTo('game-1');
  await directives();

  await api.send('PUT', `/v1/proxies/p2/players/${bo.id}/failed-move`, {
    server: 'game-1',
    reason: 'refused',
    ...said,
  });

  expect((await directives()).Bo[0].text.slice(-ending.length)).toBe(ending);
});

test.each([
  ['an unknown reason', ({ aside, notice }) => ['aside', JSON.stringify(aside), 'notice', JSON.stringify(notice)]],
  ['no payload', ({ notice }) => ['event', '{"type":"party.joined"}', 'notice', JSON.stringify(notice)]],
  ['a broken event', ({ notice }) => ['event', '{"secret', 'notice', JSON.stringify(notice)]],
  ['a broken notice', ({ aside }) => ['aside', JSON.stringify(aside), 'notice', '{"secret']],
])('an entry of the log with %s is logged and skipped', async (_, entryOf) => {
  const { partyOf, heard, redis, keys, logs } = await stage();
  const [ada] = await partyOf('Ada');
  const aside = { type: 'follow.failed', payload: { playerId: ada.id, server: 'game-1', reason: 'eclipse' } };

  const position = await redis.xadd(
    keys.log,
    '*',
    ...entryOf({ aside, notice: { audience: [{ id: ada.id, proxyId: 'p1' }] } }),
  );
  await ada.types('/pc still here');

  expect(await heard()).toEqual({ Ada: ['| Party Ada: still here'] });
  expect(logs).toContainEqual(expect.objectContaining({ level: 'error', position }));
  expect(JSON.stringify(logs)).not.toContain('secret');
});
