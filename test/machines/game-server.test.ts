import { expect, test } from 'vitest';
import {
  afterSeatEffect,
  catchUpServer,
  isOvertaken,
  reported,
  withdrawn,
} from '../../machines/game-server/changes.ts';
import { faultsIn } from '../../machines/game-server/faults.ts';
import { unreported } from '../../machines/game-server/schema.ts';
import { mayHoldSeat } from '../../machines/game-server/seats.ts';
import { ada, bo, open, RULES } from './given.ts';

const [LEASE_MS, HOUR_MS] = [45_000, 3_600_000];
const report = (sequence) => ({ name: 'bw-1', arenas: [open('a', 2)], sequence });
const reportedAt = (now, sequence) => reported(unreported('bw-1'), report(sequence), now, LEASE_MS);
const holdingForAda = (server, now) =>
  afterSeatEffect(server, { type: 'holdSeats', place: { server: 'bw-1', arenaId: 'a' }, players: [ada] }, now);

test.each([
  [2, 3, true],
  [3, 3, false],
  [4, 3, false],
  [undefined, 3, false],
  [1, undefined, false],
])('whether the report numbered %s is overtaken by the one numbered %s: %s', (sequence, latest, expected) =>
  expect(isOvertaken(reportedAt(0, latest), report(sequence))).toBe(expected),
);

test('a server that withdraws offers no arenas, and keeps the seats of players who are on their way', () => {
  const gone = withdrawn(holdingForAda(reportedAt(0), 0));
  expect(gone).toEqual({ name: 'bw-1', arenas: [], holds: [{ playerId: ada.id, arenaId: 'a', until: 30_000 }] });
  expect(withdrawn(gone)).toBe(gone);
});

test('after the clock has gone back an hour, a lease and a held seat still end in their time', () => {
  const { lease, holds } = catchUpServer(holdingForAda(reportedAt(HOUR_MS), HOUR_MS), 0, LEASE_MS);
  expect([lease.until, holds[0].until]).toEqual([LEASE_MS, 30_000]);
});

test('only a player who is online and not hidden may hold a seat', () =>
  expect([{}, { hidden: true }, undefined].map(mayHoldSeat)).toEqual([true, false, false]));

test.each([
  ['an overfull arena', 'bw-1', [open('a', 1, [ada, bo])], []],
  ['no arenas on a staff server', 'staff-1', [], []],
  ['an arena on a staff server', 'staff-1', [open('a', 2)], ['server']],
  ['an arena on a login server', 'auth', [open('a', 2)], ['server']],
  ['one id twice', 'bw-1', [open('a', 2), open('b', 2), open('a', 2)], ['arenas[2].id']],
  ['one player twice', 'bw-1', [open('a', 2, [ada]), open('b', 4, [ada, bo, ada])], ['arenas[1].playerIds[2]']],
])('the faulty fields of a report with %s are named, if it has any', (_, name, arenas, fields) =>
  expect([...faultsIn({ name, arenas }, RULES)].map(({ field }) => field)).toEqual(fields),
);
