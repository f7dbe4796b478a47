import { describe, expect, test } from 'vitest';
import { eventWithoutHidden } from '../../machines/hiding/events.ts';
import { canSee, OUTSIDER, SEES_ALL, viewerFor, withoutHidden } from '../../machines/hiding/viewer.ts';
import { EVENTS } from '../../machines/party/events.ts';
import {
  accept,
  ada,
  at,
  bo,
  chat,
  cy,
  disband,
  disbanded,
  hide,
  invite,
  joined,
  kick,
  leaderChanged,
  leave,
  ledBy,
  left,
  mod,
  moveTo,
  partyOf,
  partyOn,
  prefers,
  promote,
  warp,
  withSettings,
} from './given.ts';

const { given } = withSettings();
const hidden = (player) => ({ ...player, hidden: true });
const partyAfter = (...past) => given(...past).when(at(0)).decision.party;
const inBrief = ({ leaderId, members }) => members.map(({ id, name }) => (id === leaderId ? `★${name}` : name)).join();

/** The public events as an outsider gets them, each with its party. */
function seenOf({ decision }, ...hiddenPlayers) {
  const isHidden = (id) => hiddenPlayers.some((player) => player.id === id);
  return decision.events
    .filter(({ type }) => EVENTS[type].visibility === 'public')
    .flatMap((event) => eventWithoutHidden(event, isHidden) ?? [])
    .map(({ type, payload, party }) => [type, payload, inBrief(party)]);
}

test.each([
  ['a stranger', { id: cy.id }, false],
  ['a member of another party', { id: cy.id, partyId: 'other' }, false],
  ['a member of their party', { id: bo.id, partyId: 'party' }, true],
  ['they themselves', { id: ada.id }, true],
  ['staff', { id: cy.id, presence: { permissions: ['quelea.staff'] } }, true],
])('whether %s can see a hidden player', (_, player, expected) =>
  expect(canSee(viewerFor(player), { ...hidden(ada), partyId: 'party' })).toBe(expected),
);

test('two players without a party are not in the same one', () =>
  expect(canSee(viewerFor(bo), hidden(ada))).toBe(false));

describe('to an outsider', () => {
  test('a party looks as if its hidden leader had left', () => {
    const party = partyAfter(partyOf(ada, bo, cy), hide(ada));
    expect([OUTSIDER, SEES_ALL].map((viewer) => inBrief(withoutHidden(party, viewer)))).toEqual([
      '★Bo,Cy',
      '★Ada,Bo,Cy',
    ]);
  });

  test('a moderator leads in place of the hidden leader, and is no moderator then', () => {
    const seen = withoutHidden(partyAfter(partyOf(ada, bo, cy), mod(cy), hide(ada)), OUTSIDER);
    expect([inBrief(seen), seen.members.map(({ role }) => role)]).toEqual(['Bo,★Cy', [undefined, undefined]]);
  });

  test('the only visible member looks lonely', () =>
    expect(withoutHidden(partyAfter(partyOf(ada, bo), hide(bo)), OUTSIDER).lonely).toMatchObject({ since: 0 }));

  test('only whoever seems to lead can warp, and the hidden leader comes along like any member', () => {
    const party = given(partyOn('lobby-1', ada, bo, cy), hide(ada));
    const warpBy = (player) => warp(player, { server: 'game-1', isByOutsider: true });
    for (const player of [ada, cy]) party.when(warpBy(player)).thenRefuses('not-leader');
    party.when(warpBy(bo)).withMoves({ ada: 'moving', bo: 'moving', cy: 'moving' });
  });

  test("a hidden leader's moves are no events", () =>
    expect(
      seenOf(given(partyOn('lobby-1', ada, bo), hide(ada), prefers(bo, 'off')).when(moveTo(ada, 'game-1')), ada),
    ).toEqual([]));

  test('a member who hides has left, and one who shows themselves has joined', () => {
    const hiding = given(partyOf(ada, bo)).when(hide(bo));
    expect(seenOf(hiding, bo)).toEqual([[...left(bo, 'disconnect'), '★Ada']]);
    expect(seenOf(hiding.when(hide(bo, false)))).toEqual([[...joined(bo), '★Ada,Bo']]);
  });

  test.each([
    ['is made a moderator', mod(bo)],
    ['chats', chat(bo, { message: 'hi' })],
    ['leaves', leave(bo)],
    ['is kicked', kick(bo)],
    ['is given the lead, while the former leader still seems to have it', promote(bo)],
  ])('nothing happens when a hidden member %s', (_, step) =>
    expect(seenOf(given(partyOf(ada, bo), hide(bo)).when(step), bo)).toEqual([]),
  );

  test("a hidden member's guest joins uninvited", () => {
    const inviting = given(partyOf(ada, bo), hide(bo), mod(bo)).when(invite(cy, { by: bo }));
    expect([seenOf(inviting, bo), seenOf(inviting.when(accept(cy)), bo)]).toEqual([[], [[...joined(cy), '★Ada,Cy']]]);
  });

  test('the lead passes from whoever seemed to have it, and only if it goes to another', () => {
    const past = given(partyOf(ada, bo, cy), hide(ada));
    expect(seenOf(past.when(promote(cy)), ada)).toEqual([[...leaderChanged(bo, cy), 'Bo,★Cy']]);
    expect(seenOf(past.when(promote(bo)), ada)).toEqual([]);
  });

  test('a party that ends has had no hidden members', () =>
    expect(seenOf(given(partyOf(ada, bo, cy), hide(ada)).when(disband(ada)), ada)).toEqual([
      [...disbanded('leader', bo, cy), ''],
    ]));

  test('a party of hidden players alone neither begins nor exists nor ends', () => {
    const founding = given().when(ledBy(hidden(ada)));
    expect(withoutHidden(founding.decision.party, OUTSIDER).members).toEqual([]);
    expect([seenOf(founding, ada), seenOf(founding.when(disband(ada)), ada)]).toEqual([[], []]);
  });

  test('a party begins with its first visible member', () =>
    expect(seenOf(given(ledBy(hidden(ada)), invite(bo)).when(accept(bo)), ada)).toEqual([
      ['party.created', {}, '★Bo'],
    ]));

  test.each([
    ['leaves', leave(bo)],
    ['is kicked', kick(bo)],
    ['hides', hide(bo)],
  ])('a party ends when its last visible member %s', (_, step) => {
    const hiddenNow = (outcome) => [ada, ...outcome.decision.party.members.filter((member) => member.hidden)];
    const outcome = given(partyOf(hidden(ada), bo)).when(step);
    expect(seenOf(outcome, ...hiddenNow(outcome))).toEqual([[...disbanded('last-member-left', bo), '']]);
  });

  test('a party without hidden members looks as it is', () => {
    const [event] = given(partyOf(ada, bo)).when(mod(bo)).decision.events;
    expect(eventWithoutHidden(event, () => false)).toBe(event);
  });
});
