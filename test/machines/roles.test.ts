import { describe, expect, test } from 'vitest';
import {
  about,
  accept,
  ada,
  allInvite,
  approve,
  at,
  bo,
  chat,
  cy,
  demote,
  di,
  disband,
  disconnect,
  ed,
  invite,
  invited,
  joined,
  kick,
  kickAway,
  leaderChanged,
  leave,
  ledBy,
  left,
  makePublic,
  mod,
  moveTo,
  mute,
  partyOf,
  promote,
  reconnect,
  reject,
  request,
  revoke,
  under,
  warp,
} from './given.ts';

const { given } = under({ maxSize: 8, publicMaxSize: 8, reconnectGraceMs: 30_000 });
const flo = { id: 'flo', name: 'Flo' };
const roleChanged = (player, role) => ['party.role-changed', { ...about(player), role }];
const kicked = (player) => ['party.kicked', about(player)];
const away = (player) => ['party.member-away', about(player)];
const standsIn = (player) => ['stand-in.began', { ...about(player), leaderName: 'Ada' }];

describe('Ada leads, Bo moderates, Cy and Di are members, Ed is invited and Flo has asked', () => {
  const past = [...partyOf(ada, bo, cy, di), mod(bo), invite(ed), request(flo)];
  const gus = { id: 'gus', name: 'Gus' };
  const whoCan = (command, ...more) =>
    [ada, bo, cy].filter((by) => !given(past, ...more).when(command(by)).decision.refusal).map(({ name }) => name);

  test.each([
    ['invite', (by) => invite(gus, { by }), ['Ada', 'Bo']],
    ["revoke the leader's invite", (by) => revoke(ed, { by }), ['Ada', 'Bo']],
    ['approve', (by) => approve(flo, { by }), ['Ada', 'Bo']],
    ['reject', (by) => reject(flo, { by }), ['Ada', 'Bo']],
    ['kick a member', (by) => kick(di, { by }), ['Ada', 'Bo']],
    ['kick the leader', (by) => kick(ada, { by }), []],
    ['kick those who are away', kickAway, ['Ada', 'Bo']],
    ['mute', mute, ['Ada', 'Bo']],
    ['make a moderator', (by) => mod(di, { by }), ['Ada']],
    ['unmake one', (by) => demote(bo, { by }), ['Ada']],
    ['hand over the lead', (by) => promote(di, { by }), ['Ada']],
    ['make the party public', makePublic, ['Ada']],
    ['switch all-invite', allInvite, ['Ada']],
    ['warp', (by) => warp(by, { server: 'game-1' }), ['Ada']],
    ['disband', disband, ['Ada']],
  ])('who can %s', (_, command, names) => expect(whoCan(command)).toEqual(names));

  test('only the leader kicks a moderator', () => expect(whoCan((by) => kick(di, { by }), mod(di))).toEqual(['Ada']));

  test('with all-invite a member invites, and revokes their own invite only', () => {
    expect(whoCan((by) => invite(gus, { by }), allInvite(ada))).toEqual(['Ada', 'Bo', 'Cy']);
    expect(whoCan((by) => revoke(gus, { by }), allInvite(ada), invite(gus, { by: cy }))).toEqual(['Ada', 'Bo', 'Cy']);
    expect(whoCan((by) => revoke(ed, { by }), allInvite(ada))).toEqual(['Ada', 'Bo']);
  });

  test("a member's invite does not lift a ban", () =>
    given(past, allInvite(ada), kick(di))
      .when(invite(di, { by: cy }))
      .thenRefuses('party-banned'));

  test('in a muted party only the leader and moderators chat, until it is toggled again', () => {
    const says = (by) => chat(by, { message: 'hi' });
    expect(whoCan(says, mute(bo))).toEqual(['Ada', 'Bo']);
    given(past, mute(bo)).when(says(cy)).thenRefuses('party-muted');
    expect(whoCan(says, mute(bo), mute(ada))).toEqual(['Ada', 'Bo', 'Cy']);
  });

  test("renewing another's invite does not make it one's own", () =>
    given(past, allInvite(ada), invite(ed, { by: cy }))
      .when(revoke(ed, { by: cy }))
      .thenRefuses('not-leader'));

  test('revoking the invite that lifted a ban brings the ban back', () =>
    given(past, kick(di), invite(di), invite(di), revoke(di)).when(request(di)).thenRefuses('party-banned'));

  test('a request is shown to a member once, however often their role changes', () =>
    given(past, mod(cy), demote(cy)).when(mod(cy)).thenEmits(roleChanged(cy, 'moderator')));

  test('a revoked invite cannot be accepted', () =>
    given(past, revoke(ed)).when(accept(ed)).thenRefuses('invite-not-found'));

  test('a new moderator and a new leader are shown the open requests', () => {
    const shown = ['requests.shown', { playerId: cy.id, requesterNames: ['Flo'] }];
    given(past).when(mod(cy)).thenEmits(roleChanged(cy, 'moderator'), shown);
    given(past).when(promote(cy)).thenEmits(leaderChanged(ada, cy), shown);
  });

  test('a stand-in may invite, answer requests and warp, and nothing more', () => {
    const standing = [demote(bo), disconnect(ada)];
    const can = (command) => whoCan(command, ...standing).includes('Bo');
    const warps = (by) => warp(by, { server: 'game-1' });
    expect([(by) => invite(gus, { by }), (by) => approve(flo, { by }), warps].map(can)).toEqual([true, true, true]);
    expect([(by) => kick(di, { by }), (by) => promote(di, { by }), mute, disband].filter(can)).toEqual([]);
    expect(whoCan(warps, ...standing, reconnect(ada))).toEqual(['Ada']);
  });
});

