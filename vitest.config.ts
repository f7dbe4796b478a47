import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** These turn on OpenTelemetry's process-wide async hooks or its error handler, which must not reach other files. */
const ISOLATED = ['test/api/{announcer,scraping,telemetry}.test.ts'];

const common = {
  alias: { 'express-openapi-validator': fileURLToPath(new URL('test/support/shared-validator.ts', import.meta.url)) },
  testTimeout: 30_000,
  hookTimeout: 30_000,
  expect: { poll: { timeout: 15_000, interval: 20 } },
};

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    maxWorkers: 2,
    projects: [
      { test: { ...common, name: 'isolated', include: ISOLATED } },
      // Importing the service takes two seconds, so each worker does it once. Every test starts its own replicas.
      { test: { ...common, name: 'shared', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
    ],
    coverage: {
      include: ['{actors,api,clients/typescript,infra,machines,workers}/**/*.ts', 'replica.ts'],
      reporter: ['lcov', ['text', { file: 'summary.txt' }], 'text-summary'],
    },
  },
});
