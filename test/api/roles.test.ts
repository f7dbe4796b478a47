// The REST routes for what moderators and members do.
import { expect, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, di, network, playerNamed } from '../support/network.ts';

const onParty = (api, party) => (action, actor, body, headers) =>
  api.post(`/v1/parties/${party.id}/${action}`, { actorId: actor.id, ...body }, headers);

test('a role and the switches show in the party and its events while they are set, and not before or after', async () => {
  const net = await network();
  const before = await net.party(ada, bo, cy);
  const [post, events] = [onParty(net.api, before), await net.api.listen()];

  await post('role', ada, { targetId: bo.id, role: 'moderator' });
  await post('all-invite', ada);
  const { body: party } = await post('mute', bo, { enabled: true });

  expect(party).toMatchObject({ allInvite: true, muted: true, version: before.version + 3 });
  expect(party.members.map(({ role }) => role)).toEqual([undefined, 'moderator', undefined]);
  expect(await outcome(net.api.chat(party, cy, { message: 'hi' }))).toBe('party-muted');
  expect(await outcome(post('mute', cy))).toBe('not-leader');
  expect(await outcome(post('mute', ada, {}, { 'if-match': '"1"' }))).toBe('precondition-failed');
  await events.shows('party.role-changed', 'party.all-invite-changed', 'party.mute-changed');

  await post('mute', ada);
  await post('all-invite', ada, { enabled: false });
  const { body: after } = await post('role', ada, { targetId: bo.id, role: 'member' });
  expect(after).toStrictEqual({ ...before, version: before.version + 6 });
});

test('an invite is revoked, and those who are away are removed', async () => {
  const net = await network({ QUELEA_RECONNECT_GRACE: '1m' });
  const party = await net.party(ada, bo);
  const post = onParty(net.api, party);
  await net.online(di);
  await net.api.invite(ada, di);
  await net.api.disconnect(bo);

  expect(await outcome(post('invites/revoke', ada, { targetId: di.id }))).toBe(204);
  expect(await outcome(post('invites/revoke', ada, { targetId: di.id }))).toBe('invite-not-found');
  expect((await net.api.invitesOf(di)).body).toEqual([]);
  expect((await post('kick-away', ada)).body.members).toHaveLength(1);
  expect(await net.violations()).toEqual([]);
});

test('a member is taken to the leader', async () => {
  const net = await network();
  const [leader, member] = [playerNamed('Ada', { server: 'game-1' }), playerNamed('Bo', { server: 'game-2' })];
  await net.party(leader, member);
  const directives = await net.api.listen('/v1/proxies/p1/directives');

  expect(await outcome(net.api.post(`/v1/players/${member.id}/party/go`))).toBe(202);

  await directives.shows('connect', 'message');
  expect(directives.events[0]).toMatchObject({ playerId: member.id, server: 'game-1' });
});

test('the service says which permissions matter', async () => {
  const { api } = await network({ QUELEA_PARTY_SIZES: '10, 30' }, { size: 1 });
  expect((await api.get('/v1/plugin')).body).toEqual({
    permissions: [
      'quelea.party.public',
      'quelea.staff',
      'quelea.party.private-game',
      'quelea.queue.priority',
      'quelea.party.size.10',
      'quelea.party.size.30',
    ],
  });
});

test.each([
  ['', 'application/x-www-form-urlencoded'],
  ['hello', 'text/plain'],
  ['null', 'application/json'],
  ['[]', 'application/json'],
])('an accept with the body %j as %s is one without a body', async (body, type) => {
  const net = await network({}, { size: 1 });
  await net.online(ada, bo);
  const { partyId } = (await net.api.invite(ada, bo)).body;
  const answer = net.api.post(`/v1/players/${bo.id}/invites/${partyId}/accept`, body, { 'content-type': type });
  expect(await outcome(answer)).toBe(200);
});
