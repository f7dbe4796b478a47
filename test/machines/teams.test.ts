import { describe, expect, test } from 'vitest';
import { chooseArena } from '../../machines/game-server/placement.ts';
import {
  ada,
  alone,
  bo,
  cy,
  di,
  ed,
  go,
  inTeamsOf,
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
  withSettings,
} from './given.ts';
import { afterReport, idsFor, place, placeAll, serverWith } from './seating.ts';

const { given } = withSettings();
const [flo, gus, hal] = ['Flo', 'Gus', 'Hal'].map(named);
const fourAgainstFour = (players = [], ...teams) => inTeamsOf(4, open('a', 8, players), ...teams);
const teamsOf = (arena, sizes) => placeAll([serverWith(arena)], sizes).map(({ teams }) => teams?.join(''));

describe('a party goes where all of it fits into one team', () => {
  test('so of three, three and two, the pair does not get the last two seats of a four against four', () =>
    expect(teamsOf(fourAgainstFour(), [3, 3, 2, 1, 1])).toEqual(['000', '111', undefined, '0', '1']));

  test('and into the fullest such team, which keeps the large gaps', () =>
    expect(teamsOf(inTeamsOf(4, open('a', 16)), [2, 3, 1, 2, 4, 4])).toEqual(['00', '111', '1', '00', '2222', '3333']));

  test('and passes over a fuller arena whose free seats are on different teams', () => {
    const split = fourAgainstFour([ada, bo, cy, di, ed, flo], [ada, bo, cy], [di, ed, flo]);
    const server = serverWith(split, inTeamsOf(4, open('empty', 8)));
    expect(place([server], idsFor('pair', 2)).arenaId).toBe('empty');
  });

  test('and keeps its team if it plays again', () => {
    const [, { servers }] = placeAll([serverWith(inTeamsOf(4, open('a', 12)))], [3, 2]);
    expect(place(servers, idsFor('party1', 2)).teams).toEqual([1, 1]);
  });

  test('and the game is told the team of a member who is in the arena already, and had none', () =>
    given(partyOf(on(ada, 'bw-1'), on(bo, 'lobby-1')), reports('bw-1', fourAgainstFour([ada])))
      .when(play(ada))
      .holding({ ada: 'a', bo: 'a' }));

  test('and joins the team of a member whom the play leaves out, and who is in that arena already', () =>
    given(
      partyOf(on(ada, 'lobby-1'), on(bo, 'bw-1')),
      prefers(bo, 'off'),
      reports('bw-1', fourAgainstFour([cy, di, bo], [cy, di], [bo])),
    )
      .when(play(ada))
      .holdingWith(['team'], { ada: [1] }));

  test('and gets no team in an arena without teams', () =>
    given(partyOn('lobby-1', ada, bo), reports('bw-1', open('a', 8)))
      .when(play(ada))
      .holdingWith(['team'], { ada: [undefined], bo: [undefined] }));
});

describe('a party that is larger than a team', () => {
  test('is refused, although the arena has seats enough', () =>
    given(partyOn('lobby-1', ada, bo, cy), reports('bw-1', inTeamsOf(2, open('a', 8))))
      .when(play(ada))
      .thenRefuses('party-too-large'));

  test('may have an arena that it fills alone, as two friends in a duel', () =>
    expect(teamsOf(inTeamsOf(1, open('a', 2)), [2])).toEqual(['01']));

  test('does not get that duel while anybody is in it', () =>
    expect(teamsOf(inTeamsOf(1, open('a', 2)), [1, 2])).toEqual(['0', undefined]));

  test('does not get that duel if `maxPartySize` forbids it', () =>
    expect(teamsOf({ ...inTeamsOf(1, open('a', 2)), maxPartySize: 1 }, [2])).toEqual([undefined]));

  test('is spread over as few teams as possible if `maxPartySize` allows it', () =>
    expect(teamsOf({ ...inTeamsOf(2, open('a', 8)), maxPartySize: 3 }, [1, 3, 4, 3, 1])).toEqual([
      '0',
      '110',
      undefined,
      '223',
      '3',
    ]));

  test('does not get single seats on three teams, whatever `maxPartySize` says', () => {
    const arena = inTeamsOf(2, open('a', 6, [ada, bo, cy]), [ada], [bo], [cy]);
    expect(teamsOf({ ...arena, maxPartySize: 3 }, [3])).toEqual([undefined]);
  });
});

