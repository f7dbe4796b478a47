// Whether the store is in cluster mode, which decides the names of our keys.
import type { Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import { connect, FAIL_FAST } from '../redis.ts';
import { isFromCluster } from '../redis-cluster.ts';
import { parseRedisUri } from '../redis-uri.ts';
import { type Keys, keysUnder } from './keys.ts';

const PROBE_MS = 900;

/**
 * Fails on a cluster, unless all our keys are in one slot that this node serves. Asking for the store's mode would not
 * do: a Dragonfly that emulates a cluster says that it is one, and takes any keys.
 */
export const touchTwoKeys = (redis: Redis, keys: Keys) => redis.exists(keys.log, keys.pulse);

/** A store that is out of reach is taken for an ordinary one. The connection says later if it is not. */
export async function keysIn(uri: string, prefix: string): Promise<Keys> {
  if (parseRedisUri(uri).nodes.length > 1) return keysUnder(prefix, true);
  const redis = connect(uri, { ...FAIL_FAST, lazyConnect: true, retryStrategy: null }).on('error', () => {});
  try {
    const probe = redis.connect().then(() => touchTwoKeys(redis, keysUnder(prefix)));
    await pTimeout(probe, { milliseconds: PROBE_MS });
    return keysUnder(prefix);
  } catch (error) {
    return keysUnder(prefix, isFromCluster(error));
  } finally {
    redis.disconnect();
  }
}
