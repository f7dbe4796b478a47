import { IncomingMessage, ServerResponse } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Admission } from '../../api/admission.ts';

/** Gives a function that sends requests to a replica that can start none, and counts those that are refused at once. */
function stuckReplica() {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const admission = new Admission({ pending: 1000, uptime: { interrupt() {} } });
  const listener = admission.before(() => expect.unreachable());
  function isRefused(url) {
    const req = Object.assign(new IncomingMessage(), { url });
    const res = new ServerResponse(req);
    listener(req, res);
    return res.statusCode === 503;
  }
  return (count, url = '/v1/games') => Array.from({ length: count }, () => isRefused(url)).filter(Boolean).length;
}

test('a burst of 500 commands may wait', () => {
  expect(stuckReplica()(510)).toBe(10);
});

test.each([
  [200, 0],
  [201, 37],
])('when the first command has waited %i ms, %i of 100 more are refused', (waitedMs, refused) => {
  const refusedOf = stuckReplica();
  refusedOf(1);
  vi.advanceTimersByTime(waitedMs);

  expect([refusedOf(100), refusedOf(100, '/v1/servers/bw-1')]).toEqual([refused, 0]);
});
