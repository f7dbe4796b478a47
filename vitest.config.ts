import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    maxWorkers: 2,
    testTimeout: 30_000,
    hookTimeout: 30_000,
    coverage: {
      include: ['{actors,api,clients/typescript,infra,machines,workers}/**/*.ts', 'replica.ts'],
      reporter: ['lcov', ['text', { file: 'summary.txt' }], 'text-summary'],
    },
    expect: { poll: { timeout: 15_000, interval: 20 } },
  },
});
