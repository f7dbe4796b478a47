import { describe, expect, test } from 'vitest';
import { readSettings } from '../../infra/settings/settings.ts';
import { nextCheckAt } from '../../machines/queue/deadlines.ts';
import { newTicket } from '../../machines/queue/tickets.ts';
import {
  accept,
  ada,
  at,
  bo,
  cy,
  di,
  dropOut,
  hide,
  inTeamsOf,
  invite,
  later,
  leave,
  moveTo,
  on,
  open,
  partyOf,
  partyOn,
  playing,
  promote,
  reconnect,
  reports,
} from './given.ts';
import { cancels, given, queues } from './given-ticket.ts';

const MINUTE = 60_000;
const [full, free] = [reports('bw-1', playing('a', 8, 8)), reports('bw-1', open('a', 8))];
const pairWaits = () => given(partyOn('lobby-1', ada, bo), full, queues(ada));
const joins = (player) => [invite(on(player, 'lobby-1')), accept(on(player, 'lobby-1'))];
const toBoth = (line) => ({ Ada: [line], Bo: [line] });
const JOINED = 'You are in the queue for bedwars, at place 1.';

test('a party waits for a full game, is called when an arena opens, and is done when the game has all of it', () =>
  given(partyOn('lobby-1', ada, bo), full)
    .when(queues(ada))
    .thenIs('waiting', { ada: 'ready', bo: 'ready' })
    .reading(toBoth(JOINED))
    .when(free)
    .thenCalls({ ada: 'bw-1', bo: 'bw-1' })
    .after(moveTo(ada, 'bw-1'), moveTo(bo, 'bw-1'))
    .when(reports('bw-1', open('a', 8, [ada])))
    .thenCalls({ bo: 'bw-1' })
    .when(reports('bw-1', open('a', 8, [ada, bo])))
    .thenEnds('placed')
    .reading({}));

test('nobody can wait for a game that no server has reported', () =>
  given(partyOn('lobby-1', ada)).when(queues(ada)).thenRefuses('unknown-game'));

test('a cancelled ticket gets no seats', () =>
  pairWaits()
    .when(cancels)
    .reading(toBoth('You are no longer in the queue for bedwars.'))
    .when(free)
    .thenEnds('cancelled'));

test('players who cancel after their call read that it was too late', () =>
  pairWaits()
    .after(free)
    .when(cancels)
    .reading(toBoth('You are out of the queue for bedwars, but were already on your way to a match.')));