test('`maxPartySize` also limits the parties of an arena without teams', () =>
  expect(placeAll([serverWith({ ...open('a', 8), maxPartySize: 2 })], [3, 2]).map(({ arenaId }) => arenaId)).toEqual([
    undefined,
    'a',
  ]));

describe('who is on which team', () => {
  const trioHasArrived = [
    ...partyOn('lobby-1', ada, bo, cy),
    reports('bw-1', fourAgainstFour([flo, gus], [flo, gus])),
    play(ada),
    ...[ada, bo, cy].map((player) => moveTo(player, 'bw-1')),
    reports('bw-1', fourAgainstFour([flo, gus, ada, bo, cy])),
  ];
  const diPlays = alone(play(on(di, 'lobby-1')));

  test('is remembered after the holds have ended, while the players are listed', () =>
    given(trioHasArrived)
      .when(diPlays)
      .holdingWith(['team'], { di: [1] }));

  test("is overridden by a report's teams", () =>
    given(trioHasArrived, reports('bw-1', fourAgainstFour([flo, gus, ada, bo, cy], [ada, bo, cy], [flo, gus])))
      .when(diPlays)
      .holdingWith(['team'], { di: [0] }));

  describe('for a player whom the game has stopped listing, and lists again', () => {
    const [onSecondTeam, empty] = [fourAgainstFour([ada], [], [ada]), fourAgainstFour()];
    const teamOfAda = (between, arena, now) =>
      afterReport(afterReport(serverWith(onSecondTeam), { arenas: [between] }), { arenas: [arena] }, now).arenas[0]
        .teamOf[ada.id];
    const others = [bo, cy, di, ed];

    test('is the same as before, since a late game may have gone by their old hold', () =>
      expect(teamOfAda(empty, fourAgainstFour([ada]), 29_999)).toBe(1));

    test.each([
      ['after 30 s', empty, fourAgainstFour([ada]), 30_000],
      ['after a match', { ...empty, state: 'playing' }, fourAgainstFour([ada]), 0],
      ['once that team is full', empty, fourAgainstFour([ada, ...others], [], others), 0],
    ])('is forgotten %s', (_, ...reports) => expect(teamOfAda(...reports)).toBeUndefined());
  });

  test('is known for a player who took their seat unreported, and was then called elsewhere in vain', () =>
    given(
      reports('bw-1', fourAgainstFour([flo], [], [flo])),
      reports('duel-1', open('d', 2, [], 'duel')),
      alone(play(on(ada, 'lobby-1'))),
      alone(play(on(ada, 'lobby-1'), 'duel')),
      reports('bw-1', fourAgainstFour([ada, bo, cy, gus], [bo, cy, gus])),
    )
      .when(diPlays)
      .holdingWith(['team'], { di: [0], ada: [undefined] }));

  test('is known for a player whose hold a late report has ended, and whom the game has seated by it after that match', () =>
    given(
      reports('bw-1', fourAgainstFour([flo], [], [flo])),
      alone(play(on(ada, 'lobby-1'))),
      reports('bw-1', { ...fourAgainstFour([flo]), state: 'playing' }),
      reports('bw-1', fourAgainstFour([ada, bo, cy, gus], [bo, cy, gus])),
    )
      .when(diPlays)
      .holdingWith(['team'], { di: [0] }));

  test('is guessed for listed players without a team: they fill the fullest team that has room', () =>
    expect(teamsOf(fourAgainstFour([ada, bo, cy, di, ed], [], [ada, bo]), [4, 3])).toEqual([undefined, '000']));
});

describe('the members of a leader who has walked into an arena', () => {
  const walksIn = (arena) =>
    given(partyOn('lobby-1', ada, bo, cy), reports('bw-1', fourAgainstFour()), moveTo(ada, 'bw-1')).when(
      reports('bw-1', arena),
    );

  test("get seats on the leader's team", () =>
    walksIn(fourAgainstFour([ada], [], [ada])).holdingWith(['team'], { bo: [1], cy: [1] }));

  test('get a team that takes the leader too, if the game names none', () =>
    walksIn(fourAgainstFour([flo, gus, ada], [flo, gus])).holdingWith(['team'], { bo: [1], cy: [1] }));

  test("get no seats on the other team if the leader's is too full", () =>
    walksIn(fourAgainstFour([flo, gus, ada], [flo, gus, ada])).holding({}));

  test("may come later, and still get the leader's team", () =>
    given(partyOn('lobby-1', ada, bo), prefers(bo, 'off'), moveTo(ada, 'bw-1'))
      .when(reports('bw-1', fourAgainstFour([flo, gus, hal, ada], [flo, gus, hal], [ada])))
      .when(go(bo))
      .holdingWith(['team'], { bo: [1] }));
});

