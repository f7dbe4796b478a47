// What the tests need of a kind of proxy, and how each is run.
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { JAVA, type JavaProgram, runJava } from './java.ts';

export const PROXY_JAVA = process.env.PROXY_JAVA ?? JAVA;

export interface Setup {
  folder: string;
  /** The port of each. Players start on `lobby`. */
  servers: Record<string, number>;
  /** Our plugin's config.properties. */
  config: string;
  env?: Record<string, string>;
  /** The permissions of each player. */
  grants?: Record<string, string[]>;
  /** Leaves Velocity to forward a command that comes too soon, as it does by default and our manual advises against. */
  forwardsQuickCommands?: boolean;
  /** Servers that only BungeeCord can mark so. */
  restricted?: string[];
  /** With one, the proxy tells the servers who each player is. Only Velocity uses its value. */
  forwardingSecret?: string;
}

export interface ProxyKind {
  name: string;
  /** The proxy's own classes. Without them, its tests are skipped. */
  classpath: string | undefined;
  /** Our plugin's jar. */
  plugin: string;
  /** The name of the file in which a plugin describes itself. */
  descriptor: string;
  /** The example game's name for the way in which this proxy tells servers who a player is. */
  forwarding: string;
  start(setup: Setup): ReturnType<typeof runProxy>;
}

interface Launch extends Pick<JavaProgram, 'program' | 'ready'> {
  port: number;
  files: Record<string, string>;
  plugin: string;
}

export async function runProxy({ folder, env }: Setup, { port, files, plugin, program, ready }: Launch) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  await copyFile(plugin, join(folder, 'plugins/quelea.jar'));
  return Object.assign(await runJava({ java: PROXY_JAVA, folder, env, program, ready }), { port });
}
