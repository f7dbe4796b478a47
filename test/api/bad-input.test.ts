import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, inject, test } from 'vitest';
import { dump } from '../support/dump.ts';
import { ada, bo, network } from '../support/network.ts';
import { quelea } from '../support/quelea.ts';

const login = `/v1/proxies/p1/players/${bo.id}`;
const invalid = (field, message) => ({ status: 400, code: 'validation-failed', errors: [{ field, message }] });
const A_UUID = 'must be a UUID, of any version and in either letter case';
const A_NAME = 'must be a name that is not blank and has no control characters';

const cases = (party) => [
  [['POST', '/v1/parties', '{"leaderId":'], invalid('body', expect.stringMatching(/^is not valid JSON/))],
  [['POST', '/v1/parties', 'null'], invalid('body', 'must be object')],
  [['POST', '/v1/parties', []], invalid('body', 'must be object')],
  [['POST', '/v1/parties', {}], invalid('leaderId', 'is required')],
  [['POST', '/v1/parties', ''], { status: 400, code: 'validation-failed' }],
  [['POST', '/v1/parties', { leaderId: 7 }], invalid('leaderId', 'must be string')],
  [['POST', '/v1/parties', { leaderId: 'Ada' }], invalid('leaderId', A_UUID)],
  [['POST', '/v1/parties', { leaderId: `${ada.id}\n` }], invalid('leaderId', A_UUID)],
  [['GET', '/v1/parties/not-an-id'], invalid('partyId', A_UUID)],
  [['GET', '/v1/parties/%E0%A4%A'], invalid('path', 'has bad percent-encoding')],
  [['GET', '/v1/events?clientId=%E0%A4%A'], invalid('query', 'has bad percent-encoding')],
  [['GET', '/v1/events?clientId=a&clientId=b'], invalid('clientId', 'must be string')],
  [['PUT', `/v1/proxies/${'p'.repeat(65)}/heartbeat`], invalid('proxyId', 'must not have more than 64 characters')],
  [['PUT', login, { name: '   ' }], invalid('name', A_NAME)],
  [['PUT', login, { name: 'Bo\nBo' }], invalid('name', A_NAME)],
  [['PUT', login, { name: 'Bo\ud800' }], invalid('name', A_NAME)],
  [['PUT', login, { name: 'B'.repeat(33) }], invalid('name', 'must not have more than 32 characters')],
  [['PUT', '/v1/proxies/p1/players', [bo, { id: ada.id }]], invalid('[1].name', 'is required')],
  [['PUT', '/v1/proxies/p1/players', {}], invalid('body', 'must be array')],
  [
    ['POST', `${party}/chat`, { actorId: ada.id, message: ' \t' }],
    invalid('message', 'must be a text that is not blank'),
  ],
  [
    ['POST', `${party}/chat`, { actorId: ada.id, message: 'x'.repeat(257) }],
    invalid('message', 'must not have more than 256 characters'),
  ],
  [['POST', `${party}/public`, { actorId: ada.id, public: 'true' }], invalid('public', 'must be boolean')],
  [
    ['POST', `${party}/warp`, { actorId: ada.id, server: '' }],
    invalid('server', 'must not have fewer than 1 characters'),
  ],
  [
    ['POST', `${party}/disband`, { actorId: ada.id }, { 'idempotency-key': 'two words' }],
    invalid('idempotency-key', 'must be 1 to 255 visible ASCII characters'),
  ],
  [
    ['POST', `${party}/disband`, { actorId: ada.id }, { 'content-encoding': 'gzip' }],
    { status: 400, code: 'validation-failed' },
  ],
  [
    ['POST', `${party}/disband`, { actorId: ada.id }, { 'content-type': 'text/plain' }],
    { status: 415, code: 'unsupported-media-type' },
  ],
  [
    ['POST', `${party}/disband`, { actorId: ada.id }, { 'content-type': 'application/json; charset=latin1' }],
    { status: 415 },
  ],
  [['DELETE', party], { status: 405, code: 'method-not-allowed', detail: 'This route takes GET only.' }],
  [['POST', '/health'], { status: 405, code: 'method-not-allowed' }],
  [['GET', '/v1/nothing'], { status: 404, code: 'not-found' }],
  [['GET', '/prometheus'], { status: 404, code: 'not-found' }],
  [
    ['POST', `${party}/disband`, { actorId: ada.id, padding: 'x'.repeat(17_000) }],
    { status: 413, code: 'payload-too-large', detail: "The body is over this route's limit of 16384 bytes." },
  ],
];

test('bad input gets a problem document that names the cause, and changes nothing', async () => {
  const net = await network();
  const party = await net.party(ada);
  const before = await dump(net.redis, net.env.QUELEA_REDIS_PREFIX);

  for (const [call, problem] of cases(`/v1/parties/${party.id}`)) {
    const { status, headers, body } = await net.api.send(...call);
    expect.soft(body, JSON.stringify(call).slice(0, 200)).toMatchObject({
      ...problem,
      status,
      type: `/docs/problems.md#${body.code}`,
      instance: call[1].split('?')[0],
      traceId: expect.stringMatching(/^[\da-f]{32}$/),
    });
    expect(headers.get('content-type')).toMatch(/^application\/problem\+json/);
  }
  expect(await dump(net.redis, net.env.QUELEA_REDIS_PREFIX)).toEqual(before);
});