describe("a game that fills a party's team before the party is there", () => {
  const overfills = (...others) =>
    given(partyOn('lobby-1', ada, bo), reports('bw-1', fourAgainstFour()), play(ada)).when(
      reports('bw-1', fourAgainstFour(others, others)),
    );

  test('gets the party on another team', () => overfills(flo, gus, hal).holdingWith(['team'], { ada: [1], bo: [1] }));

  test('keeps it on that team as long as it fits', () =>
    overfills(flo, gus).holdingWith(['team'], { ada: [0], bo: [0] }));
});

describe('a private game', () => {
  const privately = { isPrivate: true };
  const pair = idsFor('pair', 2);
  const isOffered = (server) => place([server], ['stranger']).arenaId !== undefined;

  test('needs an empty arena, and its game is told', () =>
    given(partyOn('lobby-1', ada, bo), reports('bw-1', open('begun', 8, 1), open('empty', 8)))
      .when(play(ada, 'bedwars', privately))
      .holdingWith(['arenaId', 'isPrivate'], { ada: ['empty', true], bo: ['empty', true] }));

  test('is never played in a drop-in arena', () =>
    expect(place([serverWith({ ...open('a', 8), dropIn: true })], pair, privately).arenaId).toBeUndefined());

  test.each([
    [2, '01'],
    [5, '01010'],
    [9, '012012012'],
  ])('of %i players is dealt evenly over as few teams as can play', (size, teams) =>
    expect(place([serverWith(inTeamsOf(4, open('a', 16)))], idsFor('party', size), privately).teams.join('')).toBe(
      teams,
    ),
  );

  test('takes nobody else while its players are on their way', () =>
    expect(isOffered(place([serverWith(fourAgainstFour())], pair, privately).servers[0])).toBe(false));

  const hasArrived = [
    ...partyOf(on(ada, 'lobby-1'), on(bo, 'lobby-1')),
    prefers(bo, 'off'),
    reports('bw-1', fourAgainstFour()),
    play(on(ada, 'lobby-1'), 'bedwars', privately),
    moveTo(ada, 'bw-1'),
    reports('bw-1', fourAgainstFour([ada])),
  ];
  const stranger = alone(play(on(di, 'lobby-1')));

  test('takes nobody else while its players wait in the arena', () =>
    given(hasArrived).when(stranger).thenRefuses('no-room'));

  test('takes a member who follows later', () =>
    given(hasArrived)
      .when(go(bo))
      .holdingWith(['team', 'isPrivate'], { bo: [1, true] }));

  test.each([
    ['the arena is empty again', [fourAgainstFour()]],
    ['it has been played, even if its players stay', [inTeamsOf(4, playing('a', 8, [ada])), fourAgainstFour([ada])]],
    ['the arena has been empty, and a stranger has walked in', [fourAgainstFour(), fourAgainstFour([flo])]],
  ])('ends when %s', (_, arenas) =>
    given(hasArrived, ...arenas.map((arena) => reports('bw-1', arena)))
      .when(stranger)
      .holdingWith(['isPrivate'], { di: [undefined] }),
  );
});

test('of equally full arenas, the one with least room on one team is chosen, and then the first by name', () => {
  const arena = (id, ...sizes) => {
    const teams = sizes.map((size, team) => idsFor(`${id}${team}`, size));
    return { id, game: 'bedwars', seats: 8, teamSize: 4, state: 'open', playerIds: teams.flat(), teams };
  };
  const chosen = (...arenas) => {
    const server = serverWith(...arenas);
    const servers = [{ ...server, arenas: server.arenas.map((each) => ({ ...each, turnAt: 0 })) }];
    return chooseArena({ servers, ahead: [] }, { game: 'bedwars', refusedBy: [] }, [{ id: 'solo' }]).place.arenaId;
  };

  expect([chosen(arena('a', 4, 2), arena('b', 3, 3)), chosen(arena('b', 4, 2), arena('a', 4, 2))]).toEqual(['b', 'a']);
});
