import { keysUnder } from '../../infra/store/keys.ts';

/** For each type of key, the command that reads it. */
export const READ = {
  string: ['GET'],
  hash: ['HGETALL'],
  set: ['SMEMBERS'],
  list: ['LRANGE', 0, -1],
  zset: ['ZRANGE', 0, -1],
  stream: ['XLEN'],
};

/** All state under a prefix, by key without the prefix: not the timers, the log, or what keeps a replica going. */
export async function dump(redis, prefix, isCluster = false) {
  const { root, rootPattern } = keysUnder(prefix, isCluster);
  // Dragonfly's KEYS stops at 8,192.
  const pages = await redis.scanStream({ match: `${rootPattern}*`, count: 10_000 }).toArray();
  const names = pages.flat().map((key) => key.slice(root.length));
  const state = {};
  await Promise.all(
    names
      .filter(
        (name) =>
          !/^(timers:|answer:|(upcoming-timers|log|pulse|server|heard|repair|repair-lock|loss|incidents)$|resume:)/.test(
            name,
          ),
      )
      .map(async (name) => {
        const [verb, ...args] = READ[await redis.type(root + name)] ?? READ.string;
        state[name] = await redis[verb.toLowerCase()](root + name, ...args);
      }),
  );
  return state;
}

export const ofKind = (state, kind) =>
  Object.entries(state).flatMap(([name, value]) =>
    name.startsWith(`${kind}:`) ? [[decodeURIComponent(name.slice(kind.length + 1)), value]] : [],
  );

export const partiesIn = (state) => ofKind(state, 'party').map(([, json]) => JSON.parse(json));
