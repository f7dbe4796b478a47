import { describe, expect, test } from 'vitest';
import { eventWithoutHidden } from '../../machines/hiding/events.ts';
import { condense } from '../../machines/party/condense.ts';
import {
  accept,
  ada,
  at,
  bo,
  cy,
  dropOut,
  hide,
  invite,
  kickAway,
  leave,
  mod,
  named,
  partyOf,
  reconnect,
  withSettings,
} from './given.ts';

const { given } = withSettings({ QUELEA_PARTY_MAX_SIZE: '1000' });
const crowdOf = (size) => Array.from({ length: size }, (_, i) => named(`Player${i}`));
const toEach = (players, ...lines) => Object.fromEntries(players.map(({ name }) => [name, lines]));
const typesOf = (events) => events.map(({ type }) => type);

/** One commit, as when a roster no longer lists them. */
const atOnce = (steps) => ({ commands: (party, world) => steps.flatMap(({ commands }) => commands(party, world)) });
const allDropOut = (players) => atOnce(players.map((player) => dropOut(player)));

describe('newcomers', () => {
  const ten = [ada, ...crowdOf(9)];
  const welcome = [expect.stringMatching(/^You joined/)];
  const invited = [...partyOf(...ten), invite(bo), invite(cy)];

  test('the tenth member is announced at once', () =>
    given(partyOf(...ten.slice(0, 9)), invite(bo))
      .when(accept(bo))
      .thenReads({ ...toEach(ten.slice(0, 9), 'Bo joined the party.'), Bo: welcome }));

  test('later ones are announced together, two seconds after the first, and each hears of those after them', () =>
    given(invited)
      .when(accept(bo))
      .thenReads({ Bo: welcome })
      .when(accept(cy, { now: 1999 }))
      .thenReads({ Cy: welcome })
      .when(at(2000))
      .thenReads({ ...toEach(ten, 'Bo and Cy joined the party.'), Bo: ['Cy joined the party.'] })
      .when(at(4000))
      .thenEmits());

  test('one who has left again is not announced, and one who came twice is announced once', () => {
    const past = [...invited, accept(bo), leave(bo)];
    given(past).when(at(2000)).thenEmits();
    given(past, invite(bo), accept(bo))
      .when(at(2000))
      .thenEmits(['members.joined', { newcomers: [bo] }]);
  });
});

describe('many changes at once', () => {
  const crowd = crowdOf(120);
  const whole = given(partyOf(ada, ...crowd), at(2000));
  const away = whole.when(allDropOut(crowd));
  const condensed = ({ decision }) => condense(decision.events).map(({ type, payload }) => [type, payload]);
  const changed = (change, players) => ['party.members-changed', { change, players }];

  test('a party of 100 hears of each member', () => {
    const { events } = given(partyOf(ada, ...crowd.slice(0, 99))).when(allDropOut(crowd.slice(0, 99))).decision;
    expect(typesOf(condense(events))).toEqual(Array(99).fill('party.member-away'));
  });

  test('a party of 121 hears of 82 members one by one, and of 83 in one event', () => {
    expect(condensed(whole.when(allDropOut(crowd.slice(0, 82))))).toHaveLength(82);
    expect(condensed(whole.when(allDropOut(crowd.slice(0, 83))))).toEqual([changed('away', crowd.slice(0, 83))]);
  });

  test('those who drop out together are one line', () =>
    away.thenReads({ Ada: ['120 members lost their connection. Their places in the party are kept for a while.'] }));

  test('those who come back together are one event', () =>
    expect(condensed(away.when(atOnce(crowd.map((player) => reconnect(player)))))).toEqual([
      changed('returned', crowd),
    ]));

  test('those who are kicked together are one event', () =>
    expect(condensed(away.when(kickAway(ada)))).toEqual([changed('kicked', crowd)]));

  test('those who stay away are one line, in an event that has the party as the last of them left it', () => {
    const gone = away.when(at(122_000)).thenReads({ Ada: ['120 members left the party.'] });
    expect(condense(gone.decision.events).map(({ party }) => party.version)).toEqual([gone.decision.party.version]);
  });

  test('another public event in between keeps two runs apart', () => {
    const steps = [allDropOut(crowd.slice(0, 90)), mod(crowd[119]), allDropOut(crowd.slice(90, 92))];
    expect(typesOf(condense(whole.when(atOnce(steps)).decision.events))).toEqual([
      'party.members-changed',
      'party.role-changed',
      'party.member-away',
      'party.member-away',
    ]);
  });

  test('an outsider reads of no hidden player among many who leave, nor of one who stays', () => {
    const hiddenIds = [ada.id, crowd[0].id];
    const gone = away.when(hide(ada)).when(at(122_000));
    const seen = condense(gone.decision.events).map((event) =>
      eventWithoutHidden(event, (id) => hiddenIds.includes(id)),
    );
    expect(seen.map(({ type, payload }) => [type, payload])).toEqual([
      ['party.disbanded', { formerMembers: crowd.slice(1).reverse(), reason: 'last-member-left' }],
    ]);
  });
});
