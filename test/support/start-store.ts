import { EmbeddedStore } from '../../infra/embedded-store/embedded-store.ts';
import { connect } from '../../infra/redis.ts';
import { findStore } from './find.ts';

/** Runs `use` on a connection of its own, as the store's owner. */
export async function asOwner(store, use) {
  const redis = connect(store.uri).on('error', () => {});
  try {
    return await use(redis);
  } finally {
    redis.disconnect();
  }
}

/**
 * Starts any of the three stores from one description. With a `folder`, it saves there on SAVE and on SIGTERM.
 * `users` are the arguments of ACL SETUSER. `config` and `flags` go to Redis or Valkey, and to Dragonfly.
 */
export async function startStore({ server, folder, users = [], config = [], flags = [], ...options } = {}) {
  // With one thread, Dragonfly would have one shard, and tear fewer commits.
  const threads = process.env.QUELEA_TEST_STORE_THREADS ?? '2';
  const store = await EmbeddedStore.start({
    ...options,
    server: server ?? (await findStore()),
    config: ['repl-diskless-sync-delay 0', ...(folder ? [`dir ${folder}`, 'save 86400 1'] : []), ...config],
    // Tests set limits that are smaller than Dragonfly's process.
    flags: [
      '--rss_oom_deny_ratio=0',
      `--proactor_threads=${threads}`,
      ...(folder ? [`--dir=${folder}`, '--dbfilename=dump'] : []),
      ...flags,
    ],
  });
  for (const user of users) await asOwner(store, (redis) => redis.call('ACL', 'SETUSER', ...user.split(' ')));
  return store;
}
