import { expect, test } from 'vitest';
import { estimateSeconds, groupOf } from '../../machines/queue/estimate.ts';

const [MINUTE, NOW] = [60_000, 100 * 60_000];
const ago = (minutes) => NOW - minutes * MINUTE;

/** So many tickets were placed, evenly from `firstAgo` minutes ago until now, and each had waited so many minutes. */
function placed(count, { firstAgo, waited }) {
  const times = Array.from({ length: count }, (_, i) => ago(firstAgo * (1 - i / (count - 1))));
  const waits = times.map((placedAt) => ({ since: placedAt - waited * MINUTE, placedAt }));
  return { count, first: waits[0], latest: waits.slice(-5) };
}

/** In minutes, for a ticket that joined so many minutes ago. */
function estimate(pace, ahead, joinedAgo = 0) {
  const seconds = estimateSeconds(pace, ahead, { since: ago(joinedAgo), endsAt: ago(joinedAgo - 15) }, NOW);
  return seconds && seconds / 60;
}

const twoAMinute = placed(10, { firstAgo: 3, waited: 2 });

test('there is no estimate before five tickets have been placed', () =>
  expect([4, 5].map((count) => estimate(placed(count, { firstAgo: 3, waited: 2 }), 1))).toEqual([undefined, 2]));

test('a ticket that finds the queue as the last ones did is told their wait', () =>
  expect(estimate(twoAMinute, 3)).toBe(2));

test('a shorter or longer queue moves the estimate halfway to what the pace says', () =>
  expect([1, 11].map((ahead) => estimate(twoAMinute, ahead))).toEqual([1.5, 4]));

test('the estimate falls as a ticket waits, and stays above nothing once it has waited longer than the others', () =>
  expect([0, 1, 2, 5].map((joinedAgo) => estimate(twoAMinute, 3, joinedAgo))).toEqual([2, 1.5, 1, 1]));

test('the wait for a burst of seats counts, or an arena that has just opened would promise no wait at all', () =>
  expect(estimate(placed(8, { firstAgo: 0, waited: 4 }), 7)).toBe(4));

test('the pace is that of the last ten minutes', () =>
  expect(estimate(placed(10, { firstAgo: 9, waited: 5 }), 4)).toBe(5));

test('a game that places more tickets than are remembered goes by the time of those that are', () =>
  expect(estimate(placed(1000, { firstAgo: 1, waited: 8 }), 7999)).toBe(8));

test('no estimate reaches beyond the timeout', () =>
  expect(estimate(placed(5, { firstAgo: 9, waited: 40 }), 100, 5)).toBe(10));

test('an estimate is at least a second, even if the clock has gone back', () =>
  expect(estimate(placed(5, { firstAgo: -1, waited: 0 }), 3)).toBe(1 / 60));

test('parties of up to four are compared with their own size, larger ones by powers of two, and private games apart', () => {
  const groups = [1, 2, 3, 4, 5, 8, 9, 16, 17].map((size) => groupOf({ size }));
  expect([...groups, groupOf({ size: 2, isPrivate: true })].join(' ')).toBe('1 2 3 4 8 8 16 16 32 private');
});
