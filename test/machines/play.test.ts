import { describe, test } from 'vitest';
import {
  ada,
  alone,
  at,
  bo,
  cy,
  di,
  drain,
  dropOut,
  ed,
  failToReach,
  go,
  hide,
  moveTo,
  named,
  on,
  open,
  partyOf,
  partyOn,
  play,
  playing,
  prefers,
  reports,
  typed,
  withSettings,
} from './given.ts';

const { given } = withSettings();
const [flo, gus] = ['Flo', 'Gus'].map(named);
const inLobby = (player) => on(player, 'lobby-1');
const takenTo = (server) => [`Ada takes you to a match of bedwars on ${server}.`, `→ ${server}`];

test('a party of three passes over an arena with two seats, and is called to the fullest that has room', () =>
  given(
    partyOn('lobby-1', ada, bo, cy),
    reports('bw-1', open('tiny', 2), open('nearly-full', 8, 6), open('empty', 4), playing('running', 8, 4)),
    reports('bw-2', open('half', 8, 4), open('big', 16, 7), open('other', 8, 5, 'skywars')),
  )
    .when(play(ada))
    .thenReads({
      Ada: ['Found a match of bedwars on bw-2. With you: Bo and Cy', '→ bw-2'],
      Bo: takenTo('bw-2'),
      Cy: takenTo('bw-2'),
    })
    .holding({ ada: 'half', bo: 'half', cy: 'half' }));

test("the leader's arrival calls nobody a second time, however the game server spells its name", () =>
  given(partyOn('lobby-1', ada, bo), reports('BW-1', open('a', 2)), typed(play(ada)))
    .when(moveTo(ada, 'bw-1'))
    .thenReads({}));

test('members who cannot or will not come are left out, named and told, and take no seat', () =>
  given(
    partyOf(inLobby(ada), inLobby(bo), on(cy, 'duels'), ...[di, ed, flo, gus].map(inLobby)),
    [reports('duels', playing('x', 2, [cy], 'duel')), reports('bw-1', open('a', 2))],
    [prefers(di, 'off'), hide(ed), dropOut(flo), moveTo(gus, 'auth')],
  )
    .when(typed(play(ada)))
    .thenAnswers(
      'Found a match of bedwars on bw-1. With you: Bo',
      'Following after their match, if there is room: Cy',
      'Left out, by their own choice: Di',
      'Left out, hidden: Ed',
      'Left out, away: Flo',
      'Left out, still logging in: Gus',
    )
    .thenReads({
      Ada: ['→ bw-1'],
      Bo: takenTo('bw-1'),
      Cy: ['Ada plays bedwars. You follow after your match, if there is room.'],
      Di: ['Ada plays bedwars without you. To be taken along next time, type /party follow on.'],
      Ed: ['Ada plays bedwars without you, since you are hidden.'],
    })
    .holding({ ada: 'a', bo: 'a' })
    .withFreeSeats({ bedwars: 0, duel: 0 }));

test('a member who likes to be asked is, and gets a seat with the leader by following', () =>
  given(partyOn('lobby-1', ada, bo), reports('bw-1', open('a', 2), open('b', 2)), prefers(bo, 'ask'))
    .when(typed(play(ada)))
    .thenAnswers('Found a match of bedwars on bw-1.', 'Asked whether to come, as they prefer: Bo')
    .thenReads({ Ada: ['→ bw-1'], Bo: ['Ada is on bw-1. [Follow] Or type /party go'] })
    .when(typed(go(bo)))
    .holding({ ada: 'a', bo: 'a' }));

test('while the leader is hidden, whom others take for the leader can play with the rest', () =>
  given(partyOn('lobby-1', ada, bo, cy), reports('bw-1', open('a', 2)), hide(ada))
    .when(play(cy))
    .thenRefuses('not-leader')
    .when(play(bo))
    .holding({ bo: 'a', cy: 'a' }));

test.each([
  ['a member', play(bo, 'duel'), 'not-leader'],
  ['a game that nobody reports', play(ada, 'tag'), 'unknown-game'],
  ['a game whose arenas are all too small', play(ada, 'duel'), 'party-too-large'],
  ['a game whose arenas are all too full', play(ada), 'no-room'],
  ['a hidden player', alone(play({ ...inLobby(di), hidden: true })), 'player-not-online'],
  ['a player who is logging in', alone(play(on(di, 'auth'))), 'cannot-follow'],
])('no seat is held for %s', (_, attempt, code) =>
  given(partyOn('lobby-1', ada, bo, cy), reports('games', open('a', 2, 0, 'duel'), open('b', 4, 2), playing('c', 4)))
    .when(attempt)
    .thenRefuses(code)
    .holding({}),
);

test('a party that waits in an arena keeps its seats when it plays again, and nobody is moved', () =>
  given(partyOn('bw-1', ada, bo), reports('bw-1', open('other', 3), open('a', 3, [ada, bo])))
    .when(typed(play(ada)))
    .thenReads({ Bo: ['Ada takes you to a match of bedwars on bw-1.'] })
    .holding({})
    .withFreeSeats({ bedwars: 3 + 1 }));

