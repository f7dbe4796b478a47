// Who did it, what goes with a removed member, and what a player reads after being away.
import { expect, test } from 'vitest';
import { STAFF, stage } from './stage.ts';

const GRACE_MS = 120_000;

async function withModerator() {
  const net = await stage({}, { runsTimers: false });
  const [ada, bo, cy] = await net.partyOf('Ada', 'Bo', 'Cy');
  const [di, mia] = [await net.enter('Di'), await net.enter('Mia', STAFF)];
  await ada.types('/p mod Bo');
  /** What players read about that line alone. */
  async function after(player, line) {
    await net.heard();
    await player.types(`/p ${line}`);
    return net.heard();
  }
  return { ...net, ada, bo, cy, di, mia, after };
}

test('a moderator is named to the members, and to the player concerned', async () => {
  const { ada, bo, di, enter, after } = await withModerator();
  await ada.types('/p Di');
  expect(await after(bo, 'revoke Di')).toEqual({
    Ada: ['Bo withdrew your invite to Di.'],
    Di: ['Bo withdrew the invite that Ada sent you.'],
  });
  await di.types('/p request Ada');
  expect(await after(bo, 'reject Di')).toEqual({
    Ada: ['Bo turned down the request from Di.'],
    Di: ['Bo turned down your request to join the party of Ada.'],
  });
  await (await enter('Ed')).types('/p request Ada');
  expect(await after(bo, 'approve Ed')).toMatchObject({
    Ada: ['Bo let Ed into the party.'],
    Ed: ['Bo let you into the party. Welcome!'],
  });
  expect((await after(bo, 'mute')).Cy).toEqual(['Bo muted the party: only the leader and moderators can chat.']);
  expect((await after(bo, 'unmute')).Cy).toEqual(['Bo unmuted the party: all members can chat.']);
});

test('a hidden moderator is not named, and clients hear of the kick without a word about who did it', async () => {
  const { bo, di, after, api } = await withModerator();
  await bo.stands({ hidden: true });
  await di.types('/p request Ada');
  const stream = await api.listen('/v1/events');

  expect((await after(bo, 'reject Di')).Di).toEqual(['Your request to join the party of Ada was turned down.']);
  expect((await after(bo, 'kick Cy')).Cy).toEqual(['You were removed from the party.']);
  await expect
    .poll(() => stream.events.find(({ type }) => type === 'party.kicked')?.payload)
    .toEqual({ playerId: expect.any(String), playerName: 'Cy' });
});

test.each([
  ['ada', 'kick Bo'],
  ['ada', 'kickoffline'],
  ['mia', 'admin kick Bo'],
])("after %s's /p %s, Bo's invites are gone, and those of others stand", async (who, line) => {
  const net = await withModerator();
  const ed = await net.enter('Ed');
  await net.bo.types('/p Di');
  await net.ada.types('/p Ed');
  if (line === 'kickoffline') await net.bo.disconnects();

  expect((await net.after(net[who], line)).Di).toEqual(['The invite from Bo was withdrawn.']);
  expect(await net.di.types('/p accept')).toEqual(['You have no open invites.']);
  expect(await ed.types('/p accept')).toEqual(['You joined the party of Ada.']);
  expect(await net.violations()).toEqual([]);
});

test.each([
  ['ada', 'kick Cy', 'Ada removed you from your party while you were offline.'],
  ['bo', 'kickoffline', 'Bo removed you from your party while you were offline.'],
  ['mia', 'admin kick Cy', 'Staff removed you from your party while you were offline.'],
  ['ada', 'disband', 'Your party ended while you were offline.'],
])("a member who was away for %s's /p %s is told once, on whichever proxy", async (who, line, told) => {
  const net = await withModerator();
  await net.cy.disconnects();
  await net.after(net[who], line);

  const back = await net.enter('Cy', { id: net.cy.id, proxyId: 'p2' });
  expect(await net.heard()).toEqual({ Cy: [told] });
  await back.movesTo('lobby-2');
  await back.logsIn({ connectionId: 'another' });
  expect([await net.heard(), await net.violations()]).toEqual([{}, []]);
});

test('a leader whose grace runs out only as they log in is told, and nothing of theirs is left to expire', async () => {
  const { ada, advance, heard, redis, keys } = await withModerator();
  await ada.disconnects();
  await heard();
  advance(GRACE_MS);

  await ada.logsIn({ connectionId: 'another' });
  expect((await heard()).Ada).toEqual(['You lost your place in your party, and its lead, while you were offline.']);
  expect([await redis.keys(keys.missed('*')), await redis.pttl(keys.player(ada.id))]).toEqual([[], -1]);
});

test('a player is told only once they are past the login server', async () => {
  const { ada, cy, advance, heard, after } = await withModerator();
  await cy.disconnects();
  advance(GRACE_MS);
  await after(ada, 'mute');

  await cy.logsIn({ connectionId: 'another', server: undefined });
  await cy.movesTo('auth-1');
  expect(await heard()).toEqual({});
  await cy.movesTo('lobby-1');
  expect(await heard()).toEqual({ Cy: ['You lost your place in your party while you were offline.'] });
});

test('a player who comes back in a roster is told too, and not the name of a kicker who was erased', async () => {
  const { ada, cy, api, heard, after } = await withModerator();
  await cy.disconnects();
  await after(ada, 'kick Cy');
  await ada.disconnects();
  await api.post(`/v1/staff/players/${ada.id}/erase`, { by: 'Mia' });

  await api.snapshot([{ id: cy.id, name: 'Cy', connectionId: 'another', server: 'lobby-1' }], 'p1');
  expect((await heard()).Cy).toEqual(['You were removed from your party while you were offline.']);
});

test('the note lasts a day at most, and an erasure deletes it', async () => {
  const { ada, cy, api, redis, keys } = await withModerator();
  await cy.disconnects();
  await ada.types('/p kick Cy');
  const [key] = await redis.keys(keys.missed('*'));
  expect(await redis.pttl(key)).toSatisfy((ms) => ms > 0 && ms <= 24 * 3_600_000);

  await api.post(`/v1/staff/players/${cy.id}/erase`, { by: 'Mia' });
  expect(await redis.exists(key)).toBe(0);
});
