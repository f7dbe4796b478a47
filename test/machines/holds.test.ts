// A held seat, while the reports of proxies and games come late and in any order.
import { describe, expect, test } from 'vitest';
import { afterSeatEffect } from '../../machines/game-server/seat-effects.ts';
import {
  ada,
  alone,
  at,
  bo,
  cy,
  di,
  failToReach,
  go,
  hide,
  later,
  moveTo,
  numbered,
  on,
  open,
  partyOf,
  partyOn,
  play,
  playing,
  reports,
  typed,
  withSettings,
} from './given.ts';
import { afterReport, idsFor, place, serverWith } from './seating.ts';

const { given } = withSettings();
const pair = partyOn('lobby-1', ada, bo);
const bothGoTo = (server) => [ada, bo].map((player) => moveTo(player, server));
const [empty, listed] = [reports('bw-1', open('a', 2)), reports('bw-1', open('a', 2, [ada, bo]))];
const strangerPlays = alone(play(on(cy, 'lobby-1')));
const begun = reports('bw-1', playing('a', 2, [ada, bo]));
const NO_SEAT = 'The match on bw-1 has no seat for you after all.';
const BOTH = { ada: 'a', bo: 'a' };

test.each([
  ['the proxy first', bothGoTo('bw-1'), [listed]],
  ['the game first', [listed], bothGoTo('bw-1')],
])('a seat is held until both have the player there, %s', (_, first, second) =>
  given(pair, empty)
    .when(play(ada))
    .after(first)
    .holding(BOTH)
    .after(second)
    .holding({})
    .after(empty)
    .withFreeSeats({ bedwars: 2 }),
);

test('a pair that plays another game, and the first again before the move ends, keeps its seats all the way', () =>
  given(partyOn('bw-1', ada, bo), listed, reports('duels', open('d', 2, 0, 'duel')), play(ada, 'duel'))
    .when(play(ada))
    .holding(BOTH)
    .after(listed, bothGoTo('duels'), empty)
    .holding(BOTH)
    .when(strangerPlays)
    .thenRefuses('no-room'));

test('a player whom earlier calls take to the server and away again has not come and gone', () => {
  const solo = on(ada, 'lobby-1');
  given(empty, reports('duels', open('d', 2, 0, 'duel')), play(solo), play(solo, 'duel'), play(solo))
    .when(moveTo(ada, 'bw-1'))
    .after(moveTo(ada, 'duels'), moveTo(ada, 'bw-1'))
    .holding({ ada: 'a' });
});

test('nor has a member whom the game lists in between', () =>
  given(pair, empty, play(ada), moveTo(ada, 'bw-1'), moveTo(ada, 'lobby-2'), play(ada), moveTo(bo, 'bw-1'))
    .when(reports('bw-1', open('a', 2, [bo])))
    .after(moveTo(bo, 'lobby-2'), empty, moveTo(bo, 'bw-1'))
    .holding(BOTH));

test('nor has a member whose earlier moves to that server and back are reported after the next call', () =>
  given(pair, moveTo(ada, 'lobby-2'), moveTo(ada, 'bw-1'), moveTo(ada, 'lobby-2'), moveTo(bo, 'lobby-2'), empty)
    .when(play(ada))
    .after(moveTo(bo, 'bw-1'), moveTo(bo, 'lobby-2'), moveTo(bo, 'bw-1'))
    .holding(BOTH));

test('playing again meanwhile does not forget the calls that will still take that member away and back', () =>
  given(pair, empty, play(ada), moveTo(ada, 'bw-1'), moveTo(ada, 'lobby-2'), play(ada), bothGoTo('bw-1'), listed)
    .when(play(ada))
    .after(moveTo(bo, 'lobby-2'), reports('bw-1', open('a', 2, [ada])), moveTo(bo, 'bw-1'))
    .holding({ bo: 'a' }));

