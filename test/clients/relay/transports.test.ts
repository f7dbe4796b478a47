import fc from 'fast-check';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { bytes, json, memoryTransport, redisTransport, topic } from '../../../clients/relay/index.ts';
import { cableTo } from '../../support/cable.ts';
import { envelope, inbox, NOTICE, networkOn } from '../../support/relay.ts';

async function inMemory() {
  const transport = memoryTransport();
  return { ...networkOn(transport), cut: transport.cut, mend: transport.mend };
}

async function overRedis() {
  const cable = await cableTo(inject('redisUri'));
  onTestFinished(cable.close);
  return { ...networkOn(redisTransport({ uri: cable.uri })), cut: cable.cut, mend: cable.mend };
}

const anyBytes = fc.uint8Array({ maxLength: 400 }).map(Buffer.from);
const oneFieldWrong = fc
  .tuple(fc.constantFrom(...Object.keys(JSON.parse(envelope()))), fc.oneof(fc.jsonValue(), fc.string()))
  .map(([field, value]) => envelope({ [field]: value }));
const oneByteWrong = fc
  .tuple(fc.nat(), fc.nat(255))
  .map(([at, byte]) => Buffer.from(envelope()).map((old, index, all) => (index === at % all.length ? byte : old)));
const anyJsonPayload = fc
  .oneof(anyBytes, fc.json().map(Buffer.from))
  .map((payload) => envelope({ contentType: 'application/json', payload: payload.toString('base64') }));

