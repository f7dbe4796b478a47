import { once } from 'node:events';
import { connect as connectSocket } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { expect, inject, onTestFinished, test } from 'vitest';
import { connect } from '../../infra/redis.ts';
import { warningsAbout } from '../../infra/store/dragonfly.ts';
import { certificate } from '../support/certificate.ts';
import { clientFor, outcome } from '../support/client.ts';
import { findRedis } from '../support/find.ts';
import { healthOf } from '../support/heartbeats.ts';
import { ada, bo, cable, cy, network } from '../support/network.ts';
import { ON_DRAGONFLY, ownStore, ownTlsStore } from '../support/own-store.ts';
import { quelea } from '../support/quelea.ts';

const tagOf = (key) => /\{(.+?)\}/.exec(key)?.[1];

// Dragonfly refuses a script's undeclared keys, unless they share a {tag} with a declared one. Redis lets them pass.
test("every script touches only the keys that it declares, and BullMQ's only keys with a declared tag", async () => {
  const store = await ownStore({ server: await findRedis() });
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
  const identity = await certificate();
  const store = await ownTlsStore(identity, { users: ['parties on >p@ss/wörd ~* &* +@all'] });
  const REDIS_URI = `REDISS://parties:${encodeURIComponent('p@ss/wörd')}@127.0.0.1:${store.tlsPort}/3`;

  const trusting = quelea(['dev'], {
    REDIS_URI,
    NODE_EXTRA_CA_CERTS: identity.certFile,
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
  expect((await redis.info('keyspace')).match(/^db\d+(?=:keys=[1-9])/gm)).toEqual(['db3']);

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
  const store = await ownStore({ users: ['parties on >secret ~* resetchannels +@all'] });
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

test('every connection names the server in its TLS handshake', async () => {
  const { cert, key, certFile } = await certificate();
  const { port, password } = new URL(inject('redisUri'));
  const names = [];
  const front = createTlsServer({ cert, key }, (near) => {
    names.push(near.servername);
    pipeline(near, connectSocket(port, '127.0.0.1'), near, () => {});
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void front.close());

  const REDIS_URI = `rediss://:${password}@localhost:${front.address().port}?family=4`;
  const env = { REDIS_URI, NODE_EXTRA_CA_CERTS: certFile, QUELEA_RELAY_NAMESPACE: 'test' };
  await quelea(['dev'], { ...env, QUELEA_REDIS_PREFIX: `${crypto.randomUUID()}:` }).url;

  await expect.poll(() => names.length).toBeGreaterThan(10);
  expect(new Set(names)).toEqual(new Set(['localhost']));
});

test('a user without the dangerous commands is enough, timers and repairs included', async () => {
  const store = await ownStore({ users: ['parties on >secret ~* &* +@all -@dangerous'] });
  const REDIS_URI = `redis://parties:secret@127.0.0.1:${store.port}`;
  const dev = quelea(['dev'], { REDIS_URI, QUELEA_PARTY_ALONE_TIMEOUT: '100ms', QUELEA_PARTY_ALONE_WARNING: '0s' });
  const api = clientFor([await dev.url]);
  const stream = await api.listen();

  await api.login(ada);
  await api.create(ada);

  await stream.shows('party.created', 'party.disbanded');
  expect(await quelea(['check', '--repair'], { REDIS_URI }).exited).toBe(0);
  expect(await dev.stop('SIGTERM')).toBe(0);
  expect(dev.output.match(/WARN.*|ERROR.*/g)).toEqual([expect.stringContaining('add +info')]);
});

test.each(['-@scripting', '-@blocking', '-@stream', '-@all'])(
  'with a user who has %s, no loop spins, and SIGTERM is heard',
  async (rule) => {
    const store = await ownStore({ users: [`parties on >secret ~* &* +@all ${rule}`] });
    const link = await cable(store.uri);
    const dev = quelea(['dev'], { REDIS_URI: `redis://parties:secret@${new URL(link.uri).host}` });
    await dev.url;
    const sentAt = [];
    link.edit((text) => sentAt.push(performance.now()) && text);

    await expect.poll(() => sentAt.at(-1) - sentAt[0]).toBeGreaterThan(1000);

    expect(sentAt.length).toBeLessThan(400);
    expect(await dev.stop('SIGTERM')).toBe(0);
  },
);

test.runIf(ON_DRAGONFLY)(
  'a Dragonfly without its flag is DOWN, and the log names the flag, at each connect',
  async () => {
    const flags = ['--cluster_mode=', '--nolock_on_hashtags'];
    const store = await ownStore({ flags });
    const net = await network({ REDIS_URI: store.uri }, { size: 1 });
    const complaints = () =>
      net.logs.filter(({ level, msg }) => level === 'error' && msg.includes('--lock_on_hashtags'));
    expect([await healthOf(net.api), (await net.api.login(ada)).body]).toMatchObject([
      'DOWN',
      { code: 'unavailable', detail: expect.stringContaining('--lock_on_hashtags') },
    ]);
    expect(complaints()).toHaveLength(1);

    await store.stop();
    const sound = await ownStore({ port: store.port, password: store.password, flags: ['--cluster_mode='] });
    await expect.poll(() => outcome(net.api.login(ada))).toBe(204);

    await sound.stop();
    await store.restart();
    await expect.poll(complaints).toHaveLength(2);
    expect(await healthOf(net.api)).toBe('DOWN');
  },
);

test.runIf(ON_DRAGONFLY).each([
  [['--proactor_threads=2'], true],
  [['--proactor_threads=2', '--num_shards=1'], false],
  [['--proactor_threads=1'], false],
])('with %j, whether the log asks for one shard is %s', async (flags, asks) => {
  const net = await network({ REDIS_URI: (await ownStore({ flags })).uri }, { size: 1 });
  const warnings = await warningsAbout(net.redis, net.keys);

  expect(warnings).toEqual(asks ? [expect.stringContaining('--num_shards=1')] : []);
  await expect.poll(() => net.logs.flatMap(({ level, msg }) => (level === 'warn' ? msg : []))).toEqual(warnings);
});

test.each([
  ['df-v1.37.0', 1],
  ['df-v1.37.1', 1],
  ['df-v1.37.2', 0],
  ['df-v1.37.10', 0],
  ['df-v1.40.1', 0],
])('a store that says it is Dragonfly %s gets %i warnings about its version', async (version, count) => {
  const redis = { info: async () => `dragonfly_version:${version}\r\nthread_count:1\r\n` };
  expect(await warningsAbout(redis, {})).toEqual(Array(count).fill(expect.stringMatching(`${version}.*use 1.37.2`)));
});

test('an idle replica sends the store at most 15 commands a second', async () => {
  const link = await cable();
  const net = await network({ REDIS_URI: link.uri }, { size: 1 });
  await net.api.heartbeat();
  await net.repaired();
  const [since, sent] = [performance.now(), []];
  link.edit((text) => sent.push(...text.matchAll(/(?:^|\n)\*\d+\r\n\$/g)) && text);

  // The slowest polls come every 5 s.
  await expect.poll(() => performance.now() - since).toBeGreaterThan(10_000);

  expect(sent.length / ((performance.now() - since) / 1000)).toSatisfy((rate) => rate > 5 && rate <= 15);
});

test('a subscriber that does not read holds up no commit', async () => {
  const store = await ownStore({ flags: ['--send_timeout=0', '--publish_buffer_limit=1mb'] });
  const net = await network({ REDIS_URI: store.uri }, { size: 1 });
  const party = await net.party(ada);
  const subscriber = connect(store.uri).on('error', () => {});
  onTestFinished(() => subscriber.disconnect());
  await subscriber.subscribe(net.keys.channel);
  subscriber.stream.pause();

  const event = ['event', JSON.stringify('x'.repeat(2 ** 18)), 'type', 'party.chat'];
  for (let i = 0; i < 128; i++) await net.replicas[0].store.commit({ entries: [event] });

  expect([await outcome(net.api.chat(party, ada, { message: 'hi' })), await healthOf(net.api)]).toEqual([202, 'UP']);
});

test('liveness and readiness need no token, and only readiness depends on the store', async () => {
  const link = await cable();
  const env = { REDIS_URI: link.uri, QUELEA_API_KEYS: `a:${'s'.repeat(32)}` };
  const { api } = await network(env, { mode: 'serve', size: 1 });
  const probe = () => Promise.all(['liveness', 'readiness'].map((name) => outcome(api.get(`/health/${name}`))));
  expect(await probe()).toEqual([200, 200]);

  link.cut();

  expect(await probe()).toEqual([200, 503]);
});

test('the commands of one turn of the event loop leave together', async () => {
  const redis = connect(inject('redisUri'));
  onTestFinished(() => redis.disconnect());
  await redis.ping();

  const answers = [redis.echo('a'), redis.echo('b')];

  expect(redis.stream.writableBuffer).toHaveLength(2);
  expect(await Promise.all(answers)).toEqual(['a', 'b']);
});
