import { inspect } from 'node:util';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { bytes, json, memoryTransport, topic, utf8 } from '../../../clients/relay/index.ts';
import { inbox, NOTICE, networkOn } from '../../support/relay.ts';

const SIZE = topic('size', json(z.strictObject({ size: z.int() })));
const node = (options) => networkOn(memoryTransport()).start('a', options);
const coded = (code) => expect.objectContaining({ name: 'RelayError', code });

test.each([
  ['to an unknown destination', [NOTICE, 'lobby-1', 'hi'], 'invalid-destination'],
  ['of too many bytes', [NOTICE, 'broadcast', 'é'.repeat(32_769)], 'too-large'],
  ['with a bad correlation id', [NOTICE, 'broadcast', 'hi', { correlationId: '7' }], 'invalid-correlation-id'],
  ['with a number as header', [NOTICE, 'broadcast', 'hi', { headers: { size: 3 } }], 'invalid-headers'],
  ['with a Map as headers', [NOTICE, 'broadcast', 'hi', { headers: new Map([['a', 'b']]) }], 'invalid-headers'],
  ['on a bad topic made by hand', [{ ...NOTICE, name: 'Chat' }, 'broadcast', 'hi'], 'invalid-topic'],
  ['of a list as text', [NOTICE, 'broadcast', ['hi']], 'invalid-payload'],
  ['of a number as bytes', [topic('blobs', bytes()), 'broadcast', 3], 'invalid-payload'],
  ['of nothing as JSON', [topic('any', json()), 'broadcast', undefined], 'invalid-payload'],
  ['that does not fit its schema', [SIZE, 'broadcast', { size: '3' }], 'invalid-payload'],
])('a publish %s is refused', async (_, args, code) => {
  const relay = node();

  await expect(relay.publish(...args)).rejects.toEqual(coded(code));

  expect(relay.metrics().relay_messages_published_total).toBe(0);
});

test("a schema's findings are there for the caller, and hidden from loggers", async () => {
  const error = await node()
    .publish(SIZE, 'broadcast', { size: 3, secret: true })
    .catch((thrown) => thrown);

  expect(error.issues).toMatchObject([{ keys: ['secret'] }]);
  expect(inspect(error) + JSON.stringify(pino.stdSerializers.err(error))).not.toContain('secret');
});

test('a handler gets what the schema makes of the JSON', async () => {
  const relay = node();
  const dates = topic('dates', json(z.coerce.date()));
  const heard = inbox(relay, dates);

  await relay.publish(dates, 'broadcast', new Date(1000));

  await expect.poll(() => heard).toEqual([new Date(1000)]);
});

test('an asynchronous schema checks both what is sent and what is received', async () => {
  const relay = node();
  const even = topic('numbers', json(z.number().refine(async (number) => number % 2 === 0)));
  const heard = inbox(relay, even);

  await expect(relay.publish(even, 'broadcast', 1)).rejects.toEqual(coded('invalid-payload'));
  await relay.publish(topic('numbers', json()), 'broadcast', 3);
  await relay.publish(even, 'broadcast', 4);

  await expect.poll(() => heard).toEqual([4]);
});

test('a topic with a bad name or content type cannot be made', () => {
  expect(() => topic('party updated', utf8())).toThrow(coded('invalid-topic'));
  expect(() => topic('party', { ...utf8(), contentType: ' ' })).toThrow(coded('invalid-content-type'));
});

test.each([
  ['nodeId', 'lobby 1'],
  ['namespace', 'a:b'],
  ['role', 'service'],
  ['maxPayloadBytes', 0],
  ['maxAgeMs', -1],
  ['concurrency', 1.5],
  ['queueCapacity', Number.POSITIVE_INFINITY],
])('a node whose %s is %s does not start, and names the option', (name, value) => {
  const start = () => node({ [name]: value });
  expect(start).toThrow(coded('invalid-option'));
  expect(start).toThrow(`Relay's ${name} must be`);
});
