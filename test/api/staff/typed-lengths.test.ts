import { expect, test } from 'vitest';
import { lengthAtStartOf } from '../../../api/players/typed-lengths.ts';

const [MIN, H, D] = [60_000, 3_600_000, 86_400_000];

test.each([
  ['2d 12h shouting', 2 * D + 12 * H, 'shouting'],
  ['2d12h', 2 * D + 12 * H, ''],
  ['2 days and 12 hours and no less', 2 * D + 12 * H, 'and no less'],
  ['2d, 12h, spam', 2 * D + 12 * H, 'spam'],
  ['10min', 10 * MIN, ''],
  ['10 Minutes spam', 10 * MIN, 'spam'],
  ['30m', 30 * MIN, ''],
  ['1H30M', 90 * MIN, ''],
  ['1.5h', 90 * MIN, ''],
  ['45s', 45_000, ''],
  ['2w', 14 * D, ''],
  ['1mo', 30 * D, ''],
  ['1y', 365 * D, ''],
  ['1y 6mo', 545 * D, ''],
  ['1h 3rd offence', H, '3rd offence'],
  ['1h minor spam, 2d ago too', H, 'minor spam, 2d ago too'],
  ['1d permitted nothing', D, 'permitted nothing'],
  ['Forever bot', Infinity, 'bot'],
  ['perm', Infinity, ''],
])('"%s" is read as it was meant', (typed, ms, rest) => expect(lengthAtStartOf(typed)).toEqual({ ms, rest }));

test.each([
  '1M',
  '30M spam',
  '1y6m',
  '1m 2d',
  '1h30',
  '1h 30 spam',
  '2d 12hs',
  '1h 2 days in a row',
  '1h 1h',
  '1h forever',
  'forever 2d',
  '1h-2h',
])('"%s" can be read in two ways', (typed) => expect(lengthAtStartOf(typed)).toBe('unclear'));

test.each(['', '10', '0s', '-1h', 'an hour', '5ms', '1,5h', '11y', `${'9'.repeat(400)}d`, 'permit'])(
  '"%s" is no length',
  (typed) => expect(lengthAtStartOf(typed)).toBe('none'),
);
