// Runs a proxy or a game server in a folder of its own: with a small heap, and unable to look up any other host.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, vi } from 'vitest';

const { JAVA_HOME, PATH } = process.env;

export const JAVA = JAVA_HOME ? join(JAVA_HOME, 'bin/java') : 'java';

// BungeeCord has no setting against its statistics. With a hosts file of its own, Java asks no name server.
const OPTIONS = ['-Xmx256m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-Djdk.net.hosts.file=hosts'];

export interface JavaProgram {
  java?: string;
  folder: string;
  env?: Record<string, string>;
  /** Java's arguments. */
  program: string[];
  /** What the program logs once players can join. */
  ready: string;
}

export async function runJava({ java = JAVA, folder, env, program, ready }: JavaProgram) {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'hosts'), `127.0.0.1 localhost ${hostname()}\n`);

  const child = spawn(java, [...OPTIONS, ...program], { cwd: folder, env: { PATH, ...env } });
  const exited = once(child, 'close');
  const running = {
    log: '',
    logs: (text: string) => vi.waitFor(() => expect(running.log).toContain(text), { timeout: 60_000 }),
    stop(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return exited;
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      running.log += chunk;
    });
  }
  const endedEarly = exited.then(() => Promise.reject(new Error(`Java ended too early:\n${running.log}`)));
  await Promise.race([running.logs(ready), endedEarly]).catch(async (error) => {
    await running.stop();
    throw error;
  });
  return running;
}
