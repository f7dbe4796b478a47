import { test } from 'vitest';
import {
  accept,
  ada,
  approve,
  at,
  bo,
  cy,
  di,
  ed,
  given,
  invite,
  join,
  joined,
  kick,
  leaderChanged,
  leave,
  ledBy,
  left,
  makePrivate,
  makePublic,
  partyOf,
  promote,
  reject,
  request,
  taken,
} from './given.ts';

const requester = ({ id, name }) => ({ requesterId: id, requesterName: name });
const requested = (player, expiresAt) => [
  'party.join-requested',
  { ...requester(player), expiresAt: new Date(expiresAt) },
];
const answered = (player, outcome) => ['party.join-request-answered', { ...requester(player), outcome }];
const together = (access) => ({ active: { access, company: 'together' } });

test('opening and closing make a version each, and repeating either changes nothing', () => {
  const [closed, open] = [given(partyOf(ada, bo)), given(partyOf(ada, bo), makePublic(ada))];
  closed
    .when(makePublic(ada))
    .thenEmits(['party.visibility-changed', { public: true }])
    .atVersions(3)
    .leaving(ada, [ada, bo], together('public'));
  open
    .when(makePrivate(ada))
    .thenEmits(['party.visibility-changed', { public: false }])
    .atVersions(4)
    .leaving(ada, [ada, bo], together('open'));
  closed.when(makePrivate(ada)).thenEmits();
  open.when(makePublic(ada)).thenEmits();
});

test('a change of leader closes a public party without an event of its own', () => {
  const open = given(partyOf(ada, bo, cy), makePublic(ada));
  const handedOver = leaderChanged(ada, bo, { wasPublic: true });
  open.when(promote(bo)).thenEmits(handedOver).atVersions(5).leaving(bo, [ada, bo, cy], together('open'));
  open.when(leave(ada)).thenEmits(left(ada), handedOver).atVersions(5, 5).leaving(bo, [bo, cy], together('open'));
});

test.each([join, request])('a public party lets players in at once, up to its own limit (%#)', (enter) => {
  const past = [...partyOf(ada, bo, cy), makePublic(ada)];
  given(past).when(enter(di)).thenEmits(joined(di));
  given(past, enter(di)).when(enter(ed)).thenRefuses('party-full');
});

test('a party closed while above the private limit keeps its members and admits nobody', () => {
  const crowded = given(partyOf(ada, bo, cy), makePublic(ada), invite(ed), join(di), makePrivate(ada));
  crowded.when(at(1)).thenEmits().leaving(ada, [ada, bo, cy, di]);
  crowded.when(accept(ed)).thenRefuses('party-full');
  crowded.when(request(ed)).thenRefuses('party-full');
});

test.each([join, request])('there must be a party to enter, and the player must be free (%#)', (enter) => {
  given()
    .when(enter(taken(bo), { by: bo }))
    .thenRefuses('already-in-party');
  given()
    .when(enter(bo, { by: bo }))
    .thenRefuses('cannot-target-self');
  given().when(enter(bo)).thenRefuses('target-not-in-party');
  given(ledBy(ada))
    .when(enter(taken(bo)))
    .thenRefuses('already-in-party');
});

test('a private party says that it is private before it says that a player is banned', () => {
  const banned = given(partyOf(ada, bo), kick(bo));
  banned.when(join(bo)).thenRefuses('party-not-public');
  banned.when(request(bo)).thenRefuses('party-banned');
});

test('a private party takes one request from a player at a time', () => {
  given(ledBy(ada)).when(request(bo)).thenEmits(requested(bo, 60_000)).atVersions(1);
  given(ledBy(ada), request(bo)).when(request(bo)).thenRefuses('join-request-pending');
});

test('an approved request seats the player and leaves no cooldown', () => {
  given(ledBy(ada), request(bo)).when(approve(bo)).thenEmits(joined(bo), answered(bo, 'accepted')).atVersions(2, 2);
  given(ledBy(ada), request(bo), approve(bo), leave(bo)).when(request(bo)).thenEmits(requested(bo, 60_000));
});

test('an approval needs an online, free requester and a seat, and a full party leaves the request standing', () => {
  const past = [...partyOf(ada, bo), request(di), invite(cy), accept(cy)];
  given(past).when(approve(undefined)).thenRefuses('player-not-online');
  given(past)
    .when(approve(taken(ed)))
    .thenRefuses('join-request-not-found');
  given(past)
    .when(approve(taken(di)))
    .thenRefuses('already-in-party');
  given(past).when(approve(di)).thenRefuses('party-full');
  given(past, leave(bo)).when(approve(di)).thenEmits(joined(di), answered(di, 'accepted'));
});

test('a cooldown runs from the rejection', () => {
  given(ledBy(ada), request(bo)).when(reject(bo)).thenEmits(answered(bo, 'denied')).atVersions(1);
  const rejected = given(ledBy(ada), request(bo), reject(bo, { now: 10_000 }));
  rejected.when(request(bo, { now: 39_999 })).thenRefuses('join-request-cooldown', { retryAfterMs: 1 });
  rejected.when(request(bo, { now: 40_000 })).thenEmits(requested(bo, 100_000));
});

test('a cooldown runs from the deadline of an unanswered request, however late that is noticed', () => {
  const asked = given(ledBy(ada), request(bo));
  asked.when(approve(bo, { now: 60_000 })).thenRefuses('join-request-not-found');
  asked.when(request(bo, { now: 80_000 })).thenRefuses('join-request-cooldown', { retryAfterMs: 10_000 });
  asked
    .when(request(bo, { now: 90_000 }))
    .thenEmits(
      ['request.ended', { requesterId: bo.id, requesterName: 'Bo', leaderName: 'Ada', reason: 'expired' }],
      requested(bo, 150_000),
    );
});

test('neither a cooldown nor an open request keeps a player out of a party that has become public', () => {
  given(ledBy(ada), request(bo), reject(bo), makePublic(ada)).when(request(bo)).thenEmits(joined(bo));
  given(ledBy(ada), request(bo), makePublic(ada)).when(request(bo)).thenEmits(joined(bo));
});

test('a request ends when its player gets in another way', () => {
  given(ledBy(ada), request(bo), invite(bo), accept(bo), kick(bo))
    .when(approve(bo))
    .thenRefuses('join-request-not-found');
});
