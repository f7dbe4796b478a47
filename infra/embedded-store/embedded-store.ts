import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { basename } from 'node:path';
import getPort from 'get-port';
import pTimeout from 'p-timeout';
import { SetupError } from '../errors.ts';
import { connect } from '../redis.ts';
import { findProgram, STORE_SERVER } from './find-program.ts';

// The server has its own process group, so that Ctrl-C does not kill it before we have shut down. Descriptor 3 is a
// pipe from this process: once it closes, however we exited, a watcher subshell kills the server's group.
const WATCHED = '(read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@"';

export interface EmbeddedStoreOptions {
  /** The server program to run. By default, the best one that `findProgram` finds. */
  server?: string;
  /** By default, a free port and a random password. */
  port?: number;
  password?: string;
  /** More lines for the configuration file of Redis or Valkey. */
  config?: string[];
  /** More flags for Dragonfly. */
  flags?: string[];
}

/** The flags that docs/production.md recommends. */
const DRAGONFLY_FLAGS = ['--cluster_mode=emulated', '--lock_on_hashtags', '--send_timeout=10', '--proactor_threads=1'];

export const isDragonfly = (server: string): boolean => basename(server).startsWith('dragonfly');

/** A real store server on a loopback port, with a password that only this process knows. It saves nothing. */
export class EmbeddedStore {
  readonly password: string;
  #process: ChildProcess | undefined;

  private constructor(
    readonly server: string,
    readonly port: number,
    private readonly options: EmbeddedStoreOptions,
  ) {
    this.password = options.password ?? randomBytes(16).toString('hex');
  }

  static async start(options: EmbeddedStoreOptions = {}): Promise<EmbeddedStore> {
    const store = new EmbeddedStore(
      options.server ?? (await findProgram(STORE_SERVER)),
      options.port ?? (await getPort({ host: '127.0.0.1' })),
      options,
    );
    await store.restart();
    return store;
  }

  get uri(): string {
    return `redis://:${this.password}@127.0.0.1:${this.port}`;
  }

  get pid(): number | undefined {
    return this.#process?.pid;
  }

  /** Runs a new server under the same URI. */
  async restart(): Promise<void> {
    await this.stop();
    const child = this.#spawn();
    this.#process = child;
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on('data', (chunk) => {
        output = `${output}${chunk}`.slice(-2000);
      });
    }
    const probe = connect(this.uri, { retryStrategy: () => 10, enableReadyCheck: true });
    const answered = new Promise<boolean>((resolve) => {
      probe.once('ready', () => resolve(true));
      child.once('exit', () => resolve(false));
    });
    const isUp = await pTimeout(answered, { milliseconds: 20_000, message: false });
    probe.disconnect();
    if (isUp) return;
    await this.stop();
    throw new SetupError(`${this.server} did not start:\n${output.replaceAll(this.password, '<password>')}`);
  }

  /** SIGTERM lets a server that is configured to save do so. */
  async stop(signal: 'SIGKILL' | 'SIGTERM' = 'SIGKILL'): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    if (!child) return;
    const exited = child.exitCode === null && child.signalCode === null ? once(child, 'exit') : undefined;
    child.kill(signal);
    await exited;
    child.stdio[3]?.destroy();
  }

  /** The password goes by environment or standard input, since every user of the machine can read arguments. */
  #spawn(): ChildProcess {
    const { config: moreConfig = [], flags = [] } = this.options;
    const takesFlags = isDragonfly(this.server);
    const privately = ['--bind=127.0.0.1', `--port=${this.port}`, '--dbfilename=', '--version_check=false'];
    const args = takesFlags ? [...privately, '--logtostderr', ...DRAGONFLY_FLAGS, ...flags] : ['-'];
    const child = spawn('sh', ['-c', WATCHED, 'sh', this.server, ...args], {
      cwd: tmpdir(),
      env: { ...process.env, DFLY_requirepass: this.password },
      detached: true,
      stdio: [takesFlags ? 'ignore' : 'pipe', 'pipe', 'pipe', 'pipe'],
    });
    const config = [
      'bind 127.0.0.1',
      `port ${this.port}`,
      `requirepass ${this.password}`,
      'save ""',
      `dbfilename quelea-${this.port}-${process.pid}.rdb`,
      'hz 100',
      ...moreConfig,
    ];
    // Ignore EPIPE: if the server exits before it has read its configuration, `restart` reports that.
    child.stdin?.on('error', () => {}).end(config.join('\n'));
    return child;
  }
}
