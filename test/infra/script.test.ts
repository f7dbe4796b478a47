import { expect, test, vi } from 'vitest';
import { network } from '../support/network.ts';

async function idleStore() {
  const net = await network({}, { size: 1, runsTimers: false });
  await net.repaired();
  const [{ store }] = net.replicas;
  const lease = (name) => ({ key: net.keys.lock(name), token: name, ms: 10_000 });
  return { ...net, store, lease, runs: vi.spyOn(store.connection.redis, 'quelea') };
}

const stepsIn = (runs) => runs.mock.calls.map(([, , json]) => JSON.parse(json).map(([step]) => step));

test('the calls of one turn share a run of the script, and keep their order', async () => {
  const { store, keys, lease, runs } = await idleStore();
  const [key, lock, long] = [keys.wish('a'), lease('a'), 'long '.repeat(20)];

  const replies = await Promise.all([
    store.open([['GET', key]], undefined, [lock]),
    store.commit({ fences: [lock], writes: [['SET', key, long]] }),
    store.open([], undefined, [lock]),
    store.release([lock]),
    store.commit({ fences: [lock], writes: [['SET', key, `${long}too`]] }),
    store.read([['GET', key]]),
  ]);

  expect(replies).toMatchObject([
    { status: 'ok', values: [null] },
    { status: 'committed' },
    { status: 'busy' },
    undefined,
    { status: 'fenced' },
    { status: 'ok', values: [long] },
  ]);
  expect(stepsIn(runs)).toEqual([['open', 'commit', 'open', 'release', 'commit', 'open']]);
});

test('a call that fails does not fail the others in its run', async () => {
  const { store, redis, keys, lease, runs } = await idleStore();
  const [broken, sound] = [lease('broken'), keys.wish('a')];
  await redis.hset(broken.key, 'not', 'a string');

  const results = await Promise.allSettled([
    store.open([], broken),
    store.commit({ fences: [broken] }),
    store.commit({ writes: [['SET', sound, 'written']] }),
    store.read([['GET', sound]]),
  ]);

  const wrongType = { reason: { message: expect.stringContaining('WRONGTYPE') } };
  expect(results).toMatchObject([
    wrongType,
    wrongType,
    { value: { status: 'committed' } },
    { value: { values: ['written'] } },
  ]);
  expect(runs).toHaveBeenCalledOnce();
});

test('a run has 32 calls at most', async () => {
  const { store, runs } = await idleStore();

  await Promise.all(Array.from({ length: 70 }, () => store.read([])));

  expect(stepsIn(runs).map(({ length }) => length)).toEqual([32, 32, 6]);
});

test('a replica that stops at once after a release has still released the lock', async () => {
  const { store, redis, lease } = await idleStore();
  const lock = lease('a');
  await store.open([], undefined, [lock]);

  store.release([lock]);
  await store.flush();
  store.connection.close();

  await expect.poll(() => redis.exists(lock.key), { timeout: 3000 }).toBe(0);
});