test('a report does not end the hold of a member whom an earlier call is still to take away', () =>
  given(pair, empty, reports('duels', open('d', 2, 0, 'duel')), play(ada), play(ada, 'duel'), play(ada))
    .when(moveTo(bo, 'bw-1'))
    .after(later(5000, numbered(5000, reports('bw-1', open('a', 2, [bo])))))
    .after(later(6000, numbered(6000, reports('bw-1', open('a', 2, [bo])))))
    .when(moveTo(bo, 'duels'))
    .holding(BOTH));

test('a player whose play overtakes the reports that they came and went keeps the seat taken', () => {
  const solo = on(ada, 'lobby-1');
  given(empty, play(solo), play(solo), moveTo(ada, 'bw-1'), moveTo(ada, 'lobby-1'), moveTo(ada, 'bw-1'))
    .when(reports('bw-1', open('a', 2, [ada])))
    .after(empty)
    .withFreeSeats({ bedwars: 1 })
    .when(later(30_000, empty))
    .withFreeSeats({ bedwars: 2 });
});

test('so does a player whose play overtakes the reports that they left the server and came back', () =>
  given(empty, play(on(ada, 'bw-1')), moveTo(ada, 'lobby-1'), moveTo(ada, 'bw-1'))
    .when(empty)
    .withFreeSeats({ bedwars: 1 })
    .when(later(30_000, empty))
    .withFreeSeats({ bedwars: 2 }));

test('a player whom an earlier call takes out of the arena after their seat has run out is told', () => {
  const solo = on(ada, 'bw-1');
  given(empty, reports('duels', open('d', 2, 0, 'duel')), play(solo, 'duel'), later(29_000, play(solo)))
    .when(reports('bw-1', open('a', 2, [ada])))
    .when(later(31_000, moveTo(ada, 'duels')))
    .when(at(31_001))
    .thenReads({ Ada: ['You did not get to your seat on bw-1 in time, so it is no longer held.'] });
});

test("a member's own earlier move to the server of a later call does not end the calls before it", () =>
  given(pair, empty, play(ada), moveTo(ada, 'bw-1'), moveTo(ada, 'lobby-2'), play(ada))
    .when(moveTo(bo, 'lobby-2'))
    .after(moveTo(bo, 'bw-1'), moveTo(bo, 'lobby-2'))
    .holding(BOTH));

test('a member who has arrived, and whom a late report has in an earlier match there, keeps the seat taken', () =>
  given(pair, reports('bw-1', playing('old', 2, [bo]), open('a', 2)), play(ada), moveTo(ada, 'bw-1'))
    .when(moveTo(bo, 'bw-1'))
    .after(moveTo(ada, 'lobby-1'))
    .holding({})
    .withFreeSeats({ bedwars: 1 }));

test('a return by way of other servers is a return too', () =>
  given(
    empty,
    play(on(ada, 'lobby-1')),
    ['bw-1', 'lobby-1', 'lobby-2', 'lobby-3'].map((server) => moveTo(ada, server)),
  )
    .when(play(on(ada, 'lobby-3')))
    .after(moveTo(ada, 'bw-1'), reports('bw-1', open('a', 2, [ada])), empty)
    .withFreeSeats({ bedwars: 1 }));

