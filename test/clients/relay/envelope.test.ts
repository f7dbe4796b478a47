import { expect, test } from 'vitest';
import { readEnvelope, writeEnvelope } from '../../../clients/relay/envelope.ts';
import { bytes, json, memoryTransport, RelayError, topic } from '../../../clients/relay/index.ts';
import { envelope, NOTICE, networkOn } from '../../support/relay.ts';

const FROM_JAVA = [
  '{"schema":1,"id":"3f2b8c1e-7a4d-4e9b-9c55-0d1e2f3a4b5c","topic":"party:updated","origin":"proxy-1","destination":"broadcast","createdAt":"2026-03-01T12:00:00.123456789Z","contentType":"application/json","correlationId":null,"headers":{},"payload":"eyJzaXplIjozfQ=="}',
  '{"schema":1,"id":"a81c5d02-64f7-4b13-8e2a-97c0b6d4f135","topic":"chat:notice","origin":"parties-1","destination":"node:lobby-2","createdAt":"2026-03-01T12:00:01.250Z","contentType":"text/plain; charset=utf-8","correlationId":"3f2b8c1e-7a4d-4e9b-9c55-0d1e2f3a4b5c","headers":{"trace":"t=<7>"},"payload":"aMOpbGxv"}',
  '{"schema":1,"id":"0c9e47b6-d2a8-4f60-b7d1-5e83a1c2f904","topic":"cache.flush","origin":"lobby-2","destination":"velocity","createdAt":"2026-03-01T12:00:02Z","contentType":"application/octet-stream","correlationId":null,"headers":{},"payload":"APv/AQ=="}',
];
const NOW = '2026-03-01T12:00:00Z';
const RULES = { namespace: 'test', maxPayloadBytes: 8, maxAgeMs: 60_000 };

const headers = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`h${index}`, '']));

function verdict(changes, rules = RULES) {
  const text = typeof changes === 'string' ? changes : envelope({ createdAt: NOW, ...changes });
  const result = readEnvelope('relay:test:broadcast', Buffer.from(text), rules, Date.parse(NOW));
  return result instanceof RelayError ? result.code : 'accepted';
}

test('the envelopes that Java writes reach their handlers whole', async () => {
  const network = networkOn(memoryTransport());
  const relay = await network.join('lobby-2', { role: 'velocity', maxAgeMs: 0 });
  const messages = [];
  for (const subject of [topic('party:updated', json()), NOTICE, topic('cache.flush', bytes())]) {
    relay.subscribe(subject, (message) => messages.push(message));
  }

  const send = await network.stranger();
  for (const text of FROM_JAVA) await send(text, JSON.parse(text).destination);

  const [first, second, third] = FROM_JAVA.map((text) => {
    const { schema, correlationId, ...fields } = JSON.parse(text);
    return { ...fields, correlationId: correlationId ?? undefined };
  });
  await expect
    .poll(() => messages)
    .toEqual([
      { ...first, createdAt: new Date('2026-03-01T12:00:00.123Z'), payload: { size: 3 } },
      { ...second, createdAt: new Date('2026-03-01T12:00:01.250Z'), payload: 'héllo' },
      { ...third, createdAt: new Date('2026-03-01T12:00:02.000Z'), payload: Uint8Array.of(0x00, 0xfb, 0xff, 0x01) },
    ]);
});

test('an envelope is written byte for byte as Java writes it', () => {
  const rules = { ...RULES, maxPayloadBytes: 100 };
  expect(FROM_JAVA.map((text) => writeEnvelope(JSON.parse(text), rules))).toEqual(FROM_JAVA);
});

