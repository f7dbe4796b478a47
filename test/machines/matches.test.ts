// Following, where game servers report their arenas.
import { describe, expect, test } from 'vitest';
import {
  accept,
  ada,
  alone,
  at,
  bo,
  cy,
  di,
  go,
  hide,
  invite,
  moveTo,
  on,
  open,
  partyOf,
  partyOn,
  play,
  playing,
  prefers,
  reports,
  typed,
  warp,
  withSettings,
} from './given.ts';

const { given } = withSettings();
const offerTo = (server) => [`Ada is on ${server}. [Follow] Or type /party go`];
const tooFew = ['Ada is on bw-2, which has no room for all of you. [Follow] Or type /party go'];
const callTo = (server) => [`→ ${server}`, `Following your party to ${server}…`];
const inAMatch = [...partyOn('bw-1', ada, bo, cy), reports('bw-1', playing('a', 8, [ada, bo, cy]))];

describe.each(['safe', 'lobby', 'always'])('in the mode %s', (mode) => {
  const { given } = withSettings({ QUELEA_FOLLOW_MODE: mode });

  test('nobody is pulled out of a match, and each follows once it is over for them', () =>
    given(inAMatch)
      .when(moveTo(ada, 'survival'))
      .thenReads({
        Ada: ['Following after their match: Bo and Cy. /party warp all calls them out of it.'],
        Bo: offerTo('survival'),
        Cy: offerTo('survival'),
      })
      .when(reports('bw-1', playing('a', 8, [bo, cy])))
      .thenReads({})
      .when(reports('bw-1', playing('a', 8, [cy])))
      .thenReads({ Bo: callTo('survival') })
      .when(reports('bw-1', open('a', 8)))
      .thenReads({ Cy: callTo('survival') })
      .when(reports('bw-1', open('a', 8)))
      .thenReads({}));

  test('a warp leaves them in it, and a warp of all calls them out', () =>
    given(inAMatch, moveTo(ada, 'lobby-1'), at(3000))
      .when(typed(warp(ada, { server: 'lobby-1', from: 'bw-1' })))
      .thenReads({})
      .withMoves({ bo: 'afterMatch', cy: 'afterMatch' })
      .when(typed(warp(ada, { server: 'lobby-1', from: 'bw-1', all: true })))
      .thenAnswers('You called Bo and Cy to lobby-1.')
      .thenReads({ Bo: callTo('lobby-1'), Cy: callTo('lobby-1') }));
});

test('a member whose game sends them to some lobby ends up with the leader, whichever is reported first', () =>
  given(inAMatch, moveTo(ada, 'lobby-2'), at(3000))
    .when(moveTo(bo, 'lobby-1'))
    .thenReads({ Bo: callTo('lobby-2') })
    .when(reports('bw-1', open('a', 8)))
    .thenReads({ Cy: callTo('lobby-2') })
    .when(moveTo(cy, 'lobby-1'))
    .thenReads({ Cy: callTo('lobby-2') }));

test('one who has gone on into another game is left there, and one who likes to be asked is asked', () =>
  given(inAMatch, prefers(cy, 'ask'), moveTo(ada, 'lobby-2'), at(3000), moveTo(bo, 'bw-2'))
    .when(reports('bw-2', open('a', 8, [bo])))
    .thenReads({})
    .when(reports('bw-1'))
    .thenReads({ Cy: offerTo('lobby-2') }));

test.each([
  ['has room for both', open('b', 3, [ada]), callTo('bw-2')],
  ['has room for one', open('b', 2, [ada]), tooFew],
  ['has begun', playing('b', 8, [ada]), ['Ada is on bw-2, which has no seat for you. [Follow] Or type /party go']],
])("after their match, when the leader's next one %s, they are treated alike", (_, arena, expected) =>
  given(inAMatch, moveTo(ada, 'bw-2'), reports('bw-2', arena))
    .when(reports('bw-1'))
    .thenReads({ Bo: expected, Cy: expected }),
);

test('a leader who walks onto a server without room for all is told why, and so are the members', () => {
  const stays = ['Ada is on bw-1, which has no room for all of you, so you stay here.'];
  given(partyOn('lobby-1', ada, bo, cy), reports('bw-1', open('a', 2), open('b', 8, 6), playing('c', 8)))
    .when(moveTo(ada, 'bw-1'))
    .thenReads({
      Ada: ['Nobody follows you to bw-1: there are not enough free seats for Bo and Cy.'],
      Bo: stays,
      Cy: stays,
    });
});

