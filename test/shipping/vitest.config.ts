import { defineConfig } from 'vitest/config';

// Apart from `npm test`, since these install the service anew, or need nginx, Prometheus or Kubernetes.
export default defineConfig({
  test: {
    include: ['test/shipping/*.check.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 600_000,
    hookTimeout: 120_000,
    maxWorkers: 1,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});
