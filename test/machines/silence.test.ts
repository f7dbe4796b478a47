import { expect, test } from 'vitest';
import { afterSignOfLife, timeToWaitMs } from '../../machines/proxy/silence.ts';

const TIMEOUT_MS = 45_000;
const us = (seconds) => (1_000_000 + seconds) * 1e6;

/** Seconds to wait at `now`, for a proxy last seen at 0 while others spoke at the times in `others`. */
function wait(now, { others = [], steadyForS = 9999, mayBeCutOff = true } = {}) {
  const heartbeats = [0, ...others].reduce((heard, at) => afterSignOfLife(heard, us(at), TIMEOUT_MS), {
    lastUs: us(-10),
    sinceUs: us(-1000),
  });
  const silence = { nowUs: us(now), seenUs: us(0), heartbeats, mayBeCutOff, steadyForMs: steadyForS * 1000 };
  return timeToWaitMs(silence, TIMEOUT_MS) / 1000;
}

test('a proxy that is silent while another beats every 15 s is dead after exactly the timeout', () => {
  const others = [14, 29, 44];
  expect([wait(44, { others }), wait(45, { others })]).toEqual([1, 0]);
});

test('the only proxy is dead after the timeout', () => expect(wait(45, { mayBeCutOff: false })).toBe(0));

test('while all are silent none is dead, even if the others fell silent a heartbeat later', () => {
  expect([wait(45), wait(45, { others: [14] })]).toEqual([45, 45]);
});

test('that holds for ten minutes', () => expect([wait(599), wait(600)]).toEqual([1, 0]));

test('once the first is heard again, each has a full timeout, also at the end of the ten minutes', () => {
  expect([wait(51, { others: [50] }), wait(95, { others: [50, 65, 80] })]).toEqual([44, 0]);
  expect([wait(601, { others: [599] }), wait(644, { others: [599, 614, 629] })]).toEqual([43, 0]);
});

test('another proxy that speaks too seldom does not keep a dead one for good', () => {
  expect(wait(645, { others: [300, 640] })).toBe(0);
});

test('silence counts only while we could hear', () => expect(wait(500, { others: [499], steadyForS: 5 })).toBe(40));

test('a sign of life that lies an hour ahead is as old as our heartbeats', () => {
  const alone = { mayBeCutOff: false };
  expect([wait(-3600, { ...alone, steadyForS: 5 }), wait(-3600, { ...alone, steadyForS: 45 })]).toEqual([40, 0]);
});
