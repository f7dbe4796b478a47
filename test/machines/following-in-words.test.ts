// Following as players read it, under the settings that an operator gets by default.
import { test } from 'vitest';
import {
  ada,
  at,
  bo,
  cy,
  di,
  dropOut,
  ed,
  failToReach,
  go,
  moveTo,
  named,
  on,
  partyOf,
  partyOn,
  prefers,
  promote,
  reconnect,
  typed,
  warp,
  withSettings,
} from './given.ts';

const { given } = withSettings();
const flo = named('Flo');
const follows = (server) => [`→ ${server}`, `Following your party to ${server}…`];
const offer = (server) => `Ada is on ${server}. [Follow] Or type /party go`;
const playOn = (names) => `Playing on: ${names}. /party warp all calls them out of their game.`;
const AFTER_KICK = { isByChoice: false };

test('in the mode lobby, those who were with the leader follow, and those in a lobby, but not one in another game', () =>
  withSettings({ QUELEA_FOLLOW_MODE: 'lobby' })
    .given(partyOf(on(ada, 'game-1'), on(bo, 'game-2'), on(cy, 'game-1'), on(di, 'LOBBY-2'), on(ed, 'lobby-1')))
    .when(moveTo(ada, 'lobby-1'))
    .thenReads({ Cy: follows('lobby-1'), Di: follows('lobby-1') })
    .thenEmits(
      ['party.warp', { server: 'lobby-1', from: 'game-1' }],
      ['follow.summoned', { server: 'lobby-1', playerIds: [cy.id, di.id] }],
    ));

test('in the mode always, everybody follows who is not there yet', () =>
  withSettings({ QUELEA_FOLLOW_MODE: 'Always' })
    .given(partyOf(on(ada, 'game-1'), on(bo, 'game-2'), on(cy, 'game-3')))
    .when(moveTo(ada, 'game-3'))
    .thenReads({ Bo: follows('game-3') }));

test('the lobby pattern may match anywhere in the name', () =>
  withSettings({ QUELEA_FOLLOW_MODE: 'lobby', QUELEA_LOBBY_PATTERN: String.raw`\-hub\d` })
    .given(partyOf(on(ada, 'game-1'), on(bo, 'eu-hub1-a'), on(cy, 'eu-HUB1'), on(di, 'lobby-1')))
    .when(moveTo(ada, 'game-2'))
    .thenReads({ Bo: follows('game-2') }));

test('nobody follows to a staff server, and the original plugin is not told of it', () =>
  given(partyOn('lobby-1', ada, bo))
    .when(moveTo(ada, 'Staff-1'))
    .thenReads({ Ada: ['Nobody follows you to Staff-1.'] })
    .thenEmits(['follow.restricted', { playerId: ada.id, server: 'Staff-1' }])
    .when(typed(go(bo)))
    .thenRefuses('cannot-follow')
    .thenAnswers('You cannot follow Ada to where they are now.'));

test('a leader without members goes to a staff server without a word', () =>
  given(partyOn('lobby-1', ada)).when(moveTo(ada, 'staff-1')).thenEmits());

test('a leader who is thrown out of a game calls nobody, and those still in it are offered to follow', () =>
  given(partyOn('game-1', ada, bo, cy), prefers(cy, 'off'))
    .when(moveTo(ada, 'lobby-1', AFTER_KICK))
    .thenReads({})
    .when(at(3000))
    .thenReads({ Bo: [offer('lobby-1')] }));

test.each([
  ['goes', {}],
  ['is thrown out', AFTER_KICK],
])('when the leader %s to a limbo and then to a lobby, those who played on are taken there later', (_, how) => {
  const past = partyOn('game-1', ada, bo);
  given(past)
    .when(moveTo(ada, 'limbo', how))
    .thenReads(how === AFTER_KICK ? {} : { Ada: ['Nobody follows you to limbo.'] });
  given(past, moveTo(ada, 'limbo', how), moveTo(ada, 'lobby-1'))
    .when(moveTo(bo, 'lobby-2'))
    .thenReads({ Bo: follows('lobby-1') });
});

