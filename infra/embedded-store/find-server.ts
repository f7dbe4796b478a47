import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { assetPath } from '../assets.ts';
import { SetupError } from '../errors.ts';

const ADVICE =
  'Install Dragonfly, Valkey or Redis (macOS: `brew install valkey`; Windows: work in WSL), or set REDIS_URI.';

/** The path of a store server: one from the PATH, else the distribution's package, unpacked into a cache folder. */
export async function findServer(names = ['dragonfly', 'valkey-server', 'redis-server']): Promise<string> {
  const installed = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (installed) return installed;

  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'quelea', 'redis');
  const unpacked = join(folder, 'redis-server');
  if (existsSync(unpacked)) return unpacked;
  if (!which.sync('apt-get', { nothrow: true })) throw new SetupError(`There is no store on the PATH. ${ADVICE}`);

  await promisify(execFile)('sh', [assetPath('infra/embedded-store/unpack-redis.sh'), folder]).catch((error) => {
    throw new SetupError(`There is no store on the PATH, and apt could not fetch one:\n${error.stderr}${ADVICE}`);
  });
  return unpacked;
}