test.each([
  ['no bytes', '', 'malformed-envelope'],
  ['broken JSON', '{"schema":1', 'malformed-envelope'],
  ['an array in its place', '[]', 'malformed-envelope'],
  ['null in its place', 'null', 'malformed-envelope'],
  ['schema 2', { schema: 2 }, 'unsupported-schema'],
  ['no id', { id: undefined }, 'invalid-id'],
  ['an id that is no UUID', { id: '12345' }, 'invalid-id'],
  ['a correlation id that is no UUID', { correlationId: '' }, 'invalid-correlation-id'],
  ['capitals in its topic', { topic: 'Chat' }, 'invalid-topic'],
  ['a line break after its topic', { topic: 'chat\n' }, 'invalid-topic'],
  ['a topic of 129 characters', { topic: 'a'.repeat(129) }, 'invalid-topic'],
  ['a space in its origin', { origin: 'lobby 1' }, 'invalid-origin'],
  ['an origin of 65 characters', { origin: 'a'.repeat(65) }, 'invalid-origin'],
  ['an unknown role as destination', { destination: 'service' }, 'invalid-destination'],
  ['a nameless node as destination', { destination: 'node:' }, 'invalid-destination'],
  ['a colon in the id of its destination', { destination: 'node:a:b' }, 'invalid-destination'],
  ['the destination of another channel', { destination: 'paper' }, 'wrong-channel'],
  ['a date in words', { createdAt: 'March 1, 2026 12:00 UTC' }, 'invalid-timestamp'],
  ['a time without a zone', { createdAt: '2026-03-01T12:00:00' }, 'invalid-timestamp'],
  ['a time without seconds', { createdAt: '2026-03-01T12:00Z' }, 'invalid-timestamp'],
  ['a day that does not exist', { createdAt: '2026-02-29T12:00:00Z' }, 'invalid-timestamp'],
  ['ten fraction digits', { createdAt: '2026-03-01T12:00:00.0123456789Z' }, 'invalid-timestamp'],
  ['an age just over the limit', { createdAt: '2026-03-01T11:58:59.999Z' }, 'too-old'],
  ['a time just over 30 s ahead', { createdAt: '2026-03-01T12:00:30.001Z' }, 'from-the-future'],
  ['a blank content type', { contentType: ' \t' }, 'invalid-content-type'],
  ['a content type of 129 characters', { contentType: 'a'.repeat(129) }, 'invalid-content-type'],
  ['no headers field', { headers: undefined }, 'invalid-headers'],
  ['a list for headers', { headers: ['a'] }, 'invalid-headers'],
  ['17 headers', { headers: headers(17) }, 'invalid-headers'],
  ['an empty header key', { headers: { '': 'a' } }, 'invalid-headers'],
  ['a header key of 65 characters', { headers: { ['k'.repeat(65)]: '' } }, 'invalid-headers'],
  ['a header value of 257 UTF-16 units', { headers: { key: `${'🐦'.repeat(128)}v` } }, 'invalid-headers'],
  ['an object as header value', { headers: { ['__proto__']: {} } }, 'invalid-headers'],
  ['URL-safe Base64', { payload: 'APv_AQ==' }, 'invalid-base64'],
  ['unpadded Base64', { payload: 'APv/AQ' }, 'invalid-base64'],
  ['line breaks in its Base64', { payload: 'APv/\r\n\r\nAQ==' }, 'invalid-base64'],
  ['a payload one byte over the limit', { payload: btoa('123456789') }, 'too-large'],
  ['far more bytes than any payload needs', { padding: 'a'.repeat(70_000) }, 'too-large'],
])('an envelope with %s is rejected', (_, changes, code) => {
  expect(verdict(changes)).toBe(code);
});

test.each([
  ['an unknown field', { hops: [1] }],
  ['no correlation id', { correlationId: undefined }],
  ['a UUID of no known version', { id: 'ABCDEF00-0000-0000-0000-000000000001' }],
  ['the longest names', { topic: 'a'.repeat(128), origin: 'A'.repeat(64), contentType: 'a'.repeat(128) }],
  ['the fullest headers', { headers: { ...headers(15), ['k'.repeat(64)]: 'v'.repeat(256) } }],
  ['an empty payload', { payload: '' }],
  ['a payload at the limit', { payload: btoa('12345678') }],
  ['an age at the limit', { createdAt: '2026-03-01T11:59:00Z' }],
  ['a time 30 s ahead', { createdAt: '2026-03-01T12:00:30Z' }],
  ['a time with an offset', { createdAt: '2026-03-01T13:00:00+01:00' }],
])('an envelope with %s is accepted', (_, changes) => {
  expect(verdict(changes)).toBe('accepted');
});

test('without an age limit, the past is accepted and the future still is not', () => {
  const rules = { ...RULES, maxAgeMs: 0 };
  expect(verdict({ createdAt: '1999-01-01T00:00:00Z' }, rules)).toBe('accepted');
  expect(verdict({ createdAt: '2027-01-01T00:00:00Z' }, rules)).toBe('from-the-future');
});
