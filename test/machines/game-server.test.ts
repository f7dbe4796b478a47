import { expect, test } from 'vitest';
import { catchUpServer } from '../../machines/game-server/deadlines.ts';
import { faultsIn } from '../../machines/game-server/faults.ts';
import { drained, isOvertaken, reported, withdrawn } from '../../machines/game-server/reports.ts';
import { UNKNOWN_ARENA, unreported } from '../../machines/game-server/schema.ts';
import { afterSeatEffect } from '../../machines/game-server/seat-effects.ts';
import { mayHoldSeat } from '../../machines/game-server/seats.ts';
import { statusOf } from '../../machines/game-server/skipping.ts';
import { ada, bo, open, RULES } from './given.ts';

const [LEASE_MS, HOUR_MS] = [45_000, 3_600_000];
const report = (sequence) => ({ name: 'bw-1', arenas: [open('a', 2)], sequence });
const reportedAt = (now, sequence) => reported(unreported('bw-1'), report(sequence), now, LEASE_MS);
const holdingForAda = (server, now) =>
  afterSeatEffect(
    server,
    {
      type: 'holdSeats',
      place: { server: 'bw-1', arenaId: 'a' },
      players: [{ id: ada.id, server: 'lobby-1', via: [] }],
    },
    now,
  );

test.each([
  [2, 3, true],
  [3, 3, false],
  [4, 3, false],
  [undefined, 3, false],
  [1, undefined, false],
])('whether the report numbered %s is overtaken by the one numbered %s: %s', (sequence, latest, expected) =>
  expect(isOvertaken(reportedAt(0, latest), sequence)).toBe(expected),
);

test('if one member of a party has lately been on the server, reports may be about an earlier stay of any of them', () => {
  const players = [ada, bo].map(({ id }) => ({ id, server: 'lobby-1', via: [] }));
  const pastOf = (id) => ({ previousServer: id === ada.id ? 'bw-1' : 'lobby-2' });
  const effect = { type: 'holdSeats', place: { server: 'bw-1', arenaId: 'a' }, players };
  expect(afterSeatEffect(reportedAt(0), effect, 0, pastOf).holds).toMatchObject([
    { isReturn: true },
    { isReturn: true },
  ]);
});

test('a follower who waits for the game to name the arena of their leader loses the seat when the server withdraws', () => {
  const place = { server: 'bw-1', arenaId: UNKNOWN_ARENA };
  const players = [{ id: bo.id, server: 'bw-1', via: [] }];
  const waiting = afterSeatEffect(reportedAt(0), { type: 'holdSeats', place, players, leaderId: ada.id }, 0);
  expect(withdrawn(waiting, undefined, 0).holds).toMatchObject([{ playerId: bo.id, state: 'lost' }]);
});

test('a server that withdraws offers no arenas, and the players on their way there have lost their seats', () => {
  const gone = withdrawn(holdingForAda(reportedAt(0), 0), undefined, 0);
  expect([gone.lease, gone.arenas, gone.holds.map(({ state }) => state)]).toEqual([undefined, [], ['lost']]);
  expect(withdrawn(gone, undefined, 0)).toBe(gone);
});

test.each([
  ['withdraws', (server) => withdrawn(server, undefined, 2)],
  [
    'withdraws after the seat has run out',
    (server) => withdrawn(catchUpServer(server, 31_000, LEASE_MS), undefined, 31_000),
  ],
])('a player whom only a late report has listed is told that the seat is lost when the server %s', (_, stop) => {
  const holding = holdingForAda(reportedAt(0), 0);
  const arenas = holding.arenas.map((arena) => ({ ...arena, playerIds: [ada.id] }));
  const listed = reported(holding, { name: holding.name, arenas }, 1, LEASE_MS);

  expect([listed, stop(listed)].map(({ holds }) => holds.map(({ state }) => state))).toEqual([['listed'], ['lost']]);
});

test('a withdrawal overtakes all reports up to the last, and none of the next run', () => {
  const gone = withdrawn(reportedAt(0, 200), 200, 0);
  expect([100, 200, 201].map((sequence) => isOvertaken(gone, sequence))).toEqual([true, true, false]);
});

test('a drain outlasts reports and silence, and ends with a withdrawal or with another run of the server', () => {
  const inRun = (server, runId) => reported(server, { ...report(), runId }, 0, LEASE_MS);
  const server = drained(inRun(unreported('bw-1'), 'first'), true);
  const [silent, stopped] = [catchUpServer(server, LEASE_MS, LEASE_MS), withdrawn(server, undefined, 0)];
  expect([inRun(server, 'first'), inRun(server), inRun(silent, 'first')].map(statusOf)).toEqual(
    Array(3).fill('drained'),
  );
  expect([inRun(server, 'second'), inRun(stopped, 'first')].map(statusOf)).toEqual(['offering', 'offering']);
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

test("a report removes an arena that a torn commit has left beside a dead server's waiting rooms", () => {
  const first = reportedAt(0);
  const torn = { ...first, arenas: [...first.arenas, open('b', 2)], waitingRooms: first.arenas };

  expect(reported(torn, report(), 1000, LEASE_MS).arenas).toEqual(first.arenas);
});

test('a report leaves the arenas that have not changed as they are, in whichever order it lists them', () => {
  const [a, b] = [open('a', 2), { ...open('b', 4), teamSize: 2, state: 'playing', playerIds: [ada.id] }];
  const reporting = (server, ...arenas) => reported(server, { name: 'bw-1', arenas }, 1000, LEASE_MS);
  const before = JSON.parse(JSON.stringify(reporting(unreported('bw-1'), a, b)));

  expect(reporting(before, b, a).arenas).toBe(before.arenas);
  expect(reporting(before, a).arenas).toEqual([before.arenas[0]]);
  const [first, second] = reporting(before, { ...a, playerIds: [bo.id] }, b).arenas;
  expect(first.playerIds).toEqual([bo.id]);
  expect(second).toBe(before.arenas[1]);
});