describe('a ticket follows its party', () => {
  test('a new member reads the place, and gets a seat', () =>
    pairWaits()
      .after(invite(on(cy, 'lobby-1')))
      .when(accept(on(cy, 'lobby-1')))
      .reading({ Cy: [JOINED] })
      .when(free)
      .thenCalls({ ada: 'bw-1', bo: 'bw-1', cy: 'bw-1' }));

  test('a party that has lost a member fits into the last seat', () =>
    pairWaits()
      .when(reports('bw-1', open('a', 8, 7)))
      .thenIs('waiting', { ada: 'ready', bo: 'ready' })
      .when(leave(bo))
      .thenCalls({ ada: 'bw-1' }));

  test('it keeps its place and its timeout through a new member, a new leader, a reconnect and a second request', () => {
    const { rank, since, endsAt } = pairWaits().ticket;
    const { ticket } = pairWaits().after(at(MINUTE), joins(cy), promote(bo), dropOut(ada), reconnect(ada), queues(bo));
    expect(ticket).toMatchObject({ state: 'waiting', leaderId: bo.id, rank, since, endsAt });
  });

  test('the members are called without a leader who has left', () =>
    given(partyOn('lobby-1', ada, bo, cy), full, queues(ada), leave(ada))
      .when(free)
      .thenCalls({ bo: 'bw-1', cy: 'bw-1' }));

  test.each([
    ['a member who is away', dropOut(bo), { ada: 'bw-1' }],
    ['a hidden member', hide(bo), { ada: 'bw-1' }],
    ['a leader who is away', dropOut(ada), { bo: 'bw-1' }],
    ['a hidden leader', hide(ada), { bo: 'bw-1' }],
  ])('%s gets no seat, and nobody reads about it', (_, step, seats) =>
    pairWaits().when(step).reading({}).when(free).thenCalls(seats),
  );

  test('a member who is back reads the place, and gets a seat', () =>
    pairWaits()
      .after(dropOut(bo))
      .when(reconnect(bo, { server: 'lobby-1', now: MINUTE }))
      .reading({ Bo: [JOINED] })
      .when(free)
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

  test('while all are away, seats go by, and the first who is back within the grace is called', () =>
    pairWaits()
      .after(dropOut(ada), dropOut(bo))
      .when(free)
      .thenIs('gathering', { ada: 'absent', bo: 'absent' })
      .withTimersAt(30_000, 2 * MINUTE)
      .when(reconnect(bo, { server: 'lobby-1', now: 2 * MINUTE - 1 }))
      .thenCalls({ bo: 'bw-1' }));

  test('it ends when all have been hidden for as long as the grace', () =>
    pairWaits()
      .after(hide(ada), later(MINUTE, hide(bo)))
      .when(at(3 * MINUTE - 1))
      .thenIs('gathering', { ada: 'absent', bo: 'absent' })
      .when(at(3 * MINUTE))
      .thenEnds('absent'));
});

describe('a party that is too large', () => {
  const twoAgainstTwo = reports('bw-1', inTeamsOf(2, playing('a', 4, 4)));

  test('is refused at once', () =>
    given(partyOn('lobby-1', ada, bo, cy), twoAgainstTwo)
      .when(queues(ada))
      .thenRefuses('party-too-large'));

  test('is refused even if one of its members is still in a match', () =>
    given(partyOf(on(ada, 'lobby-1'), on(bo, 'lobby-1'), on(cy, 'duels-1')), twoAgainstTwo)
      .after(reports('duels-1', playing('d', 2, [cy], 'duel')))
      .when(queues(ada))
      .thenRefuses('party-too-large'));

  test('loses its ticket when it grows', () =>
    given(partyOn('lobby-1', ada, bo), twoAgainstTwo, queues(ada))
      .after(joins(cy))
      .thenEnds('too-large'));

  test('for a team, and fills an arena alone, waits for a member who is away', () =>
    given(partyOn('lobby-1', ada, bo, cy, di), twoAgainstTwo, queues(ada), dropOut(di))
      .when(reports('bw-1', inTeamsOf(2, open('a', 4))))
      .thenIs('waiting', { ada: 'ready', bo: 'ready', cy: 'ready', di: 'absent' })
      .when(reconnect(di, { server: 'lobby-1' }))
      .thenCalls({ ada: 'bw-1', bo: 'bw-1', cy: 'bw-1', di: 'bw-1' }));

  test('for a team, and no longer fills an arena, is not told that it has grown', () => {
    const line = [expect.not.stringContaining('become too large')];
    given(partyOn('lobby-1', ada, bo, cy, di), twoAgainstTwo, queues(ada))
      .when(leave(di))
      .thenEnds('too-large')
      .reading({ Ada: line, Bo: line, Cy: line });
  });
});

describe('the timeout', () => {
  const boPlays = (now) => [moveTo(bo, 'duels-1', { now }), reports('duels-1', playing('d', 2, [bo], 'duel'))];
  const boIsDone = (now) => [later(now, reports('duels-1', open('d', 2, [], 'duel'))), moveTo(bo, 'lobby-1')];

  test('ends a ticket after 15 minutes, even if seats come free at that moment', () =>
    pairWaits()
      .when(at(15 * MINUTE - 1))
      .thenIs('waiting', { ada: 'ready', bo: 'ready' })
      .when(later(15 * MINUTE, free))
      .thenEnds('timed-out')
      .reading(toBoth(expect.stringContaining('no longer in the queue'))));

  test("does not count the 20 minutes and the 10 minutes of a member's two matches", () =>
    pairWaits()
      .after(boPlays(5 * MINUTE), boIsDone(25 * MINUTE), boPlays(26 * MINUTE), boIsDone(36 * MINUTE))
      .when(at(45 * MINUTE - 1))
      .thenIs('waiting', { ada: 'ready', bo: 'ready' })
      .when(at(45 * MINUTE))
      .thenEnds('timed-out'));

  test('ends the wait for a match that never ends, after two hours', () =>
    pairWaits()
      .after(boPlays(MINUTE))
      .when(at(121 * MINUTE - 1))
      .thenIs('gathering', { ada: 'ready', bo: 'in-match' })
      .when(at(121 * MINUTE))
      .thenEnds('timed-out'));
});

test('members hear how far they have come after 30 s, 1 min and 2 min, and then every 2 min', () => {
  const times = [0];
  while (times.length < 7) times.push(nextCheckAt(0, times.at(-1)));
  expect(times.map((ms) => ms / MINUTE)).toEqual([0, 0.5, 1, 2, 4, 6, 8]);
});

describe("a new ticket's place", () => {
  const rankAt = (seconds, more) =>
    newTicket({ id: 'ticket', game: 'bedwars', lastRank: 0, ...more }, readSettings({}, 'dev'), seconds * 1e6).rank;

  test('is a minute earlier with `quelea.queue.priority`', () =>
    expect(rankAt(1000, { permissions: ['quelea.queue.priority'] })).toBe(rankAt(940, { permissions: ['other'] })));

  test('is behind the last ticket, even if the clock has gone back', () =>
    expect(rankAt(900, { lastRank: rankAt(1000) })).toBeGreaterThan(rankAt(1000)));
});
