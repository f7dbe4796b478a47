// What is in users' stores. A change that fails one of these needs a new format number and a migration.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeParty, decodePlayer, encode } from '../../actors/records/records.ts';
import { restore, shorten } from '../../actors/records/shorthand.ts';

const ID = '00000000-0000-0000-0009-01f000000001';

test('a party in format 1 is read whole', () => {
  const ada = { id: ID, name: 'Ada' };
  const session = { proxyId: 'p1', server: 'lobby-1', locale: 'de', permissions: ['quelea.party.public'] };
  const stored = JSON.stringify({
    ...{ format: 1, id: 'p', leaderId: ID },
    members: [{ ...ada, joinedAt: 1, awayUntil: 2, session, summonses: [{ server: 's', until: 3, isAwaited: true }] }],
    ...{ createdAt: 1, version: 4, public: true },
    lonely: { since: 5, sinceVersion: 4, warnAt: 6, warned: false, endsAt: 7 },
    stragglers: { server: 's', playerIds: [ID], reportAt: 8 },
    invites: [{ inviter: ada, target: ada, expiresAt: 9 }],
    requests: [{ requester: ada, expiresAt: 10 }],
    ...{ cooldowns: [{ playerId: ID, endsAt: 11 }], bans: [ID] },
  });
  expect(JSON.parse(encode(decodeParty('key', stored)))).toEqual(JSON.parse(stored));
});

test('a player in format 1 is read whole', () => {
  const presence = {
    name: 'Ada',
    proxyId: 'p1',
    connectionId: 'c',
    sinceUs: 1,
    isByLogin: true,
    server: 'b',
    previousServer: 'a',
    locale: 'de',
    permissions: [],
  };
  const hash = ['presence', JSON.stringify({ format: 1, ...presence }), 'party', 'p', 'invite:q', ''];
  expect(decodePlayer('key', ID, hash)).toMatchObject({ presence, partyId: 'p', invitedTo: ['q'] });
});

test('an answer in format 1 is read whole', () => {
  const stored = '{\x0b201,\x0c{\x02AAAAAAAAAAAACQHwAAAAAQ,\x12"Bo",\x090mqcdj8cg}}';
  const answer = {
    status: 201,
    body: { partyId: ID, targetName: 'Bo', expiresAt: new Date(Number.parseInt('mqcdj8cg', 36)).toISOString() },
  };
  expect([restore(stored), shorten(answer)]).toEqual([answer, stored]);
});

test('an answer comes back as it was, whatever its texts hold', () => {
  const pieces = [
    '"',
    '\\',
    'id',
    '":',
    'name',
    `"id":"${ID}"`,
    '"joinedAt":"2026-99-99T99:99:99.999Z"',
    '\x01',
    '\n',
    '$1',
    ',',
  ];
  const text = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' })))
    .map((parts) => parts.join(''));
  const time = fc
    .date({ min: new Date(0), max: new Date('3000-01-01'), noInvalidDate: true })
    .map((date) => date.toISOString());
  const answer = fc.record(
    { messages: fc.array(text), members: fc.array(fc.record({ id: fc.uuid(), name: text, joinedAt: time })) },
    { noNullPrototype: true },
  );

  fc.assert(
    fc.property(answer, (value) => void expect(restore(shorten(value))).toEqual(value)),
    { seed: 20_261_231, numRuns: 1000 },
  );
});
