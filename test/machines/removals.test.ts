import { test } from 'vitest';
import {
  about,
  accept,
  ada,
  at,
  bo,
  cy,
  di,
  disconnect,
  dropOut,
  invite,
  join,
  kick,
  kickAway,
  leave,
  ledBy,
  makePublic,
  mod,
  on,
  partyOf,
  promote,
  under,
} from './given.ts';

const { given } = under({ reconnectGraceMs: undefined });

const revoked = (target, inviter) => [
  'party.invite-revoked',
  { inviterId: inviter.id, inviterName: inviter.name, targetId: target.id, targetName: target.name },
];
const kicked = (player) => ['party.kicked', about(player)];

test("a kicked member's invites go with them", () => {
  given(...partyOf(ada, bo), mod(bo), invite(cy, { by: bo }), invite(di))
    .when(kick(bo))
    .thenEmits(kicked(bo), revoked(cy, bo));
});

test('invites go after all the kicks of those who are away', () => {
  given(...partyOf(ada, bo), mod(bo), invite(di, { by: bo }), invite(cy), accept(cy), dropOut(bo), dropOut(cy))
    .when(kickAway(ada))
    .thenEmits(kicked(bo), kicked(cy), revoked(di, bo));
});

test("a ban that a kicked member's invite had lifted comes back", () => {
  given(...partyOf(ada, bo, cy), makePublic(ada), mod(bo), kick(cy), invite(cy, { by: bo }), kick(bo))
    .when(join(cy))
    .thenRefuses('party-banned');
});

test('a member who is away misses their kick, and one who is there does not', () => {
  const party = [...partyOf(ada, bo, cy), dropOut(bo)];
  given(...party)
    .when(kick(bo))
    .thenMisses({ bo: { loss: 'kicked', byId: ada.id } });
  given(...party)
    .when(kick(cy))
    .thenMisses({});
  given(...party)
    .when(leave(cy))
    .thenMisses({});
});

test('a leader who is away misses the loss of their place, or of the lead alone', () => {
  const party = [...partyOf(ada, bo), dropOut(ada)];
  given(...party)
    .when(at(120_000))
    .thenMisses({ ada: { loss: 'place-and-lead' } });
  given(...party)
    .when(promote(bo))
    .thenMisses({ ada: { loss: 'lead' } });
});

test('a party that never had a second member is no loss', () => {
  given(ledBy(ada), dropOut(ada)).when(at(120_000)).thenMisses({});
});

test('without a grace, only a player whose proxy can tell them misses anything', () => {
  given(...partyOf(ada, on(bo, 'lobby')))
    .when(disconnect(bo))
    .thenMisses({ bo: { loss: 'place' } });
  given(...partyOf(ada, on(bo, undefined)))
    .when(disconnect(bo))
    .thenMisses({});
});
