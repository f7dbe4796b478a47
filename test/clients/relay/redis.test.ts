import { once } from 'node:events';
import { createServer } from 'node:tls';
import { inspect } from 'node:util';
import { expect, inject, onTestFinished, test } from 'vitest';
import { redisTransport } from '../../../clients/relay/index.ts';
import { connect } from '../../../infra/redis.ts';
import { cableTo } from '../../support/cable.ts';
import { certificate } from '../../support/certificate.ts';
import { findRedis } from '../../support/find.ts';
import { ownStore, ownTlsStore } from '../../support/own-store.ts';
import { inbox, NOTICE, networkOn } from '../../support/relay.ts';

const networkAt = (uri, options) => networkOn(redisTransport({ uri, ...options }));

async function expectEcho(relay) {
  const heard = inbox(relay);
  await relay.ready();
  await relay.publish(NOTICE, 'broadcast', 'echo');
  await expect.poll(() => heard).toEqual(['echo']);
}

async function nodeOnCable(options) {
  const cable = await cableTo(inject('redisUri'));
  onTestFinished(cable.close);
  return { cable, relay: await networkAt(cable.uri, options).join('a') };
}

async function tlsStore(clients) {
  const identity = await certificate();
  const { password, tlsPort } = await ownTlsStore(identity, { asksForCertificates: clients === 'yes' });
  return { ...identity, uri: `rediss://:${password}@127.0.0.1:${tlsPort}` };
}

test('a node hears again after Redis has restarted, and logs both changes', async () => {
  const store = await ownStore();
  const { join, logs } = networkAt(store.uri);
  const relay = await join('a');

  await store.stop();
  await expect.poll(() => relay.diagnostics().problem).toContain('ECONNREFUSED');
  await store.restart();

  await expectEcho(relay);
  expect(relay.metrics().relay_redis_reconnects_total).toBe(1);
  expect(logs.at(-2).msg).toBe('Relay is not connected, and keeps trying');
  expect(logs.at(-1)).toEqual({ level: 30, endpoint: `redis://127.0.0.1:${store.port}`, msg: 'Relay is connected' });
});

test('an idle node notices that its connections are half open, and replaces them', async () => {
  const { cable, relay } = await nodeOnCable({ heartbeatMs: 20, timeoutMs: 300 });

  cable.jam();
  await expect
    .poll(() => relay.metrics())
    .toMatchObject({ relay_redis_publisher_connected: 0, relay_redis_subscriber_connected: 0 });
  expect(relay.diagnostics().problem).toContain('timeout');
  cable.mend();

  await expectEcho(relay);
});

test('publishes into a half-open connection fail, pile up only so far, and are never sent again', async () => {
  const { cable, relay } = await nodeOnCable({ timeoutMs: 500 });
  const text = 'x'.repeat(65_536);

  cable.jam();
  const outcomes = await Promise.allSettled(Array.from({ length: 200 }, () => relay.publish(NOTICE, 'node:a', text)));
  cable.mend();

  expect([...new Set(outcomes.map(({ reason }) => reason?.code))]).toEqual(['unavailable', 'overloaded']);
  await expect.poll(() => relay.metrics().relay_redis_reconnects_total).toBe(1);
  await expectEcho(relay);
});

test('a user who may only publish and subscribe is enough, with an escaped password and a database', async () => {
  const { port } = await ownStore({ users: ['relay on >p@ss/word &relay:* +publish +subscribe +select'] });
  const relay = await networkAt(`redis://relay:p%40ss%2Fword@127.0.0.1:${port}/3`).join('a');
  await expectEcho(relay);
});

test.each([
  ['a wrong password', ({ port }) => `redis://:hunter2@127.0.0.1:${port}`, 'WRONGPASS'],
  ['no password', ({ port }) => `redis://127.0.0.1:${port}`, 'NOAUTH'],
  ['a database that is not there', ({ uri }) => `${uri}/99`, 'DB index is out of range'],
])('a node with %s says so, and logs no password', async (_, uriOf, cause) => {
  const store = await ownStore();
  const { start, logs } = networkAt(uriOf(store));
  const relay = start('a');

  await expect.poll(() => relay.diagnostics().problem).toContain(cause);

  await expect(relay.ready({ timeoutMs: 1 })).rejects.toThrow(cause);
  expect(logs).toContainEqual(expect.objectContaining({ reason: expect.stringContaining(cause) }));
  expect(JSON.stringify([logs, relay.diagnostics()])).not.toMatch(new RegExp(`hunter2|${store.password}`));
});

test('a node that is refused its channels is not connected until it is allowed them', async () => {
  const store = await ownStore({ users: ['relay on >word resetchannels +@all'] });
  const relay = networkAt(`redis://relay:word@127.0.0.1:${store.port}`).start('a');
  await expect
    .poll(() => relay.diagnostics())
    .toMatchObject({ connected: false, problem: expect.stringMatching(/^NOPERM/) });

  const admin = connect(store.uri);
  onTestFinished(() => admin.disconnect());
  await admin.acl('SETUSER', 'relay', '&relay:*');

  await expectEcho(relay);
});

test('the error of a refused publish does not carry the message', async () => {
  const store = await ownStore({ server: await findRedis(), config: ['rename-command PUBLISH ""'] });
  const relay = await networkAt(store.uri).join('a');

  const error = await relay.publish(NOTICE, 'broadcast', 'secret').catch((thrown) => thrown);

  expect(error).toMatchObject({ code: 'unavailable', message: expect.stringContaining('unknown command') });
  expect(inspect(error, { depth: null })).not.toMatch(/schema|c2VjcmV0/);
});

test('over TLS, a node talks only to a server that it trusts', async () => {
  const { uri, cert } = await tlsStore('no');

  const wary = networkAt(uri).start('a');

  await expect.poll(() => wary.diagnostics().problem).toMatch(/self.signed certificate/);
  await expectEcho(networkAt(uri, { tls: { ca: cert } }).start('b'));
});

test('a node shows a certificate of its own to a server that demands one', async () => {
  const { uri, cert, key } = await tlsStore('yes');
  await expectEcho(networkAt(uri, { tls: { ca: cert, cert, key } }).start('a'));
});

test('a node names the host in its TLS handshake', async () => {
  const { cert, key } = await certificate();
  const server = createServer({ cert, key });
  await once(server.listen(0, 'localhost'), 'listening');
  onTestFinished(() => void server.close());

  networkAt(`rediss://localhost:${server.address().port}`, { tls: { ca: cert }, timeoutMs: 500 }).start('a');

  const [socket] = await once(server, 'secureConnection');
  expect(socket.servername).toBe('localhost');
});

test('a damaged key is refused at the start', () => {
  const make = () => redisTransport({ uri: inject('redisUri'), tls: { key: 'damaged' } });
  expect(make).toThrow(expect.objectContaining({ code: 'invalid-option' }));
});
