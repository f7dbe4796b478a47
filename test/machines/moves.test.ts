// A member's moves: first the machine by itself, and then as the party drives it.
import { describe, expect, test } from 'vitest';
import { moveMachine, nextMove } from '../../machines/move/chart.ts';
import { IDLE, moveSchema } from '../../machines/move/schema.ts';
import {
  ada,
  approve,
  at,
  bo,
  chat,
  cy,
  disconnect,
  failToReach,
  go,
  moveTo,
  on,
  open,
  partyOf,
  playing,
  prefers,
  reconnect,
  reports,
  request,
  under,
  warp,
} from './given.ts';

const HOUR_MS = 3_600_000;

describe('the machine', () => {
  const to = (server) => (type) => ({ type, place: { server } });
  const [duel, elsewhere] = [to('duel'), to('elsewhere')];
  const eventOf = (event) => (typeof event === 'string' ? { type: event } : event);
  const after = (events, now = 0) => events.reduce((move, event) => nextMove(move, eventOf(event), now), IDLE);
  const movedAway = (isByChoice) => ({ type: 'movedElsewhere', isByChoice });
  const WAYS_TO = {
    idle: [],
    offered: [duel('offered')],
    moving: [duel('called')],
    movingAlone: [duel('sentAlone')],
    failed: [duel('called'), duel('moveFailed')],
    leftBehind: [duel('called'), duel('moveFailed'), 'reported'],
    afterMatch: ['calledInMatch'],
    nextLobby: ['leaderLeftGame'],
  };

  test('the chart, the stored form and these tests know the same states', () => {
    expect(Object.keys(moveMachine.states)).toEqual(moveSchema.shape.state.options);
    expect(Object.values(WAYS_TO).map((events) => after(events).state)).toEqual(moveSchema.shape.state.options);
  });

  test('every wait has a deadline', () =>
    expect(Object.values(WAYS_TO).map((events) => after(events, 1000).until - 1000)).toEqual([
      ...[Number.NaN, 60_000, 45_000, 45_000, 5000],
      ...[2 * HOUR_MS, 2 * HOUR_MS, 2 * HOUR_MS],
    ]));

  test.each([
    ['offered', 'timedOut', 'idle'],
    ['offered', 'leaderLeftGame', 'nextLobby'],
    ['moving', duel('arrived'), 'idle'],
    ['moving', elsewhere('arrived'), 'moving'],
    ['moving', elsewhere('moveFailed'), 'moving'],
    ['moving', movedAway(false), 'idle'],
    ['moving', 'notCalled', 'idle'],
    ['moving', 'reported', 'idle'],
    ['idle', duel('moveFailed'), 'leftBehind'],
    ['moving', duel('offered'), 'moving'],
    ['movingAlone', duel('arrived'), 'idle'],
    ['movingAlone', duel('moveFailed'), 'idle'],
    ['movingAlone', elsewhere('moveFailed'), 'movingAlone'],
    ['movingAlone', 'timedOut', 'idle'],
    ['failed', 'reported', 'leftBehind'],
    ['failed', duel('arrived'), 'idle'],
    ['failed', movedAway(false), 'failed'],
    ['leftBehind', movedAway(true), 'idle'],
    ['leftBehind', movedAway(false), 'leftBehind'],
    ['leftBehind', 'timedOut', 'idle'],
    ['afterMatch', 'matchEnded', 'nextLobby'],
    ['afterMatch', 'cameToLobby', 'idle'],
    ['afterMatch', movedAway(true), 'nextLobby'],
    ['afterMatch', 'notCalled', 'afterMatch'],
    ['afterMatch', 'timedOut', 'nextLobby'],
    ['nextLobby', 'cameToLobby', 'idle'],
    ['nextLobby', movedAway(true), 'nextLobby'],
    ['nextLobby', 'timedOut', 'idle'],
  ])('given %s, when %j, then %s', (state, event, next) => expect(after([...WAYS_TO[state], event]).state).toBe(next));

  test.each(Object.keys(WAYS_TO))('given %s, a call starts a move, and a disconnect leaves nothing', (state) => {
    expect(after([...WAYS_TO[state], elsewhere('called')])).toMatchObject({ state: 'moving', until: 45_000 });
    expect(after([...WAYS_TO[state], 'disconnected'])).toEqual(IDLE);
  });

  test.each(['afterMatch', 'nextLobby'])('a member who fails to follow by themselves is back in %s', (state) => {
    for (const end of [duel('moveFailed'), 'timedOut'])
      expect(after([...WAYS_TO[state], duel('sentAlone'), end]).state).toBe(state);
  });

  test('only the latest eight moves wait for their results', () => {
    const { pendingMoves } = after([...'abcdefghij'].map((server) => to(server)('called')));
    expect(pendingMoves.map(({ server }) => server).join('')).toBe('cdefghij');
  });
});

