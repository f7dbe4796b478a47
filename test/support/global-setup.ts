import { findChromium } from './find.ts';
import { startStore } from './start-store.ts';

/** Fetches what is missing, and starts one store for all tests that do it no harm. Each keeps to its own prefix. */
export default async function setup({ provide }) {
  provide('chromium', await findChromium());
  const store = process.env.QUELEA_TEST_REDIS_URI ? undefined : await startStore();
  provide('redisUri', store?.uri ?? process.env.QUELEA_TEST_REDIS_URI);
  return () => store?.stop();
}