test('a match that ends while the leader is on the way to the next sends its members there, with seats', () =>
  given(inAMatch, reports('bw-2', open('b', 3, 0, 'duel'), open('c', 8, 0, 'other')), play(ada, 'duel'))
    .when(reports('bw-1', playing('a', 8, [cy])))
    .thenReads({ Bo: callTo('bw-2') })
    .holding({ ada: 'b', bo: 'b' })
    .when(reports('bw-1'))
    .thenReads({ Cy: callTo('bw-2') })
    .when(alone(play(on(di, 'lobby-1'), 'duel')))
    .thenRefuses('no-room'));

test.each([
  ['their matches end one after the other', reports('bw-1', playing('a', 8, [cy])), reports('bw-1', open('a', 8))],
  ['they come to a lobby one after the other', moveTo(bo, 'lobby-1'), moveTo(cy, 'lobby-1')],
])("of two who wait, neither is taken to the leader's last seat when %s", (_, first, second) =>
  given(inAMatch, reports('bw-2', open('b', 2, 0, 'duel')), play(ada, 'duel'))
    .when(first)
    .thenReads({ Bo: tooFew })
    .when(second)
    .thenReads({ Cy: tooFew })
    .holding({ ada: 'b' }),
);

test("a newcomer's offer says if the leader's match has no seat", () =>
  given(partyOn('bw-1', ada, bo), reports('bw-1', open('a', 2, [ada, bo])), invite(cy))
    .when(accept(on(cy, 'lobby-1')))
    .thenReads({
      Ada: ['Cy joined the party.'],
      Bo: ['Cy joined the party.'],
      Cy: [
        expect.stringMatching(/^You joined/),
        'Ada is on bw-1, which has no seat for you. [Follow] Or type /party go',
      ],
    }));

describe('on a server with several arenas', () => {
  const duel = (...players) => open('b', players.length + 1, players, 'duel');
  const adaPlaysOn = [
    ...partyOn('bw-1', ada, bo),
    reports('bw-1', playing('a', 8, [bo]), open('b', 2, 0, 'duel')),
    play(ada, 'duel'),
  ];

  test('a member follows after their match, into a seat with the leader', () =>
    given(adaPlaysOn)
      .when(reports('bw-1', open('a', 8), duel(ada)))
      .thenReads({ Bo: ['A seat is held for you in the arena of Ada.'] })
      .holding({ bo: 'b' }));

  test('a member whose match had begun just before the play follows after it', () =>
    given(partyOn('bw-1', ada, bo), reports('bw-1', open('a', 8, [bo]), open('b', 2, 0, 'duel')), play(ada, 'duel'))
      .when(reports('bw-1', playing('a', 8, [bo]), duel(ada)))
      .thenReads({
        Ada: ['Following after their match, if there is room: Bo'],
        Bo: ['Ada plays duel. You follow after your match, if there is room.'],
      })
      .holding({})
      .when(reports('bw-1', open('a', 8), duel(ada)))
      .holding({ bo: 'b' }));

  test('a member whose match ends while the leader is in no arena still follows from the next lobby', () =>
    given(adaPlaysOn, reports('bw-1', playing('a', 8, [bo]), duel(ada)), reports('bw-1', open('a', 8)))
      .when(moveTo(bo, 'lobby-1'))
      .thenReads({ Bo: [expect.stringMatching(/^Ada is on bw-1/)] }));

  test('or gets a seat, if the game then reports the leader in an arena', () =>
    given(adaPlaysOn, reports('bw-1', playing('a', 8, [bo]), duel(ada)), reports('bw-1', open('a', 8)))
      .when(reports('bw-1', open('a', 8), duel(ada)))
      .holding({ bo: 'b' }));

  test('a member whom an earlier call is about to take to another server is called back to that seat', () =>
    given(partyOn('bw-1', ada, bo), reports('bw-1', open('a', 8, [bo]), open('b', 2, 0, 'duel')))
      .when(warp(ada, { server: 'survival', from: 'bw-1' }))
      .after(reports('bw-1', playing('a', 8, [bo]), open('b', 2, 0, 'duel')), play(ada, 'duel'))
      .when(reports('bw-1', open('a', 8), duel(ada)))
      .thenReads({ Bo: ['→ bw-1', 'Following your party to bw-1…'] })
      .holding({ ada: 'b', bo: 'b' }));

  test('a member who likes to be asked is offered that seat', () =>
    given(adaPlaysOn, prefers(bo, 'ask'))
      .when(reports('bw-1', open('a', 8), duel(ada)))
      .thenReads({ Bo: offerTo('bw-1') }));

  test('if there is no seat, the match end, go and warp all say so', () =>
    given(adaPlaysOn)
      .when(reports('bw-1', open('a', 8), playing('b', 2, [ada, di], 'duel')))
      .thenReads({ Bo: ['There is no seat for you in the match of Ada.'] })
      .when(typed(go(bo)))
      .thenAnswers('There is no seat for you in the match of Ada.')
      .when(typed(warp(ada, { server: 'bw-1' })))
      .thenAnswers('Nobody was called to bw-1.', 'Your match has no seats for: Bo'));
});

