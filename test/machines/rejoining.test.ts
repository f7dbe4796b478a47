import { describe, expect, test } from 'vitest';
import { dropoutOf, isOfferDue, matchToRejoin } from '../../machines/game-server/rejoining.ts';
import { findMember } from '../../machines/party/schema.ts';
import {
  ada,
  alone,
  at,
  bo,
  dropOut,
  inTeamsOf,
  later,
  moveTo,
  on,
  open,
  partyOn,
  play,
  playing,
  reconnect,
  reports,
  withSettings,
} from './given.ts';
import { afterReport, serverWith } from './seating.ts';
import { contextIn, serverIn } from './world.ts';

const MINUTE = 60_000;
const DROPPED_AT = MINUTE;
const dropout = dropoutOf({ server: 'bw-1', connectionId: 'first' }, DROPPED_AT, 0);
const match = (players, more) => ({ ...inTeamsOf(1, playing('a', 2, players)), ...more });
const begun = (more) => ({ ...inTeamsOf(1, playing('a', 2, [ada, bo]), [ada], [bo]), ...more });
const THE_MATCH = { place: { server: 'bw-1', arenaId: 'a' }, game: 'bedwars', since: 0, team: 1 };

/** Each of the `later` reports is a time and an arena, and may have a run's id. */
const after = (first, ...laterReports) =>
  laterReports.reduce(
    (server, [now, arena, runId]) => afterReport(server, { arenas: [arena], runId }, now),
    serverWith(first),
  );

describe('a player who has lost their connection', () => {
  test.each([
    ['still lists them', []],
    ['has stopped listing them', [[DROPPED_AT + 1000, match([ada])]]],
    ['noticed five seconds before their proxy', [[DROPPED_AT - 5000, match([ada])]]],
  ])('may return to their team if the game %s', (_, laterReports) =>
    expect(matchToRejoin(after(begun(), ...laterReports), bo.id, dropout)).toEqual(THE_MATCH),
  );

  const [soon, afterwards] = [DROPPED_AT + 1000, DROPPED_AT + 2000];
  test.each([
    ['they were out of the match already', begun(), [DROPPED_AT - 5001, match([ada])]],
    ['the match had not begun', open('a', 2, [ada, bo]), [soon, begun()]],
    ['the match is over', begun(), [soon, open('a', 2, [ada, bo])]],
    ['the arena has begun its next match', begun(), [soon, open('a', 2)], [afterwards, begun()]],
    ['the match has another id', begun({ match: 'first' }), [soon, begun({ match: 'second' })]],
    ['the server has been restarted', begun(), [1, begun(), 'first run'], [soon, begun(), 'second run']],
    ['the game says `rejoin: false`', begun(), [soon, begun({ rejoin: false })]],
    ['they left ten minutes ago', begun(), [soon, match([ada])], [soon + 10 * MINUTE, match([ada])]],
  ])('has no way back if %s', (_, ...story) => expect(matchToRejoin(after(...story), bo.id, dropout)).toBeUndefined());

  test('has no way back if the game has dropped them since their return', () => {
    const server = after(begun(), [afterwards, match([ada])]);
    const returnedAt = (time) => matchToRejoin(server, bo.id, { ...dropout, returnedAt: time });
    expect([returnedAt(soon), returnedAt(afterwards)]).toEqual([undefined, THE_MATCH]);
  });

  test('with a proxy that died unnoticed may return although the game dropped them well before', () => {
    const unnoticed = dropoutOf({ server: 'bw-1' }, DROPPED_AT, 45_000);
    expect(matchToRejoin(after(begun(), [DROPPED_AT - 45_000, match([ada])]), bo.id, unnoticed)).toEqual(THE_MATCH);
  });

  test.each([
    ['gets the offer just within five minutes', { connectionId: 'second' }, 5 * MINUTE - 1, true],
    ['gets none after five minutes', { connectionId: 'second' }, 5 * MINUTE, false],
    ['gets none while hidden', { connectionId: 'second', hidden: true }, 0, false],
    ['gets none if their proxy was only cut off', { connectionId: 'first' }, 0, false],
  ])('%s', (_, presence, afterMs, isDue) => expect(isOfferDue(dropout, presence, DROPPED_AT + afterMs)).toBe(isDue));
});

describe('a member who takes the way back', () => {
  const { given } = withSettings({ QUELEA_PROXY_TIMEOUT: '1h' });
  const rejoins = ({ id }) => ({
    commands(party, world) {
      const [actor, found] = [findMember(party, id), matchToRejoin(serverIn(world, 'bw-1'), id, dropout)];
      return [{ type: 'rejoin', actorId: id, actor, context: contextIn(world, { members: [actor] }), match: found }];
    },
  });
  const isBack = [
    ...partyOn('bw-1', ada, bo),
    reports('bw-1', begun()),
    dropOut(bo, { now: DROPPED_AT }),
    reconnect(bo, { server: 'lobby-1' }),
  ];

  test('is sent there alone, and the game is told that it is a return to their team', () =>
    given(isBack, reports('bw-1', match([ada])))
      .when(rejoins(bo))
      .thenReads({ Bo: ['→ bw-1'] })
      .holdingWith(['matchSince', 'team'], { bo: [0, 1] }));

  test('is announced to a game that has listed them all along, until well after their arrival', () =>
    given(isBack, rejoins(bo), moveTo(bo, 'bw-1'))
      .when(reports('bw-1', begun()))
      .holding({ bo: 'a' })
      .when(later(DROPPED_AT + 3000, reports('bw-1', begun())))
      .holding({}));

  test('is refused once the match is over', () =>
    given(isBack, reports('bw-1', open('a', 2)))
      .when(rejoins(bo))
      .thenRefuses('no-match-to-rejoin'));

  test('is awaited no longer if the match ends while they are on their way', () =>
    given(isBack, rejoins(bo))
      .when(reports('bw-1', open('a', 2)))
      .holding({}));

  test('and never arrives is not barred from their next match', () =>
    given(isBack, rejoins(bo), reports('bw-2', open('b', 2)), at(DROPPED_AT + 30_000))
      .when(alone(play(on(bo, 'lobby-1'))))
      .holding({ bo: 'b' }));
});