test('a member whose move fails gives their seat back, and the others keep theirs', () =>
  given(partyOn('lobby-1', ada, bo), reports('bw-1', open('a', 2)), play(ada))
    .when(failToReach(bo, 'bw-1'))
    .holding({ ada: 'a' }));

test('a member who is in another game is asked, and one on the server of the leader is taken along', () =>
  given(partyOf(on(ada, 'sky-1'), on(bo, 'survival'), on(cy, 'sky-1')), reports('bw-1', open('a', 3)))
    .when(typed(play(ada)))
    .thenAnswers('Found a match of bedwars on bw-1. With you: Cy', 'In another game, and asked whether to come: Bo')
    .thenReads({ Ada: ['→ bw-1'], Bo: ['Ada is on bw-1. [Follow] Or type /party go'], Cy: takenTo('bw-1') }));

test('a leader who plays again on the way takes along the members who have got there first', () =>
  given(
    partyOn('lobby-1', ada, bo),
    reports('bw-1', open('a', 2)),
    reports('duels', open('d', 2, 0, 'duel')),
    play(ada),
  )
    .when(moveTo(bo, 'bw-1'))
    .when(play(ada, 'duel'))
    .holding({ ada: 'd', bo: 'd' }));

test('empty arenas take turns, and a stranger joins the one that is filling', () => {
  const maps = (busy) => ['a', 'b', 'c'].map((id) => (id === busy ? playing(id, 2, [ada, bo]) : open(id, 2)));
  let story = given().when(reports('bw-1', ...maps()));
  for (const [round, id] of ['a', 'b', 'c', 'a', 'b'].entries()) {
    const now = 1000 * (round + 1);
    story = story
      .after([ada, bo].map((player) => play(inLobby(player), 'bedwars', { now })))
      .holding({ ada: id, bo: id })
      .after(
        [ada, bo].map((player) => moveTo(player, 'bw-1')),
        reports('bw-1', ...maps(id)),
      )
      .after(
        [ada, bo].map((player) => moveTo(player, 'lobby-1')),
        reports('bw-1', ...maps()),
      );
  }
});

test('nobody is placed on a drained server, whose matches stay protected', () =>
  given(partyOf(inLobby(ada), on(bo, 'bw-1')), reports('bw-1', playing('a', 2, [bo]), open('b', 4, 2)), drain('bw-1'))
    .when(play(ada))
    .thenRefuses('no-room')
    .after(reports('bw-2', open('c', 4)), play(ada))
    .holding({ ada: 'c' })
    .withMoves({ ada: 'moving', bo: 'afterMatch' })
    .after(drain('bw-1', false), play(ada))
    .holding({ ada: 'b' }));

describe('a player without a party', () => {
  const found = (server) => `Found a match of bedwars on ${server}.`;
  const placed = [reports('bw-1', open('a', 1)), play(inLobby(ada))];

  test('plays alone, and is not moved if the arena is on their own server', () =>
    given(reports('bw-1', open('a', 2)))
      .when(play(inLobby(ada)))
      .thenReads({ Ada: [found('bw-1'), '→ bw-1'] })
      .when(play(on(bo, 'bw-1')))
      .thenReads({ Bo: [found('bw-1')] })
      .holding({ ada: 'a', bo: 'a' }));

  test('is called back to their own server if they may be on their way to another', () =>
    given(reports('duels', open('d', 1, 0, 'duel')), reports('bw-1', open('a', 1)), play(on(ada, 'bw-1'), 'duel'))
      .when(play(on(ada, 'bw-1')))
      .thenReads({ Ada: [found('bw-1'), '→ bw-1'] })
      .holding({ ada: 'a' }));

  test('gets a hold like any other if an arena still lists them, and they have left its server', () =>
    given(reports('bw-1', open('a', 2, [ada])))
      .when(play(inLobby(ada)))
      .holding({ ada: 'a' })
      .when(reports('bw-1', open('a', 2)))
      .withFreeSeats({ bedwars: 1 }));

  test('is told once why they could not be moved, and gives the seat back', () =>
    given(placed)
      .when(failToReach(ada, 'bw-2'))
      .thenReads({})
      .holding({ ada: 'a' })
      .when(failToReach(ada, 'bw-1', { detail: 'Whitelisted' }))
      .thenReads({ Ada: ['You could not be taken to bw-1: it did not let you in. It says: Whitelisted'] })
      .holding({})
      .when(failToReach(ada, 'bw-1'))
      .thenReads({}));

  test('holds their seat for 30 s at most', () =>
    given(placed).when(at(29_999)).holding({ ada: 'a' }).when(at(30_000)).holding({}));

  test('is not placed on a server that has been silent for 45 s', () =>
    given(reports('silent', open('a', 8, 7)), at(40_000), reports('alive', open('b', 8)))
      .when(play(inLobby(ada), 'bedwars', { now: 44_999 }))
      .holding({ ada: 'a' })
      .when(play(inLobby(bo), 'bedwars', { now: 45_000 }))
      .withFreeSeats({ bedwars: 7 }));

  test('finds no room in an overfull arena', () =>
    given(reports('bw-1', open('a', 2, 3)))
      .when(play(inLobby(ada)))
      .thenRefuses('no-room')
      .withFreeSeats({ bedwars: 0 }));
});
