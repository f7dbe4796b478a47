// Parties that do not get their seats, and the servers that are to blame.
import { describe, expect, test } from 'vitest';
import {
  ada,
  at,
  bo,
  cy,
  di,
  ed,
  failToReach,
  later,
  moveTo,
  on,
  open,
  partyOf,
  partyOn,
  play,
  playing,
  promote,
  reports,
  warp,
  withSettings,
} from './given.ts';

const { given } = withSettings();
const pair = partyOn('lobby-1', ada, bo);
const [fullest, other] = [reports('bw-1', open('a', 8, 5)), reports('bw-2', open('b', 8))];
const refused = (server) => `You could not be taken to ${server}: it did not let you in.`;
const found = (server) => [`Found a match of bedwars on ${server}. With you: Bo`, `→ ${server}`];
const taken = (server) => [`Ada takes you to a match of bedwars on ${server}.`, `→ ${server}`];
const CALLED_OFF = 'No other match could be had, so your party stays together without one.';

test('a party that is turned away is placed elsewhere at once, and the late failure of a member changes nothing', () =>
  given(pair, fullest, other, play(ada))
    .when(failToReach(ada, 'bw-1'))
    .thenReads({
      Ada: [refused('bw-1'), ...found('bw-2')],
      Bo: ['Ada could not get to the match on bw-1.', ...taken('bw-2')],
    })
    .when(failToReach(bo, 'bw-1'))
    .thenReads({})
    .holding({ ada: 'b', bo: 'b' }));

test.each([
  ['the leader', ada, bo],
  ['a member', bo, ada],
])('when only %s is turned away, the one who got in comes along', (_, banned, welcome) =>
  given(pair, fullest, other, play(ada), moveTo(welcome, 'bw-1'), reports('bw-1', open('a', 8, [welcome, cy, di])))
    .when(failToReach(banned, 'bw-1'))
    .holding({ ada: 'b', bo: 'b' })
    .withMoves({ ada: 'moving', bo: 'moving' }),
);

test('there are three tries, none on a server that has refused, and then the party stays with its leader', () =>
  given(pair, fullest, other, reports('bw-3', open('c', 8)), reports('bw-4', open('d', 8)), play(ada))
    .when(failToReach(ada, 'bw-1'))
    .when(failToReach(ada, 'bw-2'))
    .holding({ ada: 'c', bo: 'c' })
    .after(moveTo(bo, 'bw-3'))
    .when(failToReach(ada, 'bw-3'))
    .thenReads({
      Ada: [refused('bw-3'), CALLED_OFF],
      Bo: ['Ada could not get to the match on bw-3.', CALLED_OFF, '→ lobby-1'],
    })
    .holding({})
    .when(at(50_000))
    .thenReads({}));

test('a player without a party is placed elsewhere too, also if the proxy gives up after the seat has run out', () =>
  given(fullest, other, play(on(ada, 'lobby-1')))
    .when(later(35_000, failToReach(ada, 'bw-1')))
    .holding({ ada: 'b' }));

test('a player who is placed again on the server that they are leaving is called back to it', () =>
  given(fullest, other, play(on(ada, 'bw-2')))
    .when(reports('bw-1'))
    .thenReads({
      Ada: ['The match on bw-1 has no seat for you after all.', 'Found a match of bedwars on bw-2.', '→ bw-2'],
    }));

test('the next arena is chosen for all who were called, also for a member who has gone into another game since', () =>
  given(pair, fullest, reports('bw-2', open('b', 1)), play(ada), at(10_000), moveTo(bo, 'survival'))
    .when(failToReach(bo, 'bw-1'))
    .holding({ ada: 'a' }));

test('a member who waits for another game on that server is not taken out of it by the next try', () =>
  given(
    partyOf(on(ada, 'lobby-1'), on(cy, 'bw-1')),
    reports('bw-1', open('a', 8, 5), open('d', 2, [cy], 'duel')),
    other,
    play(ada),
  )
    .when(failToReach(ada, 'bw-1'))
    .holding({ ada: 'b' }));

test('a party whose lead has changed hands on the way is placed again too', () =>
  given(pair, fullest, other, play(ada), promote(bo)).when(failToReach(ada, 'bw-1')).holding({ ada: 'b', bo: 'b' }));

