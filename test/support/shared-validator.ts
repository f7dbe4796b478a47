// Stands in for express-openapi-validator in tests: see the alias in vitest.config.ts. Compiling the OpenAPI document
// takes longer than most tests, so the replicas of one process share the real middleware, which keeps no request's state.
import { createRequire } from 'node:module';

const real = createRequire(import.meta.url)('express-openapi-validator');
const compiled = new Map();

export function middleware(options) {
  const key = JSON.stringify(options);
  if (!compiled.has(key)) compiled.set(key, real.middleware(options));
  return compiled.get(key);
}