test('a wrong method is told the right ones', async () => {
  const { api } = await network();
  expect((await api.get(login)).headers.get('allow')).toBe('DELETE, PUT');
});

async function answerTo(url, options, send) {
  const pending = request(url, { agent: false, ...options }).on('error', () => {});
  send(pending);
  const [response] = await once(pending, 'response');
  const body = await json(response);
  pending.destroy();
  return body;
}

test('a body that is announced as too large is refused before it is sent', async () => {
  const { replicas } = await network();
  const headers = { 'content-type': 'application/json', 'content-length': 40_000_000 };
  const body = await answerTo(`${replicas[0].url}/v1/proxies/p1/players`, { method: 'PUT', headers }, (pending) =>
    pending.flushHeaders(),
  );
  expect(body.code).toBe('payload-too-large');
});

test('a body in chunks has the same limit', async () => {
  const { replicas } = await network();
  const headers = { 'content-type': 'application/json', 'transfer-encoding': 'chunked' };
  const body = await answerTo(`${replicas[0].url}/v1/parties`, { method: 'POST', headers }, (pending) =>
    pending.end(' '.repeat(20_000)),
  );
  expect(body.code).toBe('payload-too-large');
});

test('without authentication, only loopback names are answered', async () => {
  const { replicas } = await network();
  const as = (host) => answerTo(`${replicas[0].url}/health`, { headers: { host } }, (pending) => pending.end());
  expect(await as('localhost:8080')).toEqual({ status: 'UP' });
  expect(await as('rebound.example:8080')).toMatchObject({ code: 'forbidden' });
});

test('a probe may ask for health with HEAD, and odd conditions on a file are no failure of ours', async () => {
  const { replicas, logs } = await network({}, { size: 1 });
  const statusOf = async (path, init) => (await fetch(replicas[0].url + path, init)).status;

  expect(await statusOf('/health', { method: 'HEAD' })).toBe(200);
  expect(await statusOf('/assets/quelea.css', { headers: { range: 'bytes=9999999-' } })).toBe(200);
  expect(await statusOf('/assets/quelea.css', { headers: { 'if-match': '"x"' } })).toBe(412);
  expect(logs.filter(({ level }) => level === 'error')).toEqual([]);
});

const MEGABYTES_30 = 30 * 2 ** 20;

test.each([
  ['empty objects', () => `[${'{},'.repeat(MEGABYTES_30 / 3)}{}]`, 'body must not have more than 100000 items.'],
  ['brackets', () => '['.repeat(MEGABYTES_30), 'body is nested more than 32 deep.'],
  [
    'one long entry',
    () => `[{"a":[${'0,'.repeat(MEGABYTES_30 / 2)}0]}]`,
    'body has an item with more than 200 values.',
  ],
  ['lists', () => `[${`[${'{},'.repeat(99)}{}],`.repeat(99_999)}[]]`, 'body has more than 400000 objects and lists.'],
  ['numbers', () => `[${`[${'0,'.repeat(149)}0],`.repeat(99_999)}[]]`, 'body has more than 2000000 values.'],
])('a snapshot that unpacks to 30 MB of %s is refused by a replica with a small heap', async (_, json, detail) => {
  const env = { REDIS_URI: inject('redisUri'), QUELEA_REDIS_PREFIX: `${crypto.randomUUID()}:` };
  const url = await quelea(['dev'], { ...env, NODE_OPTIONS: '--max-old-space-size=128' }).url;
  const body = gzipSync(json());
  const headers = { 'content-type': 'application/json', 'content-encoding': 'gzip' };

  const put = () => fetch(`${url}/v1/proxies/p1/players`, { method: 'PUT', headers, body });
  const answers = await Promise.all([put(), put(), put()]);

  for (const answer of answers) expect(await answer.json()).toMatchObject({ code: 'validation-failed', detail });
});

test('a packed snapshot is taken, whatever brackets, commas and quotes its texts hold, but only in UTF-8', async () => {
  const net = await network({}, { size: 1 });
  const json = JSON.stringify([{ ...ada, unknown: `\\"${'[,'.repeat(500)}\\` }, bo]);
  const put = (charset, bytes) =>
    fetch(`${net.replicas[0].url}/v1/proxies/p1/players`, {
      method: 'PUT',
      headers: { 'content-type': `application/json; charset=${charset}`, 'content-encoding': 'gzip' },
      body: gzipSync(bytes),
    });

  expect((await put('utf-16le', Buffer.from(json, 'utf16le'))).status).toBe(415);
  expect((await put('UTF-8', json)).status).toBe(204);
  expect((await net.api.invite(ada, bo)).status).toBe(201);
});
