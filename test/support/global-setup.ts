import { EmbeddedStore } from '../../infra/embedded-store/embedded-store.ts';

/** One store for all tests that do it no harm; each keeps to a prefix of its own. */
export default async function setup({ provide }) {
  const store = process.env.QUELEA_TEST_REDIS_URI ? undefined : await EmbeddedStore.start();
  provide('redisUri', store?.uri ?? process.env.QUELEA_TEST_REDIS_URI);
  return () => store?.stop();
}
