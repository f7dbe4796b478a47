import { test } from 'vitest';
import { ada, at, bo, cy, di, failToReach, moveTo, on, partyOf, promote, under, warp } from './given.ts';

const { given } = under({ maxSize: 8 });
const warped = (server, from) => ['party.warp', { server, from }];
const summoned = (server, ...players) => ['follow.summoned', { server, playerIds: players.map(({ id }) => id) }];
const failed = (server, { id }) => ['follow.failed', { server, playerId: id, reason: 'refused' }];
const leftBehind = (server, ...players) => [
  'follow.reported',
  { server, playerNames: players.map(({ name }) => name) },
];
const together = (server, ...players) => partyOf(...players.map((player) => on(player, server)));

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
  given(together('lobby-1', ada, bo), moveTo(ada, 'game-1'), promote(bo))
    .when(moveTo(bo, 'game-1'))
    .thenEmits());

test('after 45 s, an arrival is their own choice again', () =>
  given(together('lobby-1', ada, bo), moveTo(ada, 'game-1'), promote(bo))
    .when(moveTo(bo, 'game-1', { now: 45_000 }))
    .thenEmits(warped('game-1', 'lobby-1')));

test('a member who is still on their way is taken along on the next move', () =>
  given(together('game-1', ada, bo), moveTo(ada, 'game-2'))
    .when(moveTo(ada, 'game-3'))
    .thenEmits(warped('game-3', 'game-2'), summoned('game-3', bo)));

test('a warp can take the leader along too', () =>
  given(together('lobby-1', ada, bo))
    .when(warp(ada, { server: 'game-1', from: 'lobby-1' }))
    .thenEmits(warped('game-1', 'lobby-1'), summoned('game-1', ada, bo)));

test('the leader hears who stayed behind with the last result', () =>
  given(together('lobby-1', ada, bo, cy, di), moveTo(ada, 'duel'), failToReach(bo, 'duel'), moveTo(cy, 'duel'))
    .when(failToReach(di, 'duel'))
    .thenEmits(failed('duel', di), leftBehind('duel', bo, di)));

test('or else five seconds after the first failure, and only once', () => {
  const past = [...together('lobby-1', ada, bo, cy), moveTo(ada, 'duel'), failToReach(bo, 'duel')];
  given(past).when(at(4999)).thenEmits();
  given(past)
    .when(at(5000))
    .thenEmits(leftBehind('duel', bo, cy));
  given(past, at(5000)).when(failToReach(cy, 'duel')).thenEmits(failed('duel', cy));
});

test('a failure that nobody asked for is no news', () =>
  given(together('lobby-1', ada, bo))
    .when(failToReach(bo, 'duel'))
    .thenEmits());
