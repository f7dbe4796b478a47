import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { bytes, json, memoryTransport, topic } from '../../../clients/relay/index.ts';
import { envelope, gate, inbox, NOTICE, networkOn } from '../../support/relay.ts';

/** A node whose handler is stuck until `release()`, and to which `texts` have been sent. */
async function stuckNode(options, texts) {
  const { join, logs } = networkOn(memoryTransport());
  const relay = await join('a', options);
  const { open, opened } = gate();
  const started = [];
  const subscription = relay.subscribe(NOTICE, ({ payload }) => {
    started.push(payload);
    return opened;
  });
  for (const text of texts) await relay.publish(NOTICE, 'broadcast', text);
  return { relay, logs, started, subscription, release: open };
}

test('a full queue drops the newest messages, and delivers the rest once handlers are free', async () => {
  const { relay, logs, started, release } = await stuckNode({ concurrency: 2, queueCapacity: 3 }, [...'abcdefg']);
  expect(started).toEqual([...'ab']);
  expect(relay.status()).toEqual({ connected: true, nodeId: 'a', subscriptions: 1, queued: 3, busyHandlers: 2 });
  expect(relay.metrics()).toMatchObject({ relay_dispatch_queue_size: 3, relay_dispatch_queue_drops_total: 2 });

  release();

  await expect.poll(() => relay.status()).toMatchObject({ queued: 0, busyHandlers: 0 });
  expect(started).toEqual([...'abcde']);
  expect(logs[0]).toMatchObject({ topic: 'chat:notice', msg: expect.stringContaining('queue is full') });
});

test('a closed subscription gets nothing more, not even what was queued', async () => {
  const { relay, started, subscription, release } = await stuckNode({ concurrency: 1 }, [...'abc']);

  subscription.close();
  release();
  await relay.publish(NOTICE, 'broadcast', 'd');

  await expect.poll(() => relay.status()).toMatchObject({ subscriptions: 0, queued: 0, busyHandlers: 0 });
  expect(started).toEqual(['a']);
  expect(subscription.active).toBe(false);
});

test('a subscription that is closed while its payload is being decoded does not get it', async () => {
  const relay = await networkOn(memoryTransport()).join('a');
  const { open, opened } = gate();
  const handler = vi.fn();
  const subscription = relay.subscribe(topic(NOTICE.name, { ...NOTICE.codec, decode: () => opened }), handler);
  await relay.publish(NOTICE, 'broadcast', 'a');

  subscription.close();
  open('a');

  await expect.poll(() => relay.status().busyHandlers).toBe(0);
  expect(handler).not.toHaveBeenCalled();
});

test('closing a node drops its queue and waits for the running handler', async () => {
  const { relay, started, release } = await stuckNode({ concurrency: 1 }, [...'ab']);

  const busyOnceClosed = relay.close().then(() => relay.status().busyHandlers);
  setImmediate(release);

  expect(await busyOnceClosed).toBe(0);
  expect(started).toEqual(['a']);
});

test('a handler that never ends does not keep its node from closing', async () => {
  const { relay } = await stuckNode({}, ['a']);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());

  await Promise.all([relay.close(), vi.advanceTimersByTimeAsync(2000)]);

  expect(relay.status()).toMatchObject({ connected: false, busyHandlers: 1 });
});

test('handlers that throw, reject or change their message touch no other', async () => {
  const relay = await networkOn(memoryTransport()).join('a', { concurrency: 1 });
  const blobs = topic('blobs', bytes());
  relay.subscribe(blobs, ({ payload, headers }) => {
    payload.fill(0);
    headers.key = 'changed';
    throw new Error('thrown');
  });
  relay.subscribe(blobs, () => Promise.reject(null));
  const heard = [];
  relay.subscribe(blobs, ({ payload, headers }) => heard.push([payload, headers]));

  await relay.publish(blobs, 'broadcast', Uint8Array.of(7), { headers: { key: 'sent' } });

  await expect.poll(() => heard).toEqual([[Uint8Array.of(7), { key: 'sent' }]]);
  expect(relay.metrics().relay_handler_failures_total).toBe(2);
});

test('a wrong content type or a refused payload is rejected for that subscription alone', async () => {
  const { join, logs } = networkOn(memoryTransport());
  const relay = await join('a');
  const inboxes = [bytes(), json(z.string()), json(z.number())].map((codec) => inbox(relay, topic('size', codec)));

  await relay.publish(topic('size', json()), 'broadcast', 3);

  await expect.poll(() => inboxes).toEqual([[], [], [3]]);
  expect(logs.map(({ code }) => code)).toEqual(['wrong-content-type', 'invalid-payload']);
  expect(relay.metrics()).toMatchObject({ relay_messages_received_total: 1, relay_messages_rejected_total: 2 });
});

test('no payload is logged, whichever step fails on it', async () => {
  const { join, logs, stranger } = networkOn(memoryTransport());
  const [relay, send] = await Promise.all([join('a'), stranger()]);
  inbox(relay, topic('broken', json()));
  inbox(relay, topic('unfit', json(z.strictObject({}))));
  relay.subscribe(NOTICE, ({ payload }) => {
    throw Object.assign(new TypeError(`Cannot use ${payload}`), { payload });
  });

  await send('secret');
  await send(envelope({ topic: 'broken', contentType: 'application/json', payload: btoa('secret') }));
  await relay.publish(topic('unfit', json()), 'broadcast', { secret: true });
  await relay.publish(NOTICE, 'broadcast', 'secret\n    at secret');

  await expect.poll(() => logs).toHaveLength(4);
  expect(JSON.stringify(logs)).not.toMatch(/secret|c2VjcmV0/);
  expect(logs[3]).toMatchObject({ topic: 'chat:notice', thrown: 'TypeError' });
  expect(logs[3].frames[0]).toContain('dispatch.test.ts');
});

test('a flood of bad messages is counted in full, and logged once a second', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { join, logs, stranger } = networkOn(memoryTransport());
  const [relay, send] = await Promise.all([join('a'), stranger()]);

  for (let sent = 0; sent < 20; sent++) {
    await send('junk');
    vi.advanceTimersByTime(100);
  }

  expect(relay.metrics().relay_messages_rejected_total).toBe(20);
  expect(logs.map(({ code }) => code)).toEqual(['malformed-envelope', 'malformed-envelope']);
});
