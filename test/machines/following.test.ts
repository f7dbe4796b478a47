import { describe, test } from 'vitest';
import {
  accept,
  ada,
  at,
  bo,
  cy,
  di,
  disconnect,
  failToReach,
  go,
  invite,
  joined,
  ledBy,
  moveTo,
  on,
  partyOf,
  partyOn,
  promote,
  under,
  warp,
} from './given.ts';

const { given } = under({ maxSize: 8 });
const warped = (server, from) => ['party.warp', { server, from }];
const summoned = (server, ...players) => ['follow.summoned', { server, playerIds: players.map(({ id }) => id) }];
const failed = (server, { id }) => ['follow.failed', { server, playerId: id, reason: 'refused' }];
const leftBehind = (server, ...players) => [
  'follow.reported',
  { server, playerNames: players.map(({ name }) => name) },
];

test('those who were with the leader follow, and those in a lobby, and a member in another game plays on', () =>
  given(partyOf(on(ada, 'game-1'), on(bo, 'game-1'), on(cy, 'lobby-2'), on(di, 'game-2')))
    .when(moveTo(ada, 'game-3'))
    .thenEmits(warped('game-3', 'game-1'), summoned('game-3', bo, cy)));

test('in the mode always, everybody follows who is not there yet', () =>
  under({ followMode: 'always' })
    .given(partyOf(on(ada, 'game-1'), on(bo, 'game-2'), on(cy, 'game-3')))
    .when(moveTo(ada, 'game-3'))
    .thenEmits(warped('game-3', 'game-1'), summoned('game-3', bo)));

test.each([
  ["a member's move", on(ada, 'lobby-1'), moveTo(bo, 'game-1')],
  ["the leader's first server", ada, moveTo(ada, 'game-1')],
  ["the leader's fallback after a kick", on(ada, 'game-2'), moveTo(ada, 'game-1', { isByChoice: false })],
])('%s calls nobody', (_, leader, move) =>
  given(partyOf(leader, on(bo, 'lobby-1')))
    .when(move)
    .thenEmits(),
);

test('an arrival that the party asked for calls nobody, even if that member leads by now', () =>
  given(partyOn('lobby-1', ada, bo), moveTo(ada, 'game-1'), promote(bo))
    .when(moveTo(bo, 'game-1'))
    .thenEmits());

test('after 45 s, an arrival is their own choice again', () =>
  given(partyOn('lobby-1', ada, bo), moveTo(ada, 'game-1'), promote(bo))
    .when(moveTo(bo, 'game-1', { now: 45_000 }))
    .thenEmits(warped('game-1', 'lobby-1')));

test('a member who is still on their way is taken along on the next move', () =>
  given(partyOn('game-1', ada, bo), moveTo(ada, 'game-2'))
    .when(moveTo(ada, 'game-3'))
    .thenEmits(warped('game-3', 'game-2'), summoned('game-3', bo)));

test('a warp can take the leader along too', () =>
  given(partyOn('lobby-1', ada, bo))
    .when(warp(ada, { server: 'game-1', from: 'lobby-1' }))
    .thenEmits(warped('game-1', 'lobby-1'), summoned('game-1', ada, bo)));

test('the leader hears who stayed behind with the last result', () =>
  given(partyOn('lobby-1', ada, bo, cy, di), moveTo(ada, 'duel'), failToReach(bo, 'duel'), moveTo(cy, 'duel'))
    .when(failToReach(di, 'duel'))
    .thenEmits(failed('duel', di), leftBehind('duel', bo, di)));

test('or else five seconds after the first failure, and only once', () => {
  const past = [...partyOn('lobby-1', ada, bo, cy), moveTo(ada, 'duel'), failToReach(bo, 'duel')];
  given(past).when(at(4999)).thenEmits();
  given(past)
    .when(at(5000))
    .thenEmits(leftBehind('duel', bo, cy));
  given(past, at(5000)).when(failToReach(cy, 'duel')).thenEmits(failed('duel', cy));
});

test('a failure that nobody asked for is no news', () =>
  given(partyOn('lobby-1', ada, bo))
    .when(failToReach(bo, 'duel'))
    .thenEmits());

