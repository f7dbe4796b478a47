// What goes wrong with stores, in words that Dragonfly, Valkey and Redis all understand.
import pRetry from 'p-retry';
import { memoryOf } from '../../infra/store/server-info.ts';
import { asOwner } from './start-store.ts';

/** Waits for a condition outside of a test, for half a minute at most. */
export const eventually = (condition, what) =>
  pRetry(
    async () => {
      if (!(await condition())) throw new Error(`Timed out waiting until ${what}`);
    },
    { retries: 1500, minTimeout: 20, factor: 1 },
  );

/** Dragonfly wants a unit. */
const inKilobytes = (bytes) => `${Math.round(bytes / 1024)}kb`;

/** Sets the store's limit so that this share of it is in use. Gives a function that takes the limit back. */
export const fillTo = (store, share) =>
  asOwner(store, async (redis) => {
    const { usedBytes, maxBytes } = await memoryOf(redis);
    await redis.config('SET', 'maxmemory', inKilobytes(usedBytes / share));
    return () => asOwner(store, (again) => again.config('SET', 'maxmemory', inKilobytes(maxBytes)));
  });

export const follow = (standby, primary) =>
  asOwner(standby, async (redis) => {
    await redis.config('SET', 'masterauth', primary.password);
    await redis.replicaof('127.0.0.1', primary.port);
  });

export async function caughtUp(standby, primary) {
  // Dragonfly replicates each of its shards by itself, so one key would not speak for the rest.
  const [keys, token] = [Array.from({ length: 32 }, (_, i) => `caught-up:${i}`), crypto.randomUUID()];
  await asOwner(primary, (redis) => redis.mset(keys.flatMap((key) => [key, token])));
  await asOwner(standby, (redis) =>
    eventually(
      async () => (await redis.mget(keys).catch(() => [undefined])).every((value) => value === token),
      'the standby has caught up',
    ),
  );
}

/** The standby takes over without losing a write. The old primary follows it, and keeps its connections open. */
export async function failOver(primary, standby, cables) {
  await follow(standby, primary);
  await caughtUp(standby, primary);
  for (const cable of cables) cable.hold();
  await caughtUp(standby, primary);
  await asOwner(standby, (redis) => redis.replicaof('NO', 'ONE'));
  await follow(primary, standby);
  for (const cable of cables) cable.leadTo(standby);
}
