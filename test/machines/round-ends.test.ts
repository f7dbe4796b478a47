// A leader who leaves a game for a lobby, alone or as the first of all.
import { describe, test } from 'vitest';
import {
  ada,
  at,
  bo,
  cy,
  dropOut,
  later,
  moveTo,
  open,
  partyOn,
  play,
  playing,
  prefers,
  reports,
  withSettings,
} from './given.ts';

const { given } = withSettings();
const offer = ['Ada is on lobby-1. [Follow] Or type /party go'];
const call = ['→ lobby-1', 'Following your party to lobby-1…'];
const inAMatch = [...partyOn('bw-1', ada, bo, cy), reports('bw-1', playing('a', 8, [ada, bo, cy]))];
const matchEnds = reports('bw-1', open('a', 8));

function* ordersOf(steps) {
  if (steps.length === 0) yield [];
  for (const first of steps)
    for (const rest of ordersOf(steps.filter((each) => each !== first))) yield [first, ...rest];
}

test.each([
  ['sends all to the lobby', [], {}],
  ['kicks all to the lobby', [], { isByChoice: false }],
  ['has members who do not follow unasked', [prefers(bo, 'ask'), prefers(cy, 'off')], {}],
])('the end of a round in a game that %s prints nothing, in whichever order it is reported', (_, past, how) => {
  for (const order of ordersOf([matchEnds, ...[ada, bo, cy].map((player) => moveTo(player, 'lobby-1', how))]))
    [...order, at(3000), at(60_000)].reduce((story, step) => story.when(step).thenReads({}), given(inAMatch, past));
});

test('nor does it under a stand-in', () =>
  [moveTo(bo, 'lobby-1'), matchEnds, moveTo(cy, 'lobby-1'), at(3000)].reduce(
    (story, step) => story.when(step).thenReads({}),
    given(inAMatch, dropOut(ada)),
  ));

describe('members who are still in the game a moment later', () => {
  test('are named and offered to follow, if their match goes on', () =>
    given(inAMatch, moveTo(ada, 'lobby-1'), moveTo(cy, 'lobby-1'))
      .when(at(3000))
      .thenReads({ Ada: ['Following after their match: Bo. /party warp all calls them out of it.'], Bo: offer }));

  test('are called, if it has ended meanwhile', () =>
    given(inAMatch, moveTo(ada, 'lobby-1'), later(1000, matchEnds)).when(at(3000)).thenReads({ Bo: call, Cy: call }));

  test('are taken along if the leader plays again at once', () =>
    given(inAMatch, moveTo(ada, 'lobby-1'), matchEnds).when(play(ada)).holding({ ada: 'a', bo: 'a', cy: 'a' }));
});

describe('a leader who plays as soon as they are in the lobby', () => {
  const first = [...inAMatch, matchEnds, moveTo(ada, 'lobby-1'), moveTo(cy, 'lobby-1')];

  test('takes along a member whom the game is still sending there, who keeps the seat on the way', () =>
    given(first, play(ada))
      .when(moveTo(bo, 'lobby-1'))
      .thenReads({ Bo: ['→ bw-1', 'Following your party to bw-1…'] })
      .holding({ ada: 'a', bo: 'a', cy: 'a' }));

  test('only asks a member on a server that reports no arenas, who may be in the middle of something', () =>
    given(partyOn('survival', ada, bo), matchEnds, moveTo(ada, 'lobby-1'))
      .when(play(ada))
      .holding({ ada: 'a' }));
});

test.each([
  ['has listed them', [reports('bw-1', open('a', 8, [ada, bo]))]],
  ['has not listed them yet', []],
])('a leader who leaves a waiting room takes the party along, when the game %s', (_, report) =>
  given(
    partyOn('lobby-1', ada, bo),
    reports('bw-1', open('a', 8)),
    play(ada),
    moveTo(ada, 'bw-1'),
    moveTo(bo, 'bw-1'),
    report,
  )
    .when(moveTo(ada, 'lobby-1'))
    .thenReads({ Bo: call }),
);
