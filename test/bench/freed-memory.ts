import pMap from 'p-map';
import { keysUnder } from '../../infra/store/keys.ts';
import { usedBytes } from './rig.ts';

const keys = keysUnder('quelea:');

/** What the store gets back when these keys go, with their share of its tables. */
export async function freedBy(redis, ...kinds) {
  const pages = await pMap(kinds, (kind) => redis.scanStream({ match: keys.root + kind, count: 5000 }).toArray());
  const [found, before] = [[...new Set(pages.flat(2))], await usedBytes(redis)];
  for (let i = 0; i < found.length; i += 1000) await redis.del(found.slice(i, i + 1000));
  // A table's slots stay when their keys go: two tables, and up to two slots a key in each.
  return { bytes: before - (await usedBytes(redis)) + 32 * found.length, count: found.length };
}
