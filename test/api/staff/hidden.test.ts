import { describe, expect, test } from 'vitest';
import { outcome } from '../../support/client.ts';
import { playing } from '../games/arenas.ts';
import { STAFF, stage } from '../players/stage.ts';
import { loseProxy, withClients } from './viewers.ts';

const inBrief = ({ leaderId, members }) => members.map(({ id, name }) => (id === leaderId ? `★${name}` : name)).join();

test('staff and their own party reach a hidden player, and it ends with their logout', async () => {
  const { partyOf, enter } = await stage();
  const [[ada, bo], mia, cy] = [await partyOf(['Ada', STAFF], 'Bo'), await enter('Mia', STAFF), await enter('Cy')];

  expect((await ada.types('/p admin hide'))[0]).toMatch(/^Until you log out/);

  expect(await cy.types('/p request Ada')).toEqual(['Ada is not online.']);
  expect((await mia.types('/p request Ada'))[0]).toMatch(/^You asked to join the party of Ada/);
  expect((await bo.types('/p list'))[1]).toBe('| ★ Ada on lobby-1 (hidden)');
  await ada.disconnects();
  await ada.logsIn({ connectionId: 'another' });
  expect((await cy.types('/p request Ada'))[0]).toMatch(/^You asked to join the party of Ada/);
});

test("a login or a roster may hide a player, and one that does not say leaves a connection's standing alone", async () => {
  const { enter, api } = await stage();
  const [cy, ada, bo] = [await enter('Cy'), await enter('Ada', { hidden: true }), await enter('Bo')];
  const entry = ({ id, name, connectionId }, more) => ({ id, name, connectionId, ...more });

  await api.snapshot([entry(ada)], 'p2');
  await api.snapshot([entry(cy), entry(bo, { hidden: true })], 'p1');

  expect(await cy.types('/p invite Ada Bo')).toEqual(['Ada is not online.', 'Bo is not online.']);
});

test('Tab offers staff to staff and to their own party alone, though their name still works', async () => {
  const { partyOf, enter } = await stage();
  const [[, bo], max, cy] = [await partyOf(['Mia', STAFF], 'Bo'), await enter('Max', STAFF), await enter('Cy')];

  for (const line of ['/p invite M', '/p join M', '/p ignore M', '/p Ma', '/p invite Bo M'])
    expect(await cy.completes(line), line).toEqual([]);
  expect([await bo.completes('/p ignore M'), await max.completes('/p join M')]).toEqual([['Mia'], ['Mia']]);
  expect(await cy.types('/p Max')).toEqual(['You invited Max.']);
});

test('a client without proxy or staff sees a party as if its hidden leader had left', async () => {
  const { partyOf, enter, api, bot, panel } = await withClients();
  const [[ada, bo], di] = [await partyOf('Ada', 'Bo', 'Cy'), await enter('Di')];
  const { body: party } = await api.partyOf(ada);
  await ada.stands({ hidden: true });
  await ada.types('/p Di');

  expect(inBrief((await bot.party(party)).body)).toBe('★Bo,Cy');
  expect(inBrief((await bot.partyOf(bo)).body)).toBe('★Bo,Cy');
  expect(await outcome(bot.partyOf(ada))).toBe('not-in-party');
  expect(await outcome(bot.warp(party, ada, { server: 'game-1' }))).toBe('not-leader');
  expect(await outcome(bot.warp(party, bo, { server: 'game-1' }))).toBe(202);
  expect((await bot.invitesOf(di)).body).toEqual([]);
  for (const client of [api, panel]) expect(inBrief((await client.partyOf(ada)).body)).toBe('★Ada,Bo,Cy');
});

