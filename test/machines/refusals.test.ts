// One problem code can have several meanings. The refusal says which, and whom it is about.
import { expect, test } from 'vitest';
import {
  accept,
  ada,
  allInvite,
  approve,
  bo,
  cy,
  di,
  disconnect,
  go,
  hide,
  invite,
  kick,
  makePublic,
  mod,
  on,
  open,
  partyOf,
  play,
  promote,
  reports,
  request,
  revoke,
  taken,
  under,
  warp,
} from './given.ts';

const { given } = under({ maxSize: 4, reconnectGraceMs: 120_000 });
const trio = partyOf(on(ada, 'lobby-1'), on(bo, 'lobby-1'), on(cy, 'lobby-1'));
const ed = { id: 'ed', name: 'Ed' };

test.each([
  ['not-leader', 'not-leader', cy, [], promote(cy, { by: bo })],
  ['not-leader', 'needs-moderator', cy, [], kick(cy, { by: bo })],
  ['not-leader', 'target-is-no-lower', ada, [mod(bo)], kick(ada, { by: bo })],
  ['not-leader', 'needs-stand-in', bo, [disconnect(ada)], warp(cy, { server: 'game-1' })],
  ['not-leader', 'needs-permission', undefined, [], makePublic(ada, { isTyped: true })],
  ['not-leader', 'invite-is-not-own', undefined, [allInvite(ada), invite(di)], revoke(di, { by: bo })],
  ['already-in-party', 'already-together', bo, [], invite(bo)],
  ['already-in-party', 'guest-is-in-a-party', di, [request(di)], approve(taken(di))],
  ['already-in-party', 'must-leave-first', undefined, [invite(di)], accept(taken(di), { targetId: undefined })],
  ['party-banned', 'guest-is-banned', cy, [allInvite(ada), kick(cy)], invite(cy, { by: bo })],
  ['party-full', 'no-room-for-guest', ed, [invite(di), accept(di)], invite(ed)],
  ['cannot-target-self', 'actor-leads', undefined, [], go(ada)],
  ['already-there', 'already-there', ada, [], go(bo)],
  [
    'cannot-follow',
    'actor-is-on-the-way',
    undefined,
    [reports('game-1', open('a', 3)), play(ada)],
    warp(ada, { server: 'lobby-1', isTyped: true }),
  ],
  ['player-not-online', 'actor-is-hidden', undefined, [hide(ada)], play(ada)],
])('%s can mean %s', (code, reason, subject, past, command) =>
  given(trio, past).when(command).thenRefuses(code, { reason, subject }),
);

test('a refusal asks for nothing, and leaves the seats that were held before', () => {
  const past = [...trio, reports('game-1', open('a', 3), open('b', 2, [], 'duel')), play(ada)];
  const refused = given(past).when(play(ada, 'duel'));
  refused.thenRefuses('party-too-large');
  refused.holding({ ada: 'a', bo: 'a', cy: 'a' });
  expect(refused.decision.effects).toEqual([]);
});