const { given } = under({ maxSize: 8, followMode: 'safe', reconnectGraceMs: 120_000 });
const together = (server, ...players) => partyOf(...players.map((player) => on(player, server)));
const offered = (server, { id }) => ['follow.offered', { server, leaderName: 'Ada', playerIds: [id] }];
const summoned = (server, { id }) => ['follow.summoned', { server, playerIds: [id] }];

describe('without word from the proxy', () => {
  const past = [...together('lobby-1', ada, bo, cy), moveTo(ada, 'duel'), moveTo(cy, 'duel')];

  test('the leader hears after 45 s who has not arrived, and only once', () => {
    given(past).when(at(44_999)).thenEmits().withMoves({ bo: 'moving' });
    given(past)
      .when(at(45_000))
      .thenEmits(['follow.reported', { server: 'duel', playerNames: ['Bo'] }])
      .withMoves({});
    given(past, at(45_000))
      .when(at(3 * HOUR_MS))
      .thenEmits()
      .withMoves({});
  });

  test('a report that is long overdue is not made', () => given(past).when(at(90_000)).thenEmits().withMoves({}));

  test('the next move does not take the member out of the game that they are still in', () =>
    given(together('game-1', ada, bo), moveTo(ada, 'game-2'), at(45_000))
      .when(moveTo(ada, 'game-3'))
      .withMoves({ bo: 'offered' }));

  test('a member who disconnects is not waited for', () =>
    given(past, disconnect(bo)).when(at(45_000)).thenEmits().withMoves({}));

  test('nobody is told about a member who went by themselves', () =>
    given(partyOf(on(ada, 'duel'), on(bo, 'lobby-1')), go(bo))
      .when(at(45_000))
      .thenEmits()
      .withMoves({}));
});

test('a member who waits for a match that never ends is not moved hours later', () => {
  const past = [
    ...partyOf(on(ada, 'lobby-1'), on(bo, 'game-1')),
    reports('game-1', playing('a', 2, [bo])),
    moveTo(ada, 'lobby-2'),
  ];
  given(past).when(moveTo(bo, 'lobby-1')).thenEmits(summoned('lobby-2', bo));
  given(past)
    .when(at(2 * HOUR_MS))
    .withMoves({ bo: 'nextLobby' });
  given(past, at(4 * HOUR_MS))
    .when(moveTo(bo, 'lobby-1'))
    .thenEmits()
    .withMoves({});
});

describe('a place is a server and an arena', () => {
  const apart = (seats) => [
    ...together('game-1', ada, bo),
    reports('game-1', open('a', seats, [ada]), open('b', 4, [bo])),
  ];

  test("a member in another arena of the leader's server gets a seat, and no connect", () =>
    given(apart(2))
      .when(go(bo))
      .thenEmits(['follow.seated', { leaderName: 'Ada', playerIds: ['bo'] }])
      .holding({ bo: 'a' })
      .withMoves({}));

  test('with that seat, or without room for one, the member has nowhere to go', () => {
    given(apart(2), go(bo)).when(go(bo)).thenRefuses('already-there');
    given(apart(1)).when(go(bo)).thenRefuses('no-room', { reason: 'no-seat-with-leader' });
  });

  test('a member in another arena never keeps the others from following', () =>
    given(
      partyOf(on(ada, 'game-1'), on(bo, 'game-1'), on(cy, 'lobby-1')),
      reports('game-1', open('a', 2, [ada]), open('b', 4, [bo])),
    )
      .when(warp(ada, { server: 'game-1', isTyped: true }))
      .holding({ cy: 'a' })
      .withMoves({ cy: 'moving' }));

  test('a member who is turned away gives the seat back', () => {
    const past = [...partyOf(on(ada, 'game-1'), on(bo, 'lobby-1')), reports('game-1', open('a', 2, [ada]))];
    given(past).when(go(bo)).thenEmits(summoned('game-1', bo)).holding({ bo: 'a' });
    given(past, go(bo)).when(failToReach(bo, 'game-1')).holding({}).withMoves({});
  });
});

test("a member who comes to a lobby is only offered the leader's full, running match", () => {
  const past = [
    ...together('game-1', ada, bo),
    moveTo(ada, 'lobby-1'),
    reports('game-2', playing('a', 1, [ada])),
    prefers(bo, 'on'),
    moveTo(ada, 'game-2'),
    at(30_000),
  ];
  for (const isByChoice of [true, false])
    given(past)
      .when(moveTo(bo, 'lobby-1', { isByChoice }))
      .thenEmits(['follow.offered', { ...offered('game-2', bo)[1], lacks: 'seat' }]);
});

test('a player who gets in while logging in reads no chat and is not moved, until they reach a server', () => {
  const past = [...together('lobby-1', ada), request(bo), approve({ ...bo, connectionId: 'new' })];
  expect(given(past).when(chat(ada, { message: 'hi' })).decision.events[0].except).toEqual(['bo']);
  given(past).when(moveTo(ada, 'game-1')).withMoves({});
  expect(
    given(past, reconnect(bo, { server: 'lobby-1' })).when(chat(ada, { message: 'hi' })).decision.events[0].except,
  ).toEqual([]);
});