test('its stream tells of a hidden member as of one who left, and never names them meanwhile', async () => {
  const { partyOf, enter, bot, panel } = await withClients();
  const [[ada, bo], cy] = [await partyOf('Ada', 'Bo'), await enter('Cy')];
  const [seen, all] = [await bot.listen(), await panel.listen()];

  await bo.stands({ hidden: true });
  await ada.types('/p mod Bo');
  await bo.types('/p Cy');
  await cy.types('/p accept');
  await bo.stands({ hidden: false });

  await all.shows('party.member-hidden', 'party.role-changed', 'party.invited', 'party.joined', 'party.member-hidden');
  await seen.shows('party.left', 'party.joined', 'party.joined');
  expect(seen.events.map(inBrief)).toEqual(['★Ada', '★Ada,Cy', '★Ada,Bo,Cy']);
});

test('a party of hidden players alone does not exist for it', async () => {
  const { enter, api, bot } = await withClients();
  const [ada, bo, seen] = [await enter('Ada', { hidden: true }), await enter('Bo'), await bot.listen()];
  const { body: party } = await api.create(ada);
  expect(await outcome(bot.party(party))).toBe('party-not-found');

  await ada.types('/p Bo');
  await bo.types('/p accept');
  await bo.types('/p leave');

  await seen.shows('party.created', 'party.disbanded');
  expect(seen.text).not.toMatch(new RegExp(`Ada|${ada.id}`));
});

const isHidden = async ({ panel }, { id }) => (await panel.get(`/v1/staff/players?player=${id}`)).body.hidden;
const inRoster = ({ id, name, connectionId }, more) => [{ id, name, connectionId, ...more }];

test("a game's warp moves the party that it sees, and leaves a hidden leader in her match", async () => {
  const { partyOf, bot, heard } = await withClients();
  const [ada, bo, cy] = await partyOf(['Ada', { server: 'bw-1', hidden: true }], ['Bo', { server: 'hub' }], 'Cy');
  await bot.report('bw-1', [playing('a', 4, [ada])]);
  const [{ body: party }, seen] = [await bot.partyOf(bo), await bot.listen()];

  expect([
    await outcome(bot.warp(party, cy, { server: 'game-1' })),
    await outcome(bot.warp(party, bo, { server: 'game-1' })),
  ]).toEqual(['not-leader', 202]);

  const called = ['→ game-1', 'Following your party to game-1…'];
  expect(await heard()).toEqual({ Bo: called, Cy: called });
  await ada.movesTo('bw-2');
  await cy.types('/p leave');
  const own = () => seen.events.filter(({ partyId }) => partyId === party.id);
  await expect.poll(() => own().map(({ type }) => type)).toEqual(['party.warp', 'party.left']);
  expect(own()[0].payload).toEqual({ server: 'game-1', from: 'hub' });
});

test('each source lifts only its own hiding, and staff read what still stands', async () => {
  const net = await withClients();
  const mia = await net.enter('Mia', STAFF);
  await mia.types('/p admin hide');
  await mia.types('/p admin hide');
  for (const source of [undefined, 'vanish', 'staff']) await mia.stands({ hidden: false, source });
  await mia.logsIn({ hidden: false });
  expect(await isHidden(net, mia)).toBe(true);

  await mia.stands({ hidden: true, source: 'vanish' });
  await mia.stands({ hidden: false });
  expect(await mia.types('/p admin hide off')).toEqual([
    'You are still hidden, by a plugin such as a vanish plugin. Only that plugin can show you again.',
  ]);
  expect(await isHidden(net, mia)).toBe(true);
  await mia.stands({ hidden: false, source: 'vanish' });
  expect(await isHidden(net, mia)).toBe(false);
});

test('a ninth plugin is refused, and changes nothing', async () => {
  const { enter, bot } = await withClients();
  const ada = await enter('Ada');
  const hide = (source) => outcome(bot.send('PUT', `/v1/players/${ada.id}/standing`, { hidden: true, source }));
  for (const source of 'abcdefgh') await hide(source);

  expect([await hide('i'), await hide('a')]).toEqual(['too-many-sources', 204]);
});

