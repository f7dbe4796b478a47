import { expect, test } from 'vitest';
import { estimateSeconds, groupOf } from '../../machines/queue/estimate.ts';

const [MINUTE, NOW] = [60_000, 100 * 60_000];

/** So many tickets were placed. The first of them joined, and was placed, so many minutes ago. */
const placed = (count, joinedAgo, placedAgo = joinedAgo) => ({
  count,
  first: { since: NOW - joinedAgo * MINUTE, placedAt: NOW - placedAgo * MINUTE },
});

test('there is no estimate before five tickets have been placed', () =>
  expect([4, 5].map((count) => estimateSeconds(placed(count, 5), 0, NOW))).toEqual([undefined, 60]));

test('at two tickets a minute, each ticket ahead adds half a minute', () =>
  expect([0, 1, 9].map((ahead) => estimateSeconds(placed(10, 5), ahead, NOW))).toEqual([30, 60, 300]));

test('the wait for the first burst of seats counts, or an arena that has just opened would promise no wait at all', () =>
  expect(estimateSeconds(placed(8, 4, 0), 7, NOW)).toBe(240));

test('only the last ten minutes count', () => expect(estimateSeconds(placed(10, 14, 9), 0, NOW)).toBe(60));

test('a game that places more tickets than are remembered goes by the time of those that are', () =>
  expect(estimateSeconds(placed(1000, 9, 1), 1999, NOW)).toBe(120));

test('an estimate is at least a second, even if the clock has gone back', () =>
  expect(estimateSeconds(placed(5, -1), 3, NOW)).toBe(1));

test('parties of up to four are compared with their own size, larger ones by powers of two, and private games apart', () => {
  const groups = [1, 2, 3, 4, 5, 8, 9, 16, 17].map((size) => groupOf({ size }));
  expect([...groups, groupOf({ size: 2, isPrivate: true })].join(' ')).toBe('1 2 3 4 8 8 16 16 32 private');
});
