import fc from 'fast-check';
import { expect, test } from 'vitest';
import { admits } from '../../machines/game-server/shapes.ts';
import { arenasWanted } from '../../machines/queue/demand.ts';
import { open } from './given.ts';
import { anyShape, placeAll, serverWith } from './seating.ts';

const FOUR_AGAINST_FOUR = { seats: 8, teamSize: 4 };
const demandsOf = (sizes) =>
  [...new Set(sizes)].map((size) => ({ size, count: sizes.filter((each) => each === size).length }));
const wantedFor = (sizes, ...shapes) => arenasWanted(demandsOf(sizes), shapes);

/** The sizes of the parties that are left when they have been placed, in this order, in so many empty arenas. */
function leftOver(sizes, shape, count) {
  const arenas = Array.from({ length: count }, (_, i) => ({ ...open(`arena${i}`, shape.seats), ...shape }));
  const placed = placeAll([serverWith(...arenas)], sizes);
  return sizes.filter((_, i) => !placed[i].arenaId);
}

test.each([
  ['nobody', [], 0],
  ['one player', [1], 1],
  ['three, three and two, who cannot share two teams', [3, 3, 2], 2],
  ['two trios and two solo players', [1, 3, 1, 3], 1],
  ['a party that fills an arena alone, and one player', [8, 1], 2],
  ['a party that no arena takes', [5], 0],
])('a four against four is wanted for %s: %j → %i', (_, sizes, arenas) =>
  expect(wantedFor(sizes, FOUR_AGAINST_FOUR)).toBe(arenas),
);

test('each private game wants an arena of its own', () =>
  expect(arenasWanted([{ size: 2, isPrivate: true, count: 3 }, ...demandsOf([2])], [FOUR_AGAINST_FOUR])).toBe(4));

test('a party is counted for the largest arena that takes it', () =>
  expect(wantedFor([2, 2, 2, 2, 2, 3], { seats: 6, teamSize: 3 }, { seats: 16, teamSize: 2 })).toBe(2));

test('a full queue is counted exactly', () => {
  const demands = [25_000, 12_500, 5000, 7500].map((count, i) => ({ size: i + 1, count }));
  expect(arenasWanted(demands, [FOUR_AGAINST_FOUR])).toBe(95_000 / 8);
});

test('a party that takes several teams is not counted as if it could have them in different arenas', () =>
  expect(wantedFor([4, 4, 4], { seats: 6, teamSize: 2, maxPartySize: 4 })).toBe(3));

const anyQueue = fc
  .tuple(anyShape, fc.array(fc.integer({ min: 1, max: 8 }), { maxLength: 14, size: 'max' }))
  .map(([shape, sizes]) => [shape, sizes.filter((size) => admits(shape, { size }))]);

test('the wanted arenas seat all who wait, if the largest parties are the oldest and each fits into a team', () =>
  fc.assert(
    fc.property(anyQueue, ([shape, all]) => {
      const sizes = all.filter((size) => size <= (shape.teamSize ?? size)).sort((a, b) => b - a);
      expect(leftOver(sizes, shape, wantedFor(sizes, shape))).toEqual([]);
    }),
    { numRuns: 300 },
  ));

test('tickets that their order leaves over are counted again', () => {
  const [sizes, shape] = [[1, 1, 2, 2, 2, 2], { seats: 12, teamSize: 3 }];
  const left = leftOver(sizes, shape, wantedFor(sizes, shape));
  expect([wantedFor(sizes, shape), left, wantedFor(left, shape)]).toEqual([1, [2], 1]);
});

// The count knows how many tickets there are of each size, and not their order.
test('in any order, the wanted arenas call at least as many tickets, and no more arenas are wanted for those that are left', () =>
  fc.assert(
    fc.property(anyQueue, ([shape, sizes]) => {
      const wanted = wantedFor(sizes, shape);
      const left = leftOver(sizes, shape, wanted);
      expect(left.length).toBeLessThanOrEqual(Math.max(sizes.length - wanted, 0));
      expect(wantedFor(left, shape)).toBeLessThanOrEqual(wanted);
    }),
    { numRuns: 300 },
  ));
