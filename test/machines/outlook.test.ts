import { expect, test } from 'vitest';
import { outlooksBySize } from '../../machines/queue/outlook.ts';

const TEAMS_OF_FOUR = { seats: 8, teamSize: 4 };
const rangesOf = (...facts) => outlooksBySize(...facts).map(({ from, to, outlook }) => `${from}-${to} ${outlook}`);

test('a party gets seats if a team has room for it, waits if it would fit an empty arena, and is refused otherwise', () =>
  expect(rangesOf([TEAMS_OF_FOUR], [{ ...TEAMS_OF_FOUR, free: 3, gap: 2 }], [])).toEqual([
    '1-2 seats',
    '3-4 no-room',
    '5-7 party-too-large',
    '8-8 no-room',
    '9-Infinity party-too-large',
  ]));

test('the free seats of a drop-in arena are saved for a large party that waits', () => {
  const shape = { seats: 4, dropIn: true };
  expect(rangesOf([shape], [{ ...shape, free: 2, gap: 2 }], [{ size: 3, rank: 1, avoided: [] }])).toEqual([
    '1-2 others-are-first',
    '3-4 no-room',
    '5-Infinity party-too-large',
  ]);
});
