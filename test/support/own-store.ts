import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { EmbeddedStore } from '../../infra/embedded-store/embedded-store.ts';
import { findRedis } from './find.ts';

/** A folder that lasts as long as the test. */
export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'quelea-test-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** A store for one test to stop, freeze or reconfigure. What it SAVEs is there again after `restart()`. */
export async function ownStore(...config) {
  const store = await EmbeddedStore.start({
    server: await findRedis(),
    config: [`dir ${await scratchFolder()}`, ...config],
  });
  onTestFinished(() => store.stop());
  return store;
}