test('a member whose game ends while the leader is in a limbo stays where they are', () =>
  given(partyOn('game-1', ada, bo), moveTo(ada, 'limbo'))
    .when(moveTo(bo, 'lobby-2'))
    .thenEmits()
    .withMoves({}));

test("a member whose game sends them to the leader's own lobby is not moved again", () =>
  given(partyOn('game-1', ada, bo), moveTo(ada, 'lobby-1'))
    .when(moveTo(bo, 'lobby-1'))
    .thenEmits()
    .withMoves({}));

test('a member who is promoted while still on their way starts no warp by arriving, but does by their next move', () =>
  given(partyOn('lobby-1', ada, bo), moveTo(ada, 'lobby-2'), moveTo(ada, 'lobby-3'), promote(bo))
    .when(moveTo(bo, 'lobby-2'))
    .thenReads({})
    .when(moveTo(bo, 'lobby-3'))
    .thenReads({})
    .when(moveTo(bo, 'lobby-2'))
    .thenReads({ Ada: follows('lobby-2') }));

test.each([
  ['turns back', 'game-0'],
  ['goes on', 'game-2'],
])('a member who is still on their way when the leader %s is not stranded', (_, next) =>
  given(partyOn('game-0', ada, bo, cy), moveTo(ada, 'game-1'), moveTo(cy, 'a-game-of-her-own'))
    .when(moveTo(ada, next))
    .thenReads({ Ada: [playOn('Cy')], Bo: follows(next), Cy: [offer(next)] }),
);

test('when the server has room for two of four, the party stays whole and the leader learns once who stayed behind', () =>
  given(partyOn('lobby-1', ada, bo, cy, di), moveTo(ada, 'duel'))
    .when(failToReach(cy, 'duel', { detail: 'The server is <full>!' }))
    .thenReads({ Cy: ['You could not follow your party: duel did not let you in. It says: The server is <full>!'] })
    .when(moveTo(bo, 'duel'))
    .thenReads({})
    .when(failToReach(di, 'duel', { reason: 'unreachable' }))
    .thenReads({
      Ada: ['Left behind on the way to duel: Cy and Di. Call again with /party warp.'],
      Di: ['You could not follow your party: duel does not answer.'],
    })
    .when(failToReach(di, 'duel', { reason: 'unreachable' }))
    .thenReads({})
    .leaving(ada, [ada, bo, cy, di]));

test('a typed warp says who was not called and why, and those who may want to come are told', () =>
  given(partyOf(on(ada, 'game-1'), on(bo, 'game-2'), ...[cy, di, ed, flo].map((each) => on(each, 'lobby-1'))), [
    prefers(cy, 'ask'),
    prefers(di, 'off'),
    dropOut(ed),
    moveTo(flo, 'auth'),
  ])
    .when(typed(warp(ada, { server: 'game-1', now: 20_000 })))
    .thenAnswers(
      'Nobody was called to game-1.',
      'Asked whether to follow you to game-1, as they prefer: Cy',
      playOn('Bo'),
      'Not following, by their own choice: Di',
      'Away: Ed',
      'Still logging in: Flo',
    )
    .thenReads({ Bo: [offer('game-1')], Cy: [offer('game-1')] }));

test('a member who played on is no longer waited for after two hours', () =>
  given(partyOn('game-1', ada, bo), moveTo(ada, 'lobby-1'))
    .when(at(2 * 3_600_000 - 1))
    .withMoves({ bo: 'nextLobby' })
    .when(moveTo(bo, 'lobby-2', { now: 2 * 3_600_000 }))
    .thenReads({}));

test('a member who comes back to the network is offered to follow, unless they never follow', () => {
  const past = [...partyOn('lobby-1', ada, bo), dropOut(bo), reconnect(bo, { connectionId: 'new' })];
  given(past)
    .when(moveTo(bo, 'lobby-2'))
    .thenReads({ Bo: [offer('lobby-1')] });
  given(past, prefers(bo, 'off')).when(moveTo(bo, 'lobby-2')).thenReads({});
});
