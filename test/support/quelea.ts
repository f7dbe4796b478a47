import { onTestFinished } from 'vitest';
import { spawnQuelea } from './process.ts';

/** A `quelea` process that ends with the test. */
export function quelea(...args) {
  const running = spawnQuelea(...args);
  onTestFinished(() => running.stop());
  return running;
}
