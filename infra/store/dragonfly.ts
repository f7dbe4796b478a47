// What must be right about a Dragonfly. Redis and Valkey pass all of it.
import type { Redis } from 'ioredis';
import { SetupError } from '../errors.ts';
import type { Keys } from './keys.ts';
import { info } from './server-info.ts';

export async function assertRunsTimers(redis: Redis, keys: Keys): Promise<void> {
  const tagged = keys.timers('probe');
  await redis
    .eval("return redis.call('EXISTS', ARGV[1])", 1, `${tagged}:declared`, `${tagged}:undeclared`)
    .catch((error: Error) => {
      if (!/undeclared key/.test(error.message)) throw error;
      throw new SetupError('The store cannot run timers: start Dragonfly with --lock_on_hashtags');
    });
}

/** For a store that works, but not as well as it should. */
export async function warningsAbout(redis: Redis, { isCluster }: Keys): Promise<string[]> {
  const { dragonfly_version: version = '', thread_count: threads } = (await info(redis, 'server')) ?? {};
  const warnings: string[] = [];
  if (/\b1\.37\.[01]$/.test(version.replace('v', ' ')))
    warnings.push(`Dragonfly ${version} crashes on our reads once it has a replica: use 1.37.2 or later`);
  // In cluster mode, one shard has all our keys anyway.
  if (!version || Number(threads) === 1 || isCluster) return warnings;
  // No field or setting has the number of shards, but this field has a count for each.
  const shards = (await info(redis, 'transaction'))?.tx_with_freq?.split(',').length ?? threads;
  if (shards !== 1) warnings.push('Commands cost Dragonfly more CPU with several shards: start it with --num_shards=1');
  return warnings;
}