describe.each([
  ['our plugin', crypto.randomUUID()],
  ['the original plugin', undefined],
])('when a proxy with %s is declared dead and comes back', (_, connectionId) => {
  async function cutOff(hide) {
    const net = await withClients({ runsTimers: false });
    const mia = await net.enter('Mia', { ...STAFF, proxyId: 'p3', connectionId });
    await hide(mia);
    await loseProxy(net, 'p3');
    return [net, mia];
  }

  test('its hidden player is still hidden, and her record does not expire', async () => {
    const [net, mia] = await cutOff((player) => player.types('/p admin hide on'));
    const timeLeft = () => net.redis.pttl(net.replicas[0].store.keys.player(mia.id));
    expect(await timeLeft()).toBeGreaterThan(0);

    await net.api.snapshot(inRoster(mia), 'p3');

    expect([await isHidden(net, mia), await timeLeft(), await net.violations()]).toEqual([true, -1, []]);
  });

  test('but not if she has logged in anew', async () => {
    const [net, mia] = await cutOff((player) => player.types('/p admin hide on'));
    await mia.logsIn({ connectionId: connectionId && 'another' });
    expect(await isHidden(net, mia)).toBe(false);
  });

  test('nor if her plugin has shown her meanwhile', async () => {
    const [net, mia] = await cutOff((player) => player.stands({ hidden: true }));
    await mia.stands({ hidden: false });
    await net.api.snapshot(inRoster(mia), 'p3');
    expect(await isHidden(net, mia)).toBe(false);
  });

  test("an erased player's name is still not stored at her logout", async () => {
    const net = await withClients({ runsTimers: false });
    const mia = await net.enter('Mia', { proxyId: 'p3', connectionId });
    await net.panel.post(`/v1/staff/players/${mia.id}/erase`, { by: 'Max' });
    await loseProxy(net, 'p3');
    await net.api.snapshot(inRoster(mia), 'p3');
    await mia.disconnects();
    expect(await outcome(net.panel.get('/v1/staff/players?player=Mia'))).toBe('player-not-found');
  });
});

test.each([
  ['a game server says that she is not', (_, mia) => mia.stands({ hidden: false, source: 'vanish' }), false],
  ['a roster comes at once', (net, mia) => net.api.snapshot(inRoster(mia, { connectionId: 'next' }), 'p1'), true],
  [
    'a roster comes after 30 s without a word',
    (net, mia) => {
      net.advance(30_000);
      return net.api.snapshot(inRoster(mia, { connectionId: 'next' }), 'p1');
    },
    false,
  ],
])('a player who logs out vanished logs in hidden, and then %s', async (_, happen, staysHidden) => {
  const net = await withClients({ runsTimers: false });
  const mia = await net.enter('Mia');
  await mia.stands({ hidden: true, source: 'vanish' });
  await mia.disconnects();
  await mia.logsIn({ connectionId: 'next' });
  expect(await isHidden(net, mia)).toBe(true);

  await happen(net, mia);

  expect(await isHidden(net, mia)).toBe(staysHidden);
});

test.each(['stays', 'logs off'])(
  'a hidden player who invites somebody, leaves the party and %s is not named',
  async (then) => {
    const { partyOf, enter, bot } = await withClients();
    const [[vic, bo], cy] = [await partyOf(['Vic', { hidden: true }], 'Bo'), await enter('Cy')];
    const seen = await bot.listen();
    await vic.types('/p Cy');
    await vic.types('/p leave');
    if (then === 'logs off') await vic.disconnects();

    expect((await bot.invitesOf(cy)).body).toEqual([]);
    expect(await cy.types('/p deny')).toEqual([expect.stringContaining('Vic')]);
    await bo.types('/p disband');
    await seen.shows('party.disbanded');
  },
);

test('the invite of a hidden member who is away stays hidden when a plugin lifts the hiding meanwhile', async () => {
  const { partyOf, enter, bot } = await withClients();
  const [[vic], cy] = [await partyOf(['Vic', { hidden: true }], 'Bo'), await enter('Cy')];
  await vic.types('/p Cy');
  await vic.disconnects();
  await vic.stands({ hidden: false });

  expect((await bot.invitesOf(cy)).body).toEqual([]);
});
