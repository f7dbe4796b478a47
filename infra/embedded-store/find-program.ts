import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { assetPath } from '../assets.ts';
import { SetupError } from '../errors.ts';

export interface Program {
  /** The commands to look for on the PATH, best first. */
  readonly commands: readonly string[];
  /** If none is on the PATH: the apt packages to unpack, the binary in them, and the name to run it under. */
  readonly apt: {
    readonly packages: readonly string[];
    readonly binary: string;
    readonly name: string;
    /** The flag with which to test that the binary runs. `--version` by default. */
    readonly versionFlag?: string;
  };
  /** What to tell the user if apt cannot supply the program either. */
  readonly advice: string;
}

export const STORE_SERVER: Program = {
  commands: ['dragonfly', 'valkey-server', 'redis-server'],
  // redis-server and redis-check-rdb are the same binary, which picks its role by the name it is run under.
  apt: { packages: ['redis-tools'], binary: 'usr/bin/redis-check-rdb', name: 'redis-server' },
  advice: 'Install Dragonfly, Valkey or Redis (macOS: `brew install valkey`; Windows: work in WSL), or set REDIS_URI.',
};

/** The path of a program: from the PATH, else from the distribution's packages, unpacked into a cache folder. */
export async function findProgram({ commands, apt, advice }: Program): Promise<string> {
  const installed = commands.map((command) => which.sync(command, { nothrow: true })).find(Boolean);
  if (installed) return installed;

  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'quelea', apt.name);
  const unpacked = join(folder, apt.name);
  if (existsSync(unpacked)) return unpacked;
  if (!which.sync('apt-get', { nothrow: true })) throw new SetupError(`${apt.name} is not on the PATH. ${advice}`);

  const script = assetPath('infra/embedded-store/unpack-program.sh');
  const { name, binary, versionFlag = '--version', packages } = apt;
  await promisify(execFile)('sh', [script, folder, name, binary, versionFlag, ...packages]).catch((error) => {
    throw new SetupError(`${apt.name} is not on the PATH, and apt could not fetch it:\n${error.stderr}${advice}`);
  });
  return unpacked;
}
