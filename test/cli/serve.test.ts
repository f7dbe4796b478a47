import { readdirSync, readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { clientFor, outcome } from '../support/client.ts';
import { bearer } from '../support/issuer.ts';
import { ada, network } from '../support/network.ts';
import { quelea } from '../support/quelea.ts';

const SECRET = 's'.repeat(32);

const isLinux = process.platform === 'linux';

/** The id of each living process, and its parent's. */
const processes = () =>
  readdirSync('/proc').flatMap((pid) => {
    try {
      const [, state, parent] = /^\d+ \(.*\) (\S) (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'));
      return state === 'Z' ? [] : [[pid, parent]];
    } catch {
      return [];
    }
  });

const descendantsOf = (parent, all = processes()) =>
  all.filter(([, ppid]) => ppid === String(parent)).flatMap(([pid]) => [pid, ...descendantsOf(pid, all)]);

test('--help names the commands', async () => {
  const help = quelea(['--help']);
  expect(await help.exited).toBe(0);
  expect(help.output).toMatch(/Usage: quelea[\s\S]*\n {2}dev [\s\S]*\n {2}serve /);
});

test.runIf(isLinux).each([
  ['SIGINT', 0],
  ['SIGKILL', 'SIGKILL'],
])('dev brings its own store, and %s leaves no process behind', async (signal, exit) => {
  const dev = quelea(['dev']);
  expect(await outcome(clientFor([await dev.url]).login(ada))).toBe(204);
  const helpers = descendantsOf(dev.child.pid);
  expect(helpers).not.toEqual([]);

  expect(await dev.stop(signal)).toBe(exit);

  await expect.poll(() => processes().filter(([pid]) => helpers.includes(pid))).toEqual([]);
});

test.runIf(isLinux)('dev uses REDIS_URI, and stays on loopback whatever the host setting says', async () => {
  const net = await network({}, { size: 1 });
  const dev = quelea(['dev'], { ...net.env, QUELEA_HOST: '127.0.0.2' });
  await net.party(ada);

  expect(await outcome(clientFor([await dev.url]).partyOf(ada))).toBe(200);
  expect(descendantsOf(dev.child.pid)).toEqual([]);
});

test.each([
  ['serve', {}, /^QUELEA_API_KEYS must be set, or else QUELEA_AUTH_ISSUER.*\n$/],
  ['dev', { QUELEA_INVITE_TTL: 'soon' }, /^QUELEA_INVITE_TTL must be .* For example: QUELEA_INVITE_TTL=60s\n$/],
])('%s stops at a bad setting, with one line', async (command, env, message) => {
  const refused = quelea([command], env);
  expect(await refused.exited).toBe(1);
  expect(refused.output).toMatch(message);
});

test('a port that is taken is named', async () => {
  const { replicas } = await network({}, { size: 1 });
  const second = quelea(['dev'], { PORT: replicas[0].port });
  expect(await second.exited).toBe(1);
  expect(second.output).toMatch(/^Cannot listen on 127.0.0.1, port \d+ \(EADDRINUSE\).*PORT=/);
});

test('without a store and without apt, dev says what to install', async () => {
  const dev = quelea(['dev'], { PATH: '/nowhere', XDG_CACHE_HOME: '/nowhere' });
  expect(await dev.exited).toBe(1);
  expect(dev.output).toMatch(/^redis-server is not on the PATH. Install .* or set REDIS_URI.\n$/);
});

test('serve keeps idle connections for longer than the plugin does, and its secrets out of the log', async () => {
  const REDIS_URI = inject('redisUri');
  const serve = quelea(['serve'], {
    REDIS_URI,
    QUELEA_REDIS_PREFIX: `${crypto.randomUUID()}:`,
    QUELEA_API_KEYS: `proxies:${SECRET}`,
    LOG_LEVEL: 'debug',
  });

  const { status, headers } = await clientFor([await serve.url], bearer(SECRET)).login(ada);
  await serve.stop('SIGTERM');

  expect([status, headers.get('keep-alive')]).toEqual([204, 'timeout=1500']);
  expect(serve.output).toContain('Shutting down');
  for (const secret of [SECRET, new URL(REDIS_URI).password].filter(Boolean))
    expect(serve.output).not.toContain(secret);
});
