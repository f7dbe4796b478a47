import { expect, test } from 'vitest';
import { BATCH_SEATS, batchOf } from '../../machines/queue/batch.ts';

const ticketsOf = (sizes) => sizes.map((size, rank) => ({ size, rank, avoided: [] }));
const roomsOf = (seats, frees) => frees.map((free) => ({ seats, free, gap: free, server: 'game-1' }));

function batchFor(sizes, ...pages) {
  const batch = batchOf(ticketsOf(sizes).reverse(), pages);
  return { ranks: batch.tickets.map(({ rank }) => rank), frees: batch.rooms.map(({ free }) => free) };
}

test('a batch has the oldest tickets for which there are seats, and the fullest rooms that have those seats', () => {
  expect(batchFor([1, 1, 1], roomsOf(2, [2, 1, 2, 2]))).toEqual({ ranks: [0, 1, 2], frees: [1, 2] });
  expect(batchFor([2, 2, 1, 1], roomsOf(4, [4]))).toEqual({ ranks: [0, 1], frees: [4] });
});

test('a ticket that fits no room is left out, and one that needs an emptier room gets it locked', () => {
  expect(batchFor([4, 1, 1], roomsOf(4, [2]))).toEqual({ ranks: [1, 2], frees: [2] });
  expect(batchFor([3], roomsOf(4, [1, 1, 1, 2, 4, 4]))).toEqual({ ranks: [0], frees: [4] });
  expect(batchFor([1, 3], roomsOf(4, [2, 2, 2, 4, 4]))).toEqual({ ranks: [0, 1], frees: [2, 2, 2, 4] });
});

test('a ticket that avoids the only server with room is left out', () => {
  const [first, second] = ticketsOf([1, 1]);
  expect(batchOf([{ ...first, avoided: ['game-1'] }, second], [roomsOf(2, [2])]).tickets).toEqual([second]);
});

test('no room is used that may be emptier than one beyond the end of a page', () => {
  const nearlyFull = roomsOf(8, Array(BATCH_SEATS).fill(1));
  expect(batchFor([4, 4], nearlyFull, roomsOf(16, [16])).ranks).toEqual([]);
  expect(batchFor([4, 4], nearlyFull.slice(1), roomsOf(16, [16]))).toEqual({ ranks: [0, 1], frees: [16] });
});

test('a batch is limited, however many seats are free', () => {
  expect(batchFor(Array(100).fill(1), roomsOf(100, [100])).ranks).toHaveLength(BATCH_SEATS);
});