test('a leader who has begun the match is not taken out of it for a member who was turned away', () =>
  given(pair, fullest, other, play(ada), moveTo(ada, 'bw-1'))
    .when(reports('bw-1', playing('a', 8, [ada])))
    .thenReads({ Ada: ['Your match has no seats for: Bo'], Bo: ['The match on bw-1 has no seat for you after all.'] })
    .when(failToReach(bo, 'bw-1'))
    .holding({}));

test('a leader who never moved does not read that the others were left behind', () =>
  given(pair, warp(ada, { server: 'bw-1' }), failToReach(ada, 'bw-1'))
    .when(failToReach(bo, 'bw-1'))
    .thenReads({ Ada: ['Did not get to bw-1: Bo'], Bo: [refused('bw-1')] }));

test("a leader who is turned away on the way back is told, also after the report on a member's failure", () =>
  given(partyOn('bw-1', ada, bo), reports('bw-1', open('a', 2, [ada, bo])), reports('duels', open('d', 2, 0, 'duel')))
    .when(play(ada, 'duel'))
    .after(
      play(ada),
      reports('bw-1', playing('a', 2, [ada, bo])),
      moveTo(bo, 'duels'),
      failToReach(bo, 'bw-1'),
      at(5000),
    )
    .after(moveTo(ada, 'duels'))
    .when(failToReach(ada, 'bw-1'))
    .thenReads({ Ada: expect.arrayContaining([refused('bw-1')]) }));

describe.each([
  ['begins its match', reports('bw-1', playing('a', 8, 5))],
  ['lets others in', reports('bw-1', open('a', 8, 7))],
  ['is gone', reports('bw-1')],
])('when the arena %s before the game has heard of the holds', (_, report) => {
  const lost = 'The match on bw-1 has no seat for you after all.';

  test('the party is placed elsewhere', () =>
    given(pair, fullest, other, play(ada))
      .when(report)
      .thenReads({ Ada: [lost, ...found('bw-2')], Bo: [lost, ...taken('bw-2')] }));

  test('or else is told, and turns round', () => {
    const told = [lost, CALLED_OFF, '→ lobby-1'];
    given(pair, fullest, play(ada)).when(report).thenReads({ Ada: told, Bo: told }).holding({});
  });
});

describe('a server that turns parties away', () => {
  const tries = (player, reason = 'unreachable') => [
    play(on(player, 'lobby-1')),
    failToReach(player, 'bw-1', { reason }),
  ];
  const skipped = [fullest, ...[ada, bo, cy].flatMap((player) => tries(player))];
  const playsAt = (now, player) => later(now, play(on(player, 'lobby-1')));

  test('is skipped after the third in a row, and tried by one party at a time after pauses that double', () =>
    given(skipped)
      .when(playsAt(4999, di))
      .thenRefuses('no-room')
      .withStatus('bw-1', 'skipped')
      .when(playsAt(5000, di))
      .holding({ di: 'a' })
      .when(playsAt(5000, ed))
      .thenRefuses('no-room')
      .when(failToReach(di, 'bw-1', { reason: 'unreachable' }))
      .when(playsAt(14_999, ed))
      .thenRefuses('no-room')
      .when(playsAt(15_000, ed))
      .holding({ ed: 'a' }));

  test('is open again once somebody arrives', () =>
    given(skipped, playsAt(5000, di))
      .when(moveTo(di, 'bw-1'))
      .withStatus('bw-1', 'offering')
      .withFreeSeats({ bedwars: 2 }));

  test('is not closed by one banned player, nor kept closed', () => {
    given(fullest, tries(ada, 'refused'), tries(ada, 'refused'))
      .when(at(0))
      .after(tries(ada, 'refused'))
      .withStatus('bw-1', 'offering');
    given(skipped, at(5000), tries(ada, 'refused')).when(playsAt(5000, di)).holding({ di: 'a' });
  });

  test('is not closed by a banned member whose party keeps changing its leader', () =>
    given(
      partyOn('lobby-1', ada, bo, cy, di),
      [reports('bw-1', open('a', 8, 4)), other],
      [
        [ada, cy],
        [cy, di],
        [di, ada],
      ].flatMap(([by, next]) => [play(by), failToReach(bo, 'bw-1'), promote(next, { by })]),
    )
      .when(at(0))
      .withStatus('bw-1', 'offering'));

  test('is skipped too if nobody comes and no proxy says why', () =>
    given(fullest, ...[ada, bo, cy].map((player) => playsAt(0, player)))
      .when(at(30_000))
      .withStatus('bw-1', 'skipped'));
});
