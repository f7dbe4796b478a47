import { expect, test } from 'vitest';
import {
  about,
  ada,
  approve,
  at,
  bo,
  chat,
  cy,
  di,
  disband,
  disbanded,
  disconnect,
  given,
  kick,
  leaderChanged,
  leave,
  ledBy,
  left,
  makePrivate,
  makePublic,
  partyOf,
  promote,
  reconnect,
  reject,
  rename,
  under,
  warp,
} from './given.ts';

const leadersCommands = {
  kick: (options) => kick(cy, options),
  promote: (options) => promote(cy, options),
  approve: (options) => approve(di, options),
  reject: (options) => reject(di, options),
  disband: ({ by, ...options }) => disband(by, options),
  warp: ({ by, ...options }) => warp(by, { server: 'game-1', ...options }),
  makePublic: ({ by, ...options }) => makePublic(by, options),
  makePrivate: ({ by, ...options }) => makePrivate(by, options),
};

test.each(Object.entries(leadersCommands))('%s checks the party, then its version, then its leader', (_, command) => {
  given()
    .when(command({ by: bo, ifMatch: [9] }))
    .thenRefuses('party-not-found');
  given(partyOf(ada, bo, cy))
    .when(command({ by: bo, ifMatch: [2, 4] }))
    .thenRefuses('precondition-failed');
  given(partyOf(ada, bo, cy))
    .when(command({ by: ada, ifMatch: [] }))
    .thenRefuses('precondition-failed');
  given(partyOf(ada, bo, cy))
    .when(command({ by: bo, ifMatch: [2, 3] }))
    .thenRefuses('not-leader');
});

test.each([kick, promote])('the target of a kick or a promotion is another member (%#)', (command) => {
  given(partyOf(ada, bo)).when(command(ada)).thenRefuses('cannot-target-self');
  given(partyOf(ada, bo)).when(command(cy)).thenRefuses('not-member');
});

test('a kick that leaves one member keeps the party', () => {
  given(partyOf(ada, bo))
    .when(kick(bo))
    .thenEmits(['party.kicked', about(bo)])
    .atVersions(3)
    .leaving(ada, [ada], { active: { access: 'open', company: 'alone' } });
});

test('a promotion keeps the order of the members', () => {
  given(partyOf(ada, bo, cy))
    .when(promote(cy))
    .thenEmits(leaderChanged(ada, cy))
    .atVersions(4)
    .leaving(cy, [ada, bo, cy]);
});

test('a member leaves, and a stranger cannot', () => {
  given(partyOf(ada, bo, cy))
    .when(leave(bo))
    .thenEmits(left(bo))
    .atVersions(4)
    .leaving(ada, [ada, cy]);
  given(partyOf(ada, bo)).when(leave(cy)).thenRefuses('not-in-party');
});

test('a leader who leaves is succeeded by the longest-standing member, whom both events name', () => {
  const { decision } = given(partyOf(ada, bo, cy), promote(cy))
    .when(leave(cy))
    .thenEmits(left(cy), leaderChanged(cy, ada))
    .atVersions(5, 5);
  expect(decision.events.map(({ party }) => party.leaderId)).toEqual([ada.id, ada.id]);
});

test('the last member to leave ends the party', () => {
  given(ledBy(ada))
    .when(leave(ada))
    .thenEmits(left(ada), disbanded('last-member-left', ada))
    .atVersions(2, 3)
    .leaving(ada, [], 'disbanded');
});

test('the leader ends the party for everyone', () => {
  given(partyOf(ada, bo))
    .when(disband(ada))
    .thenEmits(disbanded('leader', ada, bo))
    .atVersions(3)
    .leaving(ada, [], 'disbanded');
});

test('members chat, and strangers do not', () => {
  const party = given(partyOf(ada, bo));
  party
    .when(chat(bo, { message: 'hi' }))
    .thenEmits(['party.chat', { senderId: bo.id, senderName: 'Bo', message: 'hi' }])
    .atVersions(2);
  party.when(chat(cy, { message: 'hi' })).thenRefuses('not-member');
});

test('a warp names the server that the leader left only if it is known', () => {
  const party = given(partyOf(ada, bo));
  party
    .when(warp(ada, { server: 'game-1' }))
    .thenEmits(['party.warp', { server: 'game-1' }])
    .atVersions(2);
  party
    .when(warp(ada, { server: 'game-1', from: 'lobby-1' }))
    .thenEmits(['party.warp', { server: 'game-1', from: 'lobby-1' }]);
});

test('a member who logs in under another spelling is shown under it', () => {
  const party = given(partyOf(ada, bo));
  party
    .when(rename(bo, { name: 'BO' }))
    .thenEmits(['party.member-renamed', { playerId: bo.id, playerName: 'BO', previousName: 'Bo' }])
    .atVersions(3);
  party.when(rename(bo, { name: 'Bo' })).thenEmits();
});

test('without a grace, a disconnect is a departure', () => {
  given(partyOf(ada, bo))
    .when(disconnect(ada))
    .thenEmits(left(ada, 'disconnect'), leaderChanged(ada, bo))
    .leaving(bo, [bo]);
});

const graceful = under({ reconnectGraceMs: 20_000 });

test('with a grace, a leader who disconnects keeps seat and lead', () => {
  const { decision } = graceful
    .given(partyOf(ada, bo))
    .when(disconnect(ada, { now: 1000 }))
    .thenEmits(['party.member-away', about(ada)], ['stand-in.began', { ...about(bo), leaderName: 'Ada' }])
    .atVersions(3, 3);
  expect(decision.party).toMatchObject({
    leaderId: ada.id,
    members: [{ id: ada.id, awayUntil: 21_000 }, { id: bo.id }],
  });
});

test('a member who returns in time stays', () => {
  const away = [...partyOf(ada, bo), disconnect(bo)];
  graceful
    .given(away)
    .when(reconnect(bo, { now: 19_999 }))
    .thenEmits(['party.member-returned', about(bo)])
    .atVersions(4);
  graceful.given(away, reconnect(bo)).when(at(20_000)).thenEmits().leaving(ada, [ada, bo]);
});

test('a member who was never away does not return', () => {
  graceful.given(partyOf(ada, bo)).when(reconnect(bo)).thenEmits();
});

test('a grace that runs out is a departure by disconnect', () => {
  graceful.given(partyOf(ada, bo), disconnect(bo)).when(at(20_000)).thenEmits(left(bo, 'disconnect')).atVersions(4);
});

test('succession prefers a member who is present', () => {
  graceful
    .given(partyOf(ada, bo, cy), disconnect(bo))
    .when(leave(ada))
    .thenEmits(left(ada), leaderChanged(ada, cy));
});

test('when all are away, their graces end in order and the party with the last', () => {
  graceful
    .given(partyOf(ada, bo), disconnect(ada), disconnect(bo, { now: 1 }))
    .when(at(60_000))
    .thenEmits(
      left(ada, 'disconnect'),
      leaderChanged(ada, bo),
      left(bo, 'disconnect'),
      disbanded('last-member-left', bo),
    );
});