describe('a pair that has left an arena and plays again', () => {
  const playsAgain = [...partyOn('bw-1', ada, bo), listed, moveTo(bo, 'lobby-1'), moveTo(ada, 'lobby-1'), play(ada)];

  test('keeps its seats through the reports from before it left', () =>
    given(playsAgain).when(listed).after(empty).holding(BOTH).when(strangerPlays).thenRefuses('no-room'));

  test.each([
    ['the waiting room', listed],
    ['an earlier match', begun],
  ])('is told if a report that had it in %s has hidden that the match has begun without it', (_, report) => {
    given(playsAgain, bothGoTo('bw-1'), report)
      .when(reports('bw-1', playing('a', 2, 2)))
      .thenReads({ Ada: [NO_SEAT, 'Your match has no seats for: Bo'], Bo: [NO_SEAT] });
  });

  test('is shown to the game again after a report of the match that it had left', () =>
    given(playsAgain, bothGoTo('bw-1'), begun).when(empty).holding(BOTH));

  test('is left alone after a short match, once a report has shown that its earlier stay was over', () =>
    given(playsAgain, empty, bothGoTo('bw-1'), begun)
      .when(reports('bw-1', playing('a', 2, [bo])))
      .thenReads({})
      .when(empty)
      .holding({}));

  test.each([
    ['the time', 13_000, 2],
    ['the time, but from before the pair was back', 12_999, 0],
    ['a counter', 7, 0],
    ['the time in microseconds', 13_000_000, 0],
  ])('gives them back by a report whose sequence is %s, only if that shows it to be new', (_, sequence, free) =>
    given(playsAgain, at(10_000), bothGoTo('bw-1'), listed, empty, listed)
      .when(later(13_000, numbered(sequence, empty)))
      .withFreeSeats({ bedwars: free }),
  );

  test("does not lose them to a server's clock that is ahead", () =>
    given(playsAgain, later(5000, numbered(65_000, listed)), at(10_000), bothGoTo('bw-1'))
      .when(later(13_000, numbered(66_000, empty)))
      .withFreeSeats({ bedwars: 0 }));

  test('keeps them even if those reports come after it is back, until no report can be that late', () =>
    given(playsAgain, bothGoTo('bw-1'), listed)
      .when(empty)
      .holding(BOTH)
      .after(listed, later(29_999, empty))
      .holding({})
      .withFreeSeats({ bedwars: 0 })
      .when(later(30_000, empty))
      .withFreeSeats({ bedwars: 2 }));

  test('is not put back after leaving the arena, if the report that had it there was dated after the play', () =>
    given(playsAgain, at(1000), bothGoTo('bw-1'), numbered(1000, listed))
      .when(later(8000, numbered(8000, empty)))
      .holding({})
      .withFreeSeats({ bedwars: 2 }));
});

test('a player who has just left an arena for the hub of its server, and plays before the game has said so, is seated', () =>
  given(partyOn('bw-1', ada, bo), listed)
    .when(play(ada))
    .holding({})
    .when(later(40_000, empty))
    .holding(BOTH));

test('so is one who plays again before the game has even listed them', () =>
  given(partyOn('lobby-1', ada, bo), empty, play(ada), bothGoTo('bw-1'))
    .when(play(ada))
    .after(listed, empty)
    .holding(BOTH));

test('so is one whose match was over before the game had reported its start', () =>
  given(partyOn('bw-1', ada, bo), listed, play(ada), reports('bw-1', playing('a', 2, [ada, bo])))
    .when(empty)
    .holding(BOTH));

test('one who had dropped out of that match is placed elsewhere, and the others follow after it', () =>
  given(partyOn('bw-1', ada, bo), listed, play(ada), reports('bw-2', open('b', 2)), begun)
    .when(reports('bw-1', playing('a', 2, [bo])))
    .thenReads({
      Ada: [
        NO_SEAT,
        'Found a match of bedwars on bw-2.',
        'Following after their match, if there is room: Bo',
        '→ bw-2',
      ],
      Bo: ['Ada plays bedwars. You follow after your match, if there is room.'],
    })
    .when(empty)
    .holding({ ada: 'b', bo: 'b' }));

test('a member who is to follow after their match is not seated in its arena again', () =>
  given(partyOn('bw-1', ada, bo), listed, play(ada), begun)
    .when(reports('bw-1', playing('a', 2, [bo])))
    .thenReads({
      Ada: [NO_SEAT, 'Following after their match: Bo. /party warp all calls them out of it.'],
    })
    .withMoves({ bo: 'afterMatch' })
    .when(empty)
    .holding({}));

test('one whom an earlier call is about to take out of that match is told with the leader', () => {
  const told = [NO_SEAT, 'No other match could be had, so your party stays together without one.'];
  given(partyOn('bw-1', ada, bo), listed, reports('duels', open('d', 2, 0, 'duel')), play(ada, 'duel'), play(ada))
    .when(begun)
    .when(reports('bw-1', playing('a', 2, [bo])))
    .thenReads({ Ada: [...told, '→ bw-1'], Bo: [...told, '→ bw-1'] });
});

