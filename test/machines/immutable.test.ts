import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSameData } from '../../machines/immutable.ts';

test.each([
  [{ a: 1, b: [{ c: 2 }] }, { b: [{ c: 2, d: undefined }], a: 1 }, true],
  [{ a: 1 }, { a: 1, b: 2 }, false],
  [{ a: undefined }, { a: null }, false],
  [[1, 2], [2, 1], false],
  [[1], [1, 2], false],
  [[], {}, false],
  [{}, undefined, false],
])('%j and %j are the same data: %s', (a, b, isSame) => {
  expect([isSameData(a, b), isSameData(b, a)]).toEqual([isSame, isSame]);
});

test('a value is the same data as its stored copy', () => {
  fc.assert(fc.property(fc.jsonValue(), (value) => isSameData(value, JSON.parse(JSON.stringify(value)))));
});