describe.each([
  ['in memory', inMemory],
  ['over Redis', overRedis],
])('%s', (_, newNetwork) => {
  test('a message arrives with all that its sender gave it', async () => {
    const { join } = await newNetwork();
    const [sender, receiver] = await Promise.all([join('parties-1'), join('lobby-1')]);
    const messages = [];
    receiver.subscribe(NOTICE, (message) => messages.push({ ...message, headers: Object.entries(message.headers) }));
    const correlationId = crypto.randomUUID();
    const headers = { trace: 't=<7>', ['__proto__']: 'legal' };

    const id = await sender.publish(NOTICE, 'node:lobby-1', 'héllo 🐦', { correlationId, headers });

    await expect
      .poll(() => messages)
      .toEqual([
        {
          id,
          topic: 'chat:notice',
          origin: 'parties-1',
          destination: 'node:lobby-1',
          createdAt: expect.any(Date),
          contentType: 'text/plain; charset=utf-8',
          correlationId,
          headers: Object.entries(headers),
          payload: 'héllo 🐦',
        },
      ]);
  });

  test('each destination reaches its nodes and no others, the sender included', async () => {
    const { join } = await newNetwork();
    const nodes = await Promise.all([
      join('parties-1'),
      join('lobby-1', { role: 'paper' }),
      join('lobby-2', { role: 'paper' }),
      join('proxy-1', { role: 'velocity' }),
    ]);
    const inboxes = nodes.map((node) => inbox(node));

    for (const to of ['paper', 'velocity', 'node:lobby-2', 'node:nobody', 'broadcast']) {
      await nodes[0].publish(NOTICE, to, to);
    }

    await expect
      .poll(() => inboxes)
      .toEqual([
        ['broadcast'],
        ['paper', 'broadcast'],
        ['paper', 'node:lobby-2', 'broadcast'],
        ['velocity', 'broadcast'],
      ]);
  });

  test('a subscriber hears neither other namespaces nor other topics', async () => {
    const { join, namespace } = await newNetwork();
    const [relay, foreigner] = await Promise.all([join('a'), join('a', { namespace: `${namespace}.other` })]);
    const heard = inbox(relay);

    await foreigner.publish(NOTICE, 'broadcast', 'other namespace');
    await relay.publish(topic('chat:notice:2', NOTICE.codec), 'broadcast', 'other topic');
    await relay.publish(NOTICE, 'broadcast', 'ours');

    await expect.poll(() => heard).toEqual(['ours']);
    expect(relay.metrics().relay_messages_received_total).toBe(2);
  });

  test('a burst longer than the queue arrives whole and in order, whatever its codecs', async () => {
    const relay = await (await newNetwork()).join('a');
    const numbers = topic('numbers', json());
    const heard = inbox(relay, numbers);
    relay.subscribe(NOTICE, ({ payload }) => heard.push(payload));
    const sent = Array.from({ length: 2000 }, (_, index) => (index % 2 ? index : `${index}`));

    await Promise.all(sent.map((value, index) => relay.publish(index % 2 ? numbers : NOTICE, 'broadcast', value)));

    await expect.poll(() => heard).toEqual(sent);
  });

  test('the largest payload arrives unchanged', async () => {
    const relay = await (await newNetwork()).join('a');
    const blobs = topic('blobs', bytes());
    const heard = inbox(relay, blobs);
    const blob = crypto.getRandomValues(new Uint8Array(65_536));

    await relay.publish(blobs, 'broadcast', blob);

    await expect.poll(() => heard.map((payload) => Buffer.compare(payload, blob))).toEqual([0]);
  });

  test('a publish in an outage is refused and never sent, and subscriptions outlast the outage', async () => {
    const { join, cut, mend } = await newNetwork();
    const relay = await join('a');
    const heard = inbox(relay);

    cut();
    await expect
      .poll(() => relay.metrics())
      .toMatchObject({ relay_redis_publisher_connected: 0, relay_redis_subscriber_connected: 0 });
    await expect(relay.publish(NOTICE, 'broadcast', 'during')).rejects.toMatchObject({ code: 'unavailable' });
    mend();
    await relay.ready();
    await relay.publish(NOTICE, 'broadcast', 'after');

    await expect.poll(() => heard).toEqual(['after']);
    expect(relay.metrics()).toMatchObject({ relay_messages_published_total: 1, relay_redis_reconnects_total: 1 });
  });

  test('a node starts in an outage, and its first connection is no reconnect', async () => {
    const { start, cut, mend } = await newNetwork();
    cut();
    const relay = start('a');
    await expect(relay.ready({ timeoutMs: 20 })).rejects.toMatchObject({ code: 'unavailable' });

    mend();
    await relay.ready();

    expect(relay.diagnostics()).toMatchObject({ problem: null, metrics: { relay_redis_reconnects_total: 0 } });
  });

  test('a node that is closed before it has connected stops waiting', async () => {
    const { start, cut } = await newNetwork();
    cut();
    const relay = start('a');

    const outcomes = await Promise.allSettled([relay.ready(), relay.close()]);

    expect(outcomes).toMatchObject([{ reason: { code: 'closed' } }, { status: 'fulfilled' }]);
  });

  test('a closing node sends what it was already given, and takes nothing more', async () => {
    const { join } = await newNetwork();
    const [leaver, stayer] = await Promise.all([join('a'), join('b')]);
    const heard = inbox(stayer);

    await Promise.all([leaver.publish(NOTICE, 'broadcast', 'bye'), leaver.close()]);

    await expect.poll(() => heard).toEqual(['bye']);
    await expect(leaver.publish(NOTICE, 'broadcast', 'late')).rejects.toMatchObject({ code: 'closed' });
    expect(() => inbox(leaver)).toThrow(expect.objectContaining({ code: 'closed' }));
    expect(leaver.status().connected).toBe(false);
  });

  test('no bytes on a channel stop a node, and each lot is counted as received or rejected', async () => {
    const { join, stranger } = await newNetwork();
    const [relay, bystander, send] = await Promise.all([join('a'), join('b'), stranger()]);
    inbox(relay, topic(NOTICE.name, json()));
    const heard = inbox(relay);
    const junk = fc.oneof(anyBytes, fc.json(), oneFieldWrong, oneByteWrong, anyJsonPayload);
    const examples = [[['['.repeat(100_000)]], [[`{"__proto__":${envelope()}}`]]];

    // Without subscriptions, which have rejections of their own, a node counts each lot exactly once.
    const counted = () => {
      const metrics = bystander.metrics();
      return metrics.relay_messages_received_total + metrics.relay_messages_rejected_total;
    };

    const survives = fc.asyncProperty(fc.array(junk, { minLength: 40, maxLength: 40 }), async (lots) => {
      const before = counted();
      const marker = crypto.randomUUID();
      await Promise.all(lots.map((lot) => send(lot)));
      await send(envelope({ payload: btoa(marker) }));

      await expect.poll(() => [heard.at(-1), counted() - before], { interval: 1 }).toEqual([marker, lots.length + 1]);
    });
    await fc.assert(survives, { seed: 20_260_301, numRuns: 50, examples });

    expect(relay.metrics()).toMatchObject({ relay_handler_failures_total: 0, relay_redis_reconnects_total: 0 });
  });
});