test('a player who types play in a waiting room is not seated again after a short match', () =>
  given(
    partyOn('bw-1', ada, bo),
    listed,
    play(ada),
    later(5000, numbered(5000, reports('bw-1', playing('a', 2, [ada, bo])))),
  )
    .when(later(15_000, numbered(15_000, empty)))
    .thenReads({})
    .holding({}));

test('a player who plays another game of their server, and the first again at once, is shown to the game both times', () => {
  const solo = on(ada, 'bw-1');
  given(reports('bw-1', open('a', 2, [ada]), open('d', 2, 0, 'duel')), play(solo, 'duel'))
    .when(play(solo))
    .holding({ ada: 'a' });
});

test('a party keeps its seats if its play overtakes the reports of earlier moves', () =>
  given(partyOf(on(ada, 'lobby-2'), on(bo, 'lobby-1')), empty, play(ada))
    .when(moveTo(ada, 'survival'))
    .thenReads({})
    .when(moveTo(ada, 'lobby-1'))
    .thenReads({})
    .holding(BOTH));

test("also if the leader has meanwhile read of a member's failure", () =>
  given(partyOn('lobby-2', ada, bo), empty, play(ada), failToReach(bo, 'bw-1'), at(6000))
    .when(later(20_000, moveTo(ada, 'lobby-1')))
    .thenReads({})
    .holding({ ada: 'a' }));

test('also if such a move takes nearly as long as the seats are held', () =>
  given(partyOn('lobby-2', ada, bo), empty, play(ada))
    .when(later(29_000, moveTo(ada, 'lobby-1')))
    .thenReads({})
    .holding(BOTH));

test('the seats of players who have arrived stay taken until the game has spoken since', () =>
  given(pair, empty, play(ada), bothGoTo('bw-1'), later(1000, empty))
    .when(at(40_000))
    .holding({})
    .when(strangerPlays)
    .thenRefuses('no-room')
    .when(listed)
    .thenReads({})
    .when(strangerPlays)
    .thenRefuses('no-room'));

test.each([
  ['dated after the wait', later(40_000, numbered(30_000, empty))],
  ['that comes 30 s after the wait', later(60_000, empty)],
])('a game may seat a player as long as it waits for them, so only a report %s frees their seat', (_, newer) =>
  given(pair, empty, play(ada), bothGoTo('bw-1'))
    .when(later(35_000, numbered(6000, empty)))
    .thenReads({})
    .withFreeSeats({ bedwars: 0 })
    .when(newer)
    .withFreeSeats({ bedwars: 2 }),
);

describe('a player who is called away from a server and back, and whose proxy drops the first call', () => {
  const solo = on(ada, 'bw-1');
  const duels = reports('duels', open('d', 2, 0, 'duel'));
  const past = [empty, duels, play(solo, 'duel'), play(solo)];

  test('never arrives, and keeps the seat until the game has spoken', () =>
    given(...past)
      .when(at(30_001))
      .thenReads({})
      .withFreeSeats({ bedwars: 1, duel: 2 })
      .when(later(35_000, reports('bw-1', open('a', 2, [ada]))))
      .thenReads({})
      .withFreeSeats({ bedwars: 1, duel: 2 }));

  test('may have been seated, and so still counts in that arena when called elsewhere', () =>
    given(...past)
      .when(play(solo, 'duel'))
      .withFreeSeats({ bedwars: 1, duel: 1 }));

  test('loses the seat in time after leaving for another server', () =>
    given(...past, moveTo(ada, 'lobby-1'))
      .when(at(30_001))
      .thenReads({ Ada: ['You did not get to your seat on bw-1 in time, so it is no longer held.'] })
      .withFreeSeats({ bedwars: 2, duel: 2 }));
});