test.each([
  ['mute', mute, 'party.mute-changed', 'muted'],
  ['all-invite', allInvite, 'party.all-invite-changed', 'allInvite'],
])('%s toggles without a value, and a value that it has already is no news', (_, command, type, field) => {
  given(ledBy(ada))
    .when(command(ada))
    .thenEmits([type, { [field]: true }])
    .atVersions(2);
  given(ledBy(ada), command(ada))
    .when(command(ada))
    .thenEmits([type, { [field]: false }]);
  given(ledBy(ada), command(ada))
    .when(command(ada, { isOn: true }))
    .thenEmits();
});

test('making a moderator twice, or unmaking a member, is no news', () => {
  given(partyOf(ada, bo), mod(bo)).when(mod(bo)).thenEmits();
  given(partyOf(ada, bo)).when(demote(bo)).thenEmits();
  given(partyOf(ada, bo), mod(bo)).when(demote(bo)).thenEmits(roleChanged(bo, 'member'));
});

test('a moderator is still one after being away', () =>
  given(partyOf(ada, bo, cy), mod(bo), disconnect(bo), reconnect(bo))
    .when(kick(cy, { by: bo }))
    .thenEmits(kicked(cy)));

test.each([
  ['the longest-standing member', [], bo],
  ['a moderator before them', [mod(di), mod(cy)], cy],
  ['a member who plays before a moderator on a login server', [mod(cy), moveTo(cy, 'auth')], bo],
  ['a present member before a moderator who is away', [mod(cy), disconnect(cy)], bo],
])('the lead goes to %s', (_, more, successor) =>
  given(partyOf(ada, bo, cy, di), more)
    .when(leave(ada))
    .thenEmits(left(ada), leaderChanged(ada, successor)),
);

test('the lead cannot be handed to somebody who is away', () =>
  given(partyOf(ada, bo), disconnect(bo)).when(promote(bo)).thenRefuses('member-away'));

test('the successor stands in while the leader is away, and the next one if they go too', () => {
  const past = [...partyOf(ada, bo, cy), mod(cy)];
  given(past).when(disconnect(ada)).thenEmits(away(ada), standsIn(cy)).leaving(ada, [ada, bo, cy]);
  given(past, disconnect(ada)).when(disconnect(cy)).thenEmits(away(cy), standsIn(bo));
  given(past, disconnect(ada))
    .when(reconnect(ada))
    .thenEmits(['party.member-returned', about(ada)], ['stand-in.ended', { leaderName: 'Ada' }]);
  given(past, disconnect(ada)).when(at(30_000)).thenEmits(left(ada, 'disconnect'), leaderChanged(ada, cy));
});

test('those who are away are removed without a ban, by a moderator only if they rank lower', () => {
  const past = [...partyOf(ada, bo, cy, di), mod(bo), mod(cy), disconnect(cy), disconnect(di)];
  given(past).when(kickAway(bo)).thenEmits(kicked(di));
  const { decision } = given(past).when(kickAway(ada)).thenEmits(kicked(cy), kicked(di));
  expect(decision.party.bans).toEqual([]);
});

describe('size by rank', () => {
  const { given } = under({ maxSize: 2, publicMaxSize: 3, rankSizes: [3, 4], reconnectGraceMs: 30_000 });
  const ranked = (player, ...sizes) => ({ ...player, permissions: sizes.map((size) => `quelea.party.size.${size}`) });

  test("the leader's largest permission raises both limits", () => {
    given(partyOf(ranked(ada, 3, 4), bo, cy))
      .when(invite(di))
      .thenEmits(invited(di, 60_000));
    given(partyOf(ranked(ada, 3, 4), bo, cy, di), makePublic(ada))
      .when(invite(ed))
      .thenRefuses('party-full');
    given(partyOf(ranked(ada, 4), bo, cy), makePublic(ada), invite(di))
      .when(accept(di))
      .thenEmits(joined(di));
  });

  test("a member's permission does not, and nor does a size that the operator has not listed", () =>
    given(partyOf(ranked(ada, 100), ranked(bo, 4)))
      .when(invite(cy))
      .thenRefuses('party-full'));

  test('the limit holds while the leader is away', () =>
    given(partyOf(ranked(ada, 4), bo), disconnect(ada))
      .when(invite(cy, { by: bo }))
      .thenEmits(invited(cy, 60_000, bo)));

  test('a party that becomes too large keeps its members, and takes no more', () => {
    const past = partyOf(ranked(ada, 4), bo, cy);
    given(past).when(promote(bo)).leaving(bo, [ada, bo, cy]);
    given(past, promote(bo))
      .when(invite(di, { by: bo }))
      .thenRefuses('party-full');
  });
});