test('one in a match still follows after it, though nobody could when the leader moved', () =>
  given(
    partyOf(on(ada, 'lobby-1'), on(bo, 'bw-1'), on(cy, 'lobby-1')),
    [reports('bw-1', playing('a', 8, [bo])), reports('bw-2', open('b', 1))],
    [moveTo(ada, 'bw-2'), reports('bw-2', open('b', 2, [ada]))],
  )
    .when(reports('bw-1'))
    .thenReads({ Bo: callTo('bw-2') }));

test('a call that came to nothing does not pull a member out of the match that has begun since', () =>
  given(partyOn('bw-1', ada, bo), moveTo(ada, 'sky-1'), at(10_000), reports('bw-1', playing('a', 8, [bo])))
    .when(moveTo(ada, 'sky-2'))
    .thenReads({
      Ada: ['Following after their match: Bo. /party warp all calls them out of it.'],
      Bo: offerTo('sky-2'),
    }));

test("a member on the leader's server is given a seat in the leader's arena, and is not moved", () =>
  given(partyOn('bw-1', ada, bo), reports('bw-1', open('a', 2, [ada]), open('b', 2)))
    .when(go(bo))
    .thenReads({ Bo: ['A seat is held for you in the arena of Ada.'] })
    .holding({ bo: 'a' })
    .when(go(bo))
    .thenRefuses('already-there'));

test.each([
  ['the leader is hidden', [hide(ada), hide(bo)], open('a', 2, [ada]), []],
  ['they are hidden', [hide(bo)], open('a', 2, [ada]), []],
  ['the arena is full', [], open('a', 1, [ada]), ['There is no seat for you in the match of Ada.']],
])('a member goes to the leader without a seat if %s', (_, past, arena, warning) =>
  given(partyOf(on(ada, 'bw-1'), on(bo, 'lobby-1')), reports('bw-1', arena), past)
    .when(go(bo))
    .thenReads({ Bo: [...callTo('bw-1'), ...warning] })
    .holding({}),
);

test('a member whom an earlier call takes out of their match after all follows from there', () =>
  given(
    partyOn('bw-1', ada, bo),
    moveTo(ada, 'sky-1'),
    at(10_000),
    reports('bw-1', playing('a', 8, [bo])),
    moveTo(ada, 'sky-2'),
  )
    .when(moveTo(bo, 'sky-1'))
    .thenReads({ Bo: callTo('sky-2') }));

test('a warp calls the members on the server that it names, however that name is spelt', () =>
  given(partyOn('bw-1', ada, bo))
    .when(warp(ada, { server: 'bw-2', from: 'BW-1' }))
    .withMoves({ ada: 'moving', bo: 'moving' }));

test('from the fourth move in a minute, the leader no longer reads that a member was asked', () =>
  given(partyOn('lobby-1', ada, bo), prefers(bo, 'ask'), moveTo(ada, 'lobby-2'), moveTo(ada, 'lobby-3'))
    .when(moveTo(ada, 'lobby-4'))
    .thenReads({ Ada: ['Asked whether to follow you to lobby-4, as they prefer: Bo'], Bo: offerTo('lobby-4') })
    .when(moveTo(ada, 'lobby-5'))
    .thenReads({ Ada: ['Not asked, after three offers within a minute: Bo'] })
    .after(reports('bw-1', open('a', 2)))
    .when(typed(play(ada)))
    .thenAnswers('Found a match of bedwars on bw-1.', 'Not asked, after three offers within a minute: Bo'));