test('a player who has arrived is not made to wait because the game is late with its report', () =>
  given(pair, empty, play(ada), bothGoTo('bw-1'), later(31_000, reports('duels', open('d', 2, 0, 'duel'))))
    .when(play(ada, 'duel'))
    .holding({ ada: 'd', bo: 'd' }));

test('a player who has arrived, and is called to another server before the game has listed them, still takes the seat', () =>
  given(pair, empty, reports('duels', open('d', 2, 0, 'duel')), play(ada), bothGoTo('bw-1'))
    .when(play(ada, 'duel'))
    .holding({ ada: 'd', bo: 'd' })
    .withFreeSeats({ bedwars: 0, duel: 0 }));

describe('a leader who walks into an arena', () => {
  const walksIn = [
    ...partyOn('lobby-1', ada, bo, cy),
    reports('bw-1', open('a', 4), open('b', 4)),
    moveTo(ada, 'bw-1'),
  ];

  test('gets seats for the followers from the report that says which arena it is', () =>
    given(walksIn, moveTo(bo, 'bw-1'))
      .when(later(40_000, reports('bw-1', open('a', 4), open('b', 4, [ada]))))
      .holding({ bo: 'b', cy: 'b' })
      .withFreeSeats({ bedwars: 4 + 1 }));

  test('takes those seats along into another arena', () =>
    given(walksIn, reports('bw-1', open('a', 4), open('b', 4, [ada])))
      .when(reports('bw-1', open('a', 4, [ada]), open('b', 4)))
      .holding({ bo: 'a', cy: 'a' }));

  test('also if the game has seated the followers where an older report had the leader', () =>
    given(pair, reports('bw-1', open('a', 2, [ada]), open('b', 2)), moveTo(ada, 'bw-1'), moveTo(bo, 'bw-1'))
      .when(reports('bw-1', open('a', 2, [bo]), open('b', 2, [ada])))
      .holding({ bo: 'b' }));

  test('or who stays outside, has followers who get seats beside the first of them', () =>
    given(partyOn('lobby-1', ada, bo, cy), reports('bw-1', open('a', 4)), moveTo(ada, 'bw-1'), moveTo(bo, 'bw-1'))
      .when(reports('bw-1', open('a', 4, [bo])))
      .holding({ cy: 'a' }));

  test('is not given away by those seats after hiding', () =>
    given(walksIn, hide(ada))
      .when(reports('bw-1', open('a', 4), open('b', 4, [ada])))
      .holding({}));

  test('has followers who are told if that arena has no room for all of them', () => {
    const told = ['The match on bw-1 has no seat for you after all.'];
    given(walksIn)
      .when(reports('bw-1', open('a', 4), open('b', 2, [ada])))
      .thenReads({ Ada: ['Your match has no seats for: Bo', 'Your match has no seats for: Cy'], Bo: told, Cy: told })
      .holding({});
  });
});

