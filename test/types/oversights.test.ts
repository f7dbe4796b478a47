import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the build fails for a descriptor that lacks a part, and for an event that could name a hidden player', async () => {
  const { stdout, code } = await promisify(execFile)('npx', ['tsc', '-p', import.meta.dirname]).catch((error) => error);
  expect([stdout, code]).toEqual(['', undefined]);
}, 120_000);
