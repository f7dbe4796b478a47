import { describe, expect, test } from 'vitest';
import { newsOfCalls } from '../../machines/queue/tickets.ts';
import { ada, at, bo, dropOut, failToReach, later, moveTo, open, partyOn, playing, reports } from './given.ts';
import { given, queues } from './given-ticket.ts';
import { idsFor, place, serverWith } from './seating.ts';

const free = (server = 'bw-1') => reports(server, open('a', 8));
const pairIsCalled = () => given(partyOn('lobby-1', ada, bo), reports('bw-1', playing('a', 8, 8)), queues(ada), free());
const BOTH_READY = { ada: 'ready', bo: 'ready' };
const BACK = ['You are back in the queue for bedwars, and have kept your place: 1.'];

describe('a called party waits again at its old place', () => {
  test.each([
    ['its leader is turned away', failToReach(ada, 'bw-1')],
    ['a member is turned away', failToReach(bo, 'bw-1')],
    ['the match begins without it', reports('bw-1', playing('a', 8, 8))],
    ['others take its seats', reports('bw-1', open('a', 8, 7))],
  ])('when %s', (_, setback) => {
    const { ticket } = pairIsCalled()
      .when(later(5000, setback))
      .thenIs('waiting', BOTH_READY)
      .reading({ Ada: BACK, Bo: BACK });
    expect(ticket.rank).toBe(pairIsCalled().ticket.rank);
  });

  test('when a member is turned away after the leader has got there', () =>
    pairIsCalled().after(moveTo(ada, 'bw-1')).when(failToReach(bo, 'bw-1')).thenIs('waiting', BOTH_READY));
});

describe('a party that was turned away', () => {
  test('goes straight to another server that has room', () =>
    pairIsCalled()
      .after(free('bw-2'))
      .when(failToReach(ada, 'bw-1'))
      .thenCalls({ ada: 'bw-2', bo: 'bw-2' })
      .reading({}));

  test('takes the next seats on another server', () =>
    pairIsCalled().after(failToReach(ada, 'bw-1')).when(free('bw-2')).thenCalls({ ada: 'bw-2', bo: 'bw-2' }));

  test('avoids the only server for 10 s, and twice as long after each refusal, up to two minutes', () => {
    let [story, now] = [pairIsCalled(), 0];
    for (const seconds of [10, 20, 40, 80, 120, 120]) {
      now += seconds * 1000;
      story = story
        .after(failToReach(ada, 'bw-1'))
        .when(at(now - 1))
        .thenIs('waiting', BOTH_READY)
        .when(at(now))
        .thenCalls({ ada: 'bw-1', bo: 'bw-1' });
    }
  });

  test('does not avoid a server whose match has merely begun without it', () =>
    pairIsCalled()
      .after(reports('bw-1', playing('a', 8, 8)))
      .when(free())
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));
});

describe('seats that are not used', () => {
  test('keep the whole party from seats for a minute, and then it is called again', () =>
    pairIsCalled()
      .when(at(30_000))
      .thenIs('gathering', { ada: 'barred', bo: 'barred' })
      .when(at(89_999))
      .thenIs('gathering', { ada: 'barred', bo: 'barred' })
      .when(at(90_000))
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

  test('do not put a party back in the queue once one of its members is in the arena', () =>
    pairIsCalled()
      .after(moveTo(ada, 'bw-1'), reports('bw-1', open('a', 8, [ada])))
      .when(at(30_000))
      .thenEnds('placed'));

  test('by players who have all lost their connection leave the ticket its place for the grace', () => {
    const logsOff = (player) => ({
      ...dropOut(player),
      effects: [{ type: 'releaseSeats', playerIds: [player.id], areGone: true }],
    });
    pairIsCalled().after(logsOff(bo)).when(logsOff(ada)).thenIs('gathering', { ada: 'absent', bo: 'absent' });
  });
});

describe('what held seats tell their tickets', () => {
  const heldFor = (server, id, call = 1) => place([server], idsFor(id, 2), { ticket: { id, call } }).servers[0];
  const first = heldFor(serverWith(open('a', 8)), 'first');

  test('new holds are no news', () => expect(newsOfCalls([], first.holds)).toEqual([]));

  test('holds that end before anybody has come end their own call alone', () => {
    const both = heldFor(first, 'second', 3);
    expect(newsOfCalls(both.holds, first.holds)).toEqual([
      { ticketId: 'second', call: 3, events: [{ type: 'holdsEnded' }] },
    ]);
  });

  test('players who are in the arena already have arrived with their call', () => {
    const { holds } = heldFor(serverWith({ ...open('a', 8), playerIds: idsFor('here', 2) }), 'here');
    expect(newsOfCalls([], holds)).toEqual([
      { ticketId: 'here', call: 1, events: [{ type: 'playerArrived' }, { type: 'holdsEnded' }] },
    ]);
  });

  test('the holds of a play without a ticket are no news', () =>
    expect(newsOfCalls(place([serverWith(open('a', 8))], [ada.id]).servers[0].holds, [])).toEqual([]));
});
