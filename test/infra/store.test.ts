import getPort from 'get-port';
import { expect, inject, onTestFinished, test } from 'vitest';
import { connect } from '../../infra/redis.ts';
import { certificate } from '../support/certificate.ts';
import { clientFor, outcome } from '../support/client.ts';
import { ada, bo, cy, network } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';
import { quelea } from '../support/quelea.ts';

const tagOf = (key) => /\{(.+?)\}/.exec(key)?.[1];

// Dragonfly refuses a script's undeclared keys, unless they share a {tag} with a declared one. Redis lets them pass.
test("every script touches only the keys that it declares, and BullMQ's only keys with a declared tag", async () => {
  const store = await ownStore();
  const redis = connect(store.uri);
  const monitor = await redis.monitor();
  onTestFinished(() => [redis, monitor].map((connection) => connection.disconnect()));
  const calls = [];
  monitor.on('monitor', (_, args, source) => {
    if (source === 'lua') calls.at(-1).commands.push(args);
    else if (/^eval/i.test(args[0]))
      calls.push({ script: args[1], declared: args.slice(3, 3 + Number(args[2])), commands: [] });
  });

  const net = await network({
    REDIS_URI: store.uri,
    QUELEA_PROXY_TIMEOUT: '1s',
    QUELEA_INVITE_TTL: '500ms',
    QUELEA_REDIS_LOCK_WAIT: '0s',
  });
  const party = await net.party(ada, bo);
  await net.api.snapshot([ada, bo, cy]);
  await net.api.invite(ada, cy, { 'idempotency-key': 'a' });
  await net.api.partyOf(bo);
  await net.redis.set(net.keys.lock(party.id), 'somebody else');
  await net.api.leave(bo, { 'idempotency-key': 'b' });
  await net.redis.del(net.keys.lock(party.id));
  await expect.poll(() => net.redis.scard(net.keys.proxies)).toBe(0);

  const trespasses = [];
  for (const { declared, commands } of calls.slice()) {
    for (const command of commands.filter(([verb]) => !/^(time|publish)$/i.test(verb))) {
      const keys = await redis.command('GETKEYS', ...command);
      const isAllowed = (key) =>
        declared.includes(key) || (tagOf(key) && declared.some((other) => tagOf(other) === tagOf(key)));
      trespasses.push(...keys.filter((key) => !isAllowed(key)));
    }
  }
  expect(trespasses).toEqual([]);
  const ran = calls.map(({ script }) => script);
  for (const script of Object.values(
    import.meta.glob('../../infra/**/*.lua', { query: '?raw', import: 'default', eager: true }),
  )) {
    expect(ran).toContainEqual(expect.stringContaining(script.split('\n')[0]));
  }
});

test('all keys lie under a sub-prefix, apart from what the Java backend left', async () => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri, QUELEA_REDIS_PREFIX: 'staging:' });
  await net.party(ada, bo);

  expect((await net.redis.keys('*')).filter((key) => !key.startsWith('staging:q:'))).toEqual([]);
});

test('a store is reached over TLS, as a user with an awkward password, in the database that the URI names', async () => {
  const { certFile, keyFile } = await certificate();
  const port = await getPort({ host: '127.0.0.1' });
  const tls = [`tls-port ${port}`, `tls-cert-file ${certFile}`, `tls-key-file ${keyFile}`, 'tls-auth-clients no'];
  const store = await ownStore(...tls, 'user parties on >p@ss/wörd ~* &* +@all');
  const REDIS_URI = `REDISS://parties:${encodeURIComponent('p@ss/wörd')}@127.0.0.1:${port}/3`;

  const trusting = quelea(['dev'], {
    REDIS_URI,
    NODE_EXTRA_CA_CERTS: certFile,
    QUELEA_PARTY_ALONE_TIMEOUT: '100ms',
    QUELEA_PARTY_ALONE_WARNING: '0s',
  });
  const api = clientFor([await trusting.url]);
  const stream = await api.listen();
  await api.login(ada);
  await api.create(ada);
  await stream.shows('party.created', 'party.disbanded');
  const redis = connect(store.uri);
  onTestFinished(() => redis.disconnect());
  expect((await redis.info('keyspace')).match(/^db\d+/gm)).toEqual(['db3']);

  const wary = quelea(['dev'], { REDIS_URI });
  expect((await clientFor([await wary.url]).get('/health')).body).toEqual({ status: 'DOWN' });
  expect(wary.output).toContain('self-signed certificate');
});

test('a password alone may stand where the user would', async () => {
  const store = await ownStore();
  const { api } = await network({ REDIS_URI: store.uri.replace('//:', '//') }, { size: 1 });
  expect((await api.get('/health')).body).toEqual({ status: 'UP' });
});

test('a wrong password is reported, and not logged', async () => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: store.uri.replace(store.password, 'hunter2') }, { size: 1 });

  expect(await outcome(net.api.login(ada))).toBe('unavailable');
  expect(JSON.stringify(net.logs)).toContain('WRONGPASS');
  expect(JSON.stringify(net.logs)).not.toContain('hunter2');
});

test('a database that the store refuses is an outage, and nothing lands in another one', async () => {
  const store = await ownStore();
  const net = await network({ REDIS_URI: `${store.uri}/99` }, { size: 1 });
  const redis = connect(store.uri);
  onTestFinished(() => redis.disconnect());

  expect(await outcome(net.api.login(ada))).toBe('unavailable');
  await expect
    .poll(async () => Number(/total_connections_received:(\d+)/.exec(await redis.info())[1]))
    .toBeGreaterThan(40);
  expect(await redis.keys('*')).toEqual([]);
});

test('a store that forbids the channel still takes whole commits', async () => {
  const store = await ownStore('user parties on >secret ~* resetchannels +@all');
  const net = await network({ REDIS_URI: `redis://parties:secret@127.0.0.1:${store.port}` });
  const stream = await net.api.listen();

  await net.party(ada, bo);

  await stream.shows('party.created', 'party.invited', 'party.joined');
});

test('a socket that reports a second error, as one with TLS can, does not end the process', async () => {
  const redis = connect(inject('redisUri'));
  const connections = [redis, redis.duplicate()];
  onTestFinished(() => connections.map((connection) => connection.disconnect()));

  for (const connection of connections) {
    await connection.ping();
    const failTwice = () => ['first', 'second'].map((which) => connection.stream.emit('error', new Error(which)));
    expect(failTwice).not.toThrow();
  }
});
