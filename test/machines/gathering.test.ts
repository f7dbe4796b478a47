import { describe, expect, test } from 'vitest';
import { ada, at, bo, cy, later, moveTo, on, open, partyOf, partyOn, playing, prefers, reports } from './given.ts';
import { comesAlong, given, queues } from './given-ticket.ts';

const [full, free] = [reports('bw-1', playing('a', 8, 8)), reports('bw-1', open('a', 8))];
const withBoOn = (server) => partyOf(on(ada, 'lobby-1'), on(bo, server));
const duelOf = (...players) => reports('duels-1', playing('d', 2, players, 'duel'));
const duelIsOver = reports('duels-1', open('d', 2, [], 'duel'));
const JOINED = 'You are in the queue for bedwars, at place 1.';
const READY = 'Your party is ready for bedwars.';

describe('a member in a running match', () => {
  const boIsPlaying = (arenas) => given(withBoOn('duels-1'), duelOf(bo), arenas);

  test('is waited for although an arena has room, and the leader may go now', () =>
    boIsPlaying(free)
      .when(queues(ada))
      .thenIs('gathering', { ada: 'ready', bo: 'in-match' })
      .reading({
        Ada: [JOINED, 'Waiting until their match is over: Bo [Go now] Or type /party play bedwars now'],
        Bo: [JOINED, 'Your place in the queue for bedwars is kept until your match is over.'],
      }));

  test('is called as soon as their game has sent them to a lobby', () =>
    boIsPlaying(free)
      .after(queues(ada))
      .when(later(10_000, duelIsOver))
      .thenIs('gathering', { ada: 'ready', bo: 'match-over' })
      .when(moveTo(bo, 'lobby-2', { now: 10_500 }))
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

  test('is called three seconds after the match, without being asked, if their game keeps them', () =>
    boIsPlaying(free)
      .after(queues(ada), later(10_000, duelIsOver))
      .when(at(12_999))
      .thenIs('gathering', { ada: 'ready', bo: 'match-over' })
      .withTimersAt(13_000, 30_000)
      .when(at(13_000))
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

  test('makes the party ready when the match is over, and all read so', () =>
    boIsPlaying(full)
      .after(queues(ada), duelIsOver)
      .when(moveTo(bo, 'lobby-1'))
      .thenIs('waiting', { ada: 'ready', bo: 'ready' })
      .reading({ Ada: [READY], Bo: [READY] }));

  test('is left behind by a leader who goes now', () =>
    boIsPlaying(free)
      .after(queues(ada))
      .when(queues(ada, { goesNow: true }))
      .thenCalls({ ada: 'bw-1' }));

  test('reads that they are no longer waited for, if the leader goes now and the game is full', () =>
    boIsPlaying(full)
      .after(queues(ada))
      .when(queues(ada, { goesNow: true }))
      .thenIs('waiting', { ada: 'ready', bo: 'left-out' })
      .reading({ Ada: [READY], Bo: [expect.stringMatching(/^Your party is in the queue for bedwars without you\./)] }));

  test('who was left out is waited for again if they ask to come, until the leader goes now once more', () =>
    boIsPlaying(full)
      .after(queues(ada, { goesNow: true }))
      .when(comesAlong(bo))
      .thenIs('gathering', { ada: 'ready', bo: 'in-match' })
      .when(queues(ada, { goesNow: true }))
      .thenIs('waiting', { ada: 'ready', bo: 'left-out' }));

  test('is counted again after `now`, if they are back in a lobby before the call', () =>
    boIsPlaying(full)
      .after(queues(ada, { goesNow: true }), duelIsOver, moveTo(bo, 'lobby-1'))
      .when(free)
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

  test('is not waited for if they do not follow', () =>
    boIsPlaying(free).after(prefers(bo, 'off')).when(queues(ada)).thenCalls({ ada: 'bw-1' }));

  test('is waited for even if their match begins while the party waits', () =>
    given(withBoOn('lobby-1'), full, queues(ada), moveTo(bo, 'duels-1'), duelOf(bo))
      .when(free)
      .thenIs('gathering', { ada: 'ready', bo: 'in-match' }));
});

describe('a leader', () => {
  test('who asks from within a match is not waited for, but the members in that match are', () =>
    given(partyOn('duels-1', ada, bo), duelOf(ada, bo), free)
      .when(queues(ada))
      .thenIs('gathering', { ada: 'ready', bo: 'in-match' })
      .when(duelOf(ada))
      .when(moveTo(bo, 'lobby-1'))
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

  test('who begins a match after asking is waited for, even after `now`', () =>
    given(partyOn('duels-1', ada), duelIsOver, full, queues(ada, { goesNow: true }), duelOf(ada))
      .when(free)
      .thenIs('gathering', { ada: 'in-match' }));

  test('who asked from within one match is waited for in their next', () =>
    given(partyOn('duels-1', ada), duelOf(ada), full, queues(ada), duelIsOver, duelOf(ada))
      .when(free)
      .thenIs('gathering', { ada: 'in-match' }));

  test('who walks off does not get the members asked who were with them', () =>
    given(partyOn('survival', ada, bo), full, queues(ada))
      .when(moveTo(ada, 'staff-room'))
      .thenIs('waiting', { ada: 'ready', bo: 'ready' }));
});

describe.each([
  ['on a server that is no lobby', withBoOn('survival')],
  ['with `follow ask`', [...withBoOn('lobby-1'), prefers(bo, 'ask')]],
])('a member %s', (_, party) => {
  test('is asked, and the party waits 15 s', () =>
    given(party, free)
      .when(queues(ada))
      .thenIs('gathering', { ada: 'ready', bo: 'asked' })
      .withTimersAt(15_000, 30_000)
      .reading({
        Ada: [JOINED, 'Asked whether to come along: Bo [Go now] Or type /party play bedwars now'],
        Bo: [
          JOINED,
          'Are you coming along to bedwars? Your party waits 15 s for your answer. [Come along] Or type /party come',
        ],
      }));

  test('who says yes in the last moment is taken along', () =>
    given(party, free, queues(ada))
      .when(later(14_999, comesAlong(bo)))
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

  test('who says nothing is left behind', () =>
    given(party, free, queues(ada)).when(at(15_000)).thenCalls({ ada: 'bw-1' }));

  test('gets no more time because the leader asks again', () =>
    given(party, free, queues(ada), later(10_000, queues(ada)))
      .when(at(15_000))
      .thenCalls({ ada: 'bw-1' }));

  test('may still say yes while the party waits for seats', () =>
    given(party, full, queues(ada))
      .when(at(15_000))
      .thenIs('waiting', { ada: 'ready', bo: 'unanswered' })
      .reading({
        Ada: ['Left out, for not answering: Bo', READY],
        Bo: ['You have not answered, so your party may go to bedwars without you. [Come along] Or type /party come'],
      })
      .after(later(60_000, comesAlong(bo)))
      .when(free)
      .thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

  test('is not asked by a leader who goes now', () =>
    given(party, free)
      .when(queues(ada, { goesNow: true }))
      .thenCalls({ ada: 'bw-1' }));
});

test('an asked member who walks into a lobby needs to answer no more', () =>
  given(withBoOn('survival'), free, queues(ada)).when(moveTo(bo, 'lobby-2')).thenCalls({ ada: 'bw-1', bo: 'bw-1' }));

test('a member with `follow off` is left out, reads so, and may ask to come', () =>
  given(partyOn('lobby-1', ada, bo, cy), prefers(cy, 'off'), full)
    .when(queues(ada))
    .thenIs('waiting', { ada: 'ready', bo: 'ready', cy: 'left-out' })
    .reading({
      Ada: [JOINED],
      Bo: [JOINED],
      Cy: ['Your party is in the queue for bedwars without you. To be taken along, type /party come.'],
    })
    .after(comesAlong(cy))
    .when(free)
    .thenCalls({ ada: 'bw-1', bo: 'bw-1', cy: 'bw-1' }));