describe('one player cannot keep a game waiting', () => {
  const ranOut = ['You did not get to your seat on bw-1 in time, so it is no longer held.'];
  const solo = on(ada, 'lobby-1');

  test('playing again renews no seat, and after one has run out the player waits a minute', () =>
    given(empty, reports('duels', open('d', 2, 0, 'duel')), play(solo), play(solo, 'duel', { now: 10_000 }))
      .when(play(solo, 'bedwars', { now: 25_000 }))
      .when(later(30_000, empty))
      .thenReads({ Ada: ranOut })
      .withFreeSeats({ bedwars: 2, duel: 2 })
      .when(later(50_000, play(solo)))
      .thenRefuses('seat-unused', { retryAfterMs: 40_000 })
      .after(later(90_000, empty), play(solo))
      .holding({ ada: 'a' }));

  test('nor from a running match on the same server', () => {
    const [inMatch, match] = [on(ada, 'bw-1'), reports('bw-1', open('a', 2), playing('b', 2, [ada]))];
    given(match, play(inMatch), later(15_000, match), later(25_000, play(inMatch)))
      .when(later(30_000, play(inMatch)))
      .thenRefuses('seat-unused', { retryAfterMs: 60_000 })
      .when(numbered(30_000, match))
      .holding({})
      .withFreeSeats({ bedwars: 2 })
      .when(later(50_000, play(inMatch)))
      .thenRefuses('seat-unused', { retryAfterMs: 40_000 });
  });

  test('nor by arriving and going back', () =>
    given(empty, play(solo), moveTo(ada, 'bw-1'))
      .when(moveTo(ada, 'lobby-1'))
      .holding({})
      .withFreeSeats({ bedwars: 2 }));

  test('nor as a member, by following or by being played with', () =>
    given(pair, empty, play(ada), moveTo(ada, 'bw-1'), reports('bw-1', open('a', 2, [ada])), later(25_000, go(bo)))
      .when(at(30_000))
      .thenReads({ Bo: ranOut })
      .when(go(bo))
      .holding({})
      .when(typed(play(ada)))
      .thenAnswers('Found a match of bedwars on bw-1.', 'Left out, for not taking their last seat: Bo'));

  test('a follower who must wait is told that they get no seat, also before the arena is known', () =>
    given(pair, empty, play(ada), moveTo(ada, 'bw-1'), later(30_000, reports('bw-2', open('b', 2))))
      .when(moveTo(ada, 'bw-2'))
      .thenReads({ Bo: ['→ bw-2', 'Following your party to bw-2…', 'There is no seat for you in the match of Ada.'] }));

  test('a slow player still gets the seat if it is free, and is told if it is not', () => {
    const slow = [reports('bw-1', open('a', 1)), play(solo), at(33_000)];
    given(slow).when(moveTo(ada, 'bw-1')).holding({ ada: 'a' });
    given(slow, reports('bw-1', open('a', 1, [di])))
      .when(moveTo(ada, 'bw-1'))
      .thenReads({ Ada: ['The match on bw-1 has no seat for you after all.'] })
      .holding({});
  });
});

test('a player whose proxy reports no servers is not made to wait for a seat that has run out', () =>
  given(empty, play(ada))
    .when(later(30_000, play(ada)))
    .holding({ ada: 'a' }));

test('a player whose proxy reports no servers holds the seat until the game lists them', () =>
  given(empty, play(ada))
    .when(reports('bw-1', open('a', 2, [ada])))
    .holding({}));

test('a seat that is lost goes to nobody else until its player has been told, since the game may have seated them', () => {
  const { servers } = place([serverWith(open('a', 4))], idsFor('party', 4));
  const afterWalkIn = afterReport(servers[0], { arenas: [open('a', 4, 1)] });
  const told = afterSeatEffect(afterWalkIn, { type: 'releaseSeats', playerIds: idsFor('party', 4) }, 0);
  expect([afterWalkIn, told].map((server) => place([server], ['solo']).arenaId)).toEqual([undefined, 'a']);
});

test.each([
  ['is told', []],
  ['is placed elsewhere', [reports('bw-2', open('b', 2))]],
])('a player who had arrived when their seat was lost, and who %s, still counts in that arena', (_, elsewhere) =>
  given(pair, empty, play(ada), moveTo(ada, 'bw-1'), elsewhere)
    .when(reports('bw-1', open('a', 2, [di])))
    .withFreeSeats({ bedwars: 0 })
    .after(later(3000, numbered(3000, reports('bw-1', open('a', 2, [di])))))
    .withFreeSeats({ bedwars: 1 }),
);

test('a late report of the match that a member has left does not take their seat in the next', () => {
  const earlier = [playing('old', 2, [ada, bo], 'duel'), open('a', 2)];
  given(partyOn('bw-1', ada, bo), reports('bw-1', ...earlier), bothGoTo('lobby-1'))
    .when(play(ada))
    .after(later(1000, moveTo(ada, 'bw-1')), moveTo(bo, 'bw-1'))
    .when(reports('bw-1', ...earlier))
    .thenReads({})
    .holding(BOTH);
});
