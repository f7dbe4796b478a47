import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { expect, inject, test } from 'vitest';

const LIBRARY = new URL('../../../clients/relay/', import.meta.url);
const PAGE = new URL('../../../docs/relay.md', import.meta.url);

test('the example in the docs prints what the docs say, and lets its process end', async () => {
  const [, example, output] = /```js\n(.*?)```.*?```text\n(.*?)```/s.exec(await readFile(PAGE, 'utf8'));

  const args = ['--input-type=module', '--eval', example];
  const env = { ...process.env, RELAY_REDIS_URI: inject('redisUri') };
  const { stdout } = await promisify(execFile)(process.execPath, args, { env, timeout: 20_000 });

  expect(stdout).toBe(output);
});

test('the library loads nothing of the service', async () => {
  const files = [...(await readdir(LIBRARY)), '../../infra/redis.ts', '../../infra/redis-uri.ts'];
  const sources = await Promise.all(files.map((file) => readFile(new URL(file, LIBRARY), 'utf8')));

  const imports = sources.join('\n').matchAll(/^(?:import|export) (?!type )[^;]* from '(?!node:|\.\/)(.+)';$/gm);

  const loaded = new Set(Array.from(imports, ([, specifier]) => specifier));
  expect(loaded).toEqual(
    new Set(['../../infra/redis.ts', '../../infra/redis-uri.ts', 'ioredis', 'p-queue', 'p-timeout', 'zod']),
  );
});