describe('the safe mode', () => {
  const { given } = under({ maxSize: 8, followMode: 'safe', reconnectGraceMs: 60_000 });
  const offered = (server, ...players) => [
    'follow.offered',
    { server, leaderName: 'Ada', playerIds: players.map(({ id }) => id) },
  ];
  const told = (server, names) => ['follow.decided', { playerId: ada.id, server, names }];
  const eliminated = [...partyOn('game-1', ada, bo), moveTo(ada, 'lobby-1')];

  test('into a game, those with the leader and those in a lobby follow, and one in another game is offered it', () =>
    given(partyOf(on(ada, 'game-1'), on(bo, 'game-1'), on(cy, 'lobby-2'), on(di, 'game-2')))
      .when(moveTo(ada, 'game-3'))
      .thenEmits(
        warped('game-3', 'game-1'),
        summoned('game-3', bo, cy),
        offered('game-3', di),
        told('game-3', { playing: ['Di'] }),
      ));

  test("an eliminated leader ends nobody's match", () =>
    given(partyOf(on(ada, 'game-1'), on(bo, 'game-1'), on(cy, 'lobby-2')))
      .when(moveTo(ada, 'lobby-1'))
      .thenEmits(warped('lobby-1', 'game-1'), summoned('lobby-1', cy))
      .when(at(3000))
      .thenEmits(offered('lobby-1', bo), told('lobby-1', { playing: ['Bo'] })));

  test("when the round ends, they are taken on to the leader's lobby, once", () => {
    given(eliminated).when(moveTo(bo, 'lobby-2')).thenEmits(summoned('lobby-1', bo));
    given(eliminated, moveTo(bo, 'lobby-2'), moveTo(bo, 'lobby-1')).when(moveTo(bo, 'lobby-2')).thenEmits();
  });

  test('if the leader is in the next game by then, it is only offered', () =>
    given(eliminated, moveTo(ada, 'game-2')).when(moveTo(bo, 'lobby-2')).thenEmits(offered('game-2', bo)));

  test('a warp of all calls members out of other games', () =>
    given(partyOf(on(ada, 'game-1'), on(bo, 'game-2')))
      .when(warp(ada, { server: 'game-1', all: true }))
      .thenEmits(warped('game-1'), summoned('game-1', bo)));

  test('a member whom a server turned away counts as with the leader at the next move', () =>
    given(partyOn('game-1', ada, bo), moveTo(ada, 'duel'), failToReach(bo, 'duel'))
      .when(moveTo(ada, 'game-2'))
      .thenEmits(warped('game-2', 'duel'), summoned('game-2', bo)));

  test('`ask` turns a call into an offer, `off` into nothing, and the leader is told', () =>
    given(partyOn('lobby-1', ada, bo, cy))
      .when(moveTo(ada, 'game-1', { preferences: { bo: 'ask', cy: 'off' } }))
      .thenEmits(
        warped('game-1', 'lobby-1'),
        offered('game-1', bo),
        told('game-1', { asked: ['Bo'], declining: ['Cy'] }),
      ));

  test('one whose own try to follow failed plays on, and is still taken on after the round', () => {
    const past = [...eliminated, go(bo), failToReach(bo, 'lobby-1')];
    given(past)
      .when(moveTo(ada, 'lobby-2'))
      .thenEmits(warped('lobby-2', 'lobby-1'), offered('lobby-2', bo), told('lobby-2', { playing: ['Bo'] }));
    given(past).when(moveTo(bo, 'lobby-2')).thenEmits(summoned('lobby-1', bo));
  });

  test('a leader who hops about brings three offers a minute', () => {
    const past = [...eliminated, at(3000), moveTo(ada, 'lobby-2'), moveTo(ada, 'lobby-1')];
    const [moved, stays] = [warped('lobby-2', 'lobby-1'), told('lobby-2', { playing: ['Bo'] })];
    given(past).when(moveTo(ada, 'lobby-2')).thenEmits(moved, stays);
    given(past)
      .when(moveTo(ada, 'lobby-2', { now: 63_000 }))
      .thenEmits(moved, offered('lobby-2', bo), stays);
  });

  test('whoever joins from another server is offered to follow', () =>
    given(ledBy(on(ada, 'game-1')), invite(bo))
      .when(accept(on(bo, 'lobby-1')))
      .thenEmits(joined(bo), offered('game-1', bo)));

  test('the party follows a stand-in', () =>
    given(partyOn('lobby-1', ada, bo, cy), disconnect(ada))
      .when(moveTo(bo, 'game-1'))
      .thenEmits(warped('game-1', 'lobby-1'), summoned('game-1', cy)));

  test('`go` takes a member to the leader', () => {
    given(eliminated).when(go(bo)).thenEmits(summoned('lobby-1', bo));
    given(partyOn('lobby-1', ada, bo))
      .when(go(bo))
      .thenRefuses('already-there');
  });

  test('`go` is neither for the leader nor for a stand-in', () => {
    given(eliminated).when(go(ada)).thenRefuses('cannot-target-self');
    given(partyOn('lobby-1', ada, bo, cy), disconnect(ada))
      .when(go(bo))
      .thenRefuses('cannot-target-self');
  });
});

describe.each(['safe', 'lobby', 'always'])('in the mode %s', (followMode) => {
  const { given } = under({ followMode });

  test('nobody is called to a staff server, offered it, or let go there', () => {
    const restricted = (server) => ['follow.restricted', { playerId: ada.id, server }];
    const past = partyOn('lobby-1', ada, bo);
    given(past).when(moveTo(ada, 'staff-1')).thenEmits(restricted('staff-1'));
    for (const server of ['staff-1', 'auth'])
      given(past)
        .when(warp(ada, { server, all: true }))
        .thenEmits(restricted(server));
    given(past, moveTo(ada, 'staff-1')).when(go(bo)).thenRefuses('cannot-follow');
    given(past, moveTo(ada, 'staff-1'), invite(cy))
      .when(accept(on(cy, 'lobby-1')))
      .thenEmits(joined(cy));
  });

  test('a member on a login server is not moved', () => {
    const past = partyOf(on(ada, 'lobby-1'), on(bo, 'auth'));
    given(past)
      .when(warp(ada, { server: 'game-1', all: true }))
      .thenEmits(warped('game-1'), summoned('game-1', ada));
    given(past).when(go(bo)).thenRefuses('cannot-follow');
  });

  test('a leader who comes off a login server calls nobody', () =>
    given(partyOf(on(ada, 'auth'), on(bo, 'lobby-2')))
      .when(moveTo(ada, 'lobby-1'))
      .thenEmits(['stand-in.ended', { leaderName: 'Ada' }]));
});
