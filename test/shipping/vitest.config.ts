import { defineConfig } from 'vitest/config';

// Apart from `npm test`, since each of these installs the service anew.
export default defineConfig({
  test: { include: ['test/shipping/*.check.ts'], testTimeout: 600_000, hookTimeout: 120_000, maxWorkers: 1 },
});
