import { expect, test } from 'vitest';
import { ada, network } from '../support/network.ts';

const resume = (api, position) => api.listen('/v1/events', { 'last-event-id': position });
const said = (stream) => stream.events.map(({ payload }) => payload?.message);
const numbers = (from, to) => Array.from({ length: to - from }, (_, i) => `${from + i}`);

async function chatty(env) {
  const net = await network({ QUELEA_CHAT_ALLOWANCE: '1000', ...env });
  const party = await net.party(ada);
  async function say(...messages) {
    for (const message of messages) await net.api.chat(party, ada, { message });
  }
  return { ...net, say };
}

test('a stream starts with a position, writes each event as one message, and keeps alive with comments', async () => {
  const { api, say } = await chatty({ QUELEA_SSE_KEEPALIVE: '50ms' });
  const stream = await api.listen();
  await say('two\nlines');

  expect(stream.headers.get('content-type')).toBe('text/event-stream');
  expect(stream.text).toMatch(/^id: \S+\n\n/);
  await expect.poll(() => stream.text).toMatch(/\n\nid: \S+\nevent: party\.chat\ndata: \{[^\n]+\}\n\n: keep-alive\n/);
});

test('a client without a position gets live events only', async () => {
  const { api, say } = await chatty();
  await say('before');
  const stream = await api.listen();
  await say('after');

  await expect.poll(() => said(stream)).toEqual(['after']);
});

test('a client that comes back on another replica gets exactly what it missed, and then live events', async () => {
  const { replicas, say } = await chatty();
  const first = await replicas[0].api.listen();
  await say('0');
  await first.shows('party.chat');
  first.close();
  await say(...numbers(1, 300));

  const [second] = await Promise.all([resume(replicas[1].api, first.position), say(...numbers(300, 400))]);

  await expect.poll(() => said(second)).toEqual(numbers(1, 400));
});

test('a client that had seen no event yet can resume too', async () => {
  const { api, say } = await chatty();
  const first = await api.listen();
  first.close();
  await say('missed');

  const second = await resume(api, first.position);
  await expect.poll(() => said(second)).toEqual(['missed']);
});

test.each(['nonsense', '0-0', '1-1', '99999999999999-0', '99999999999999999999999-0', '+', '$'])(
  'the position %s, which we never gave out, gets a reset and then live events',
  async (position) => {
    const { api, say } = await chatty();
    const stream = await resume(api, position);
    await say('live');

    await stream.shows('stream.reset', 'party.chat');
    expect(stream.events[0]).toEqual({});
  },
);

test('the log is bounded in length, and a position that has fallen out gets a reset', async () => {
  const { api, say, redis, keys } = await chatty({ QUELEA_EVENT_LOG_LENGTH: '100' });
  const first = await api.listen();
  const { position } = first;
  await say(...numbers(0, 400));

  expect(await redis.xlen(keys.log)).toBeLessThanOrEqual(200);
  await (await resume(api, position)).shows('stream.reset');
  await expect.poll(() => said(first)).toEqual(numbers(0, 400));
});

test('the log is bounded in age, yet a client of a quiet network keeps a position that it can resume from', async () => {
  const { api, say, redis, keys } = await chatty({ QUELEA_EVENT_LOG_AGE: '2s', QUELEA_SSE_KEEPALIVE: '50ms' });
  const quiet = await api.listen();
  const { position: old } = quiet;
  await say('old news');
  await expect.poll(async () => JSON.stringify(await redis.xrange(keys.log, '-', '+'))).not.toContain('old news');

  const [late, resumed] = [await resume(api, old), await resume(api, quiet.position)];
  await say('live');

  await late.shows('stream.reset', 'party.chat');
  await resumed.shows('party.chat');
  expect(quiet.isEnded).toBe(false);
});
