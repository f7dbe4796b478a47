// Real processes on loopback, and the things that can be done to them.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { EmbeddedStore } from '../../infra/embedded-store/embedded-store.ts';
import { connect } from '../../infra/redis.ts';
import { keysUnder } from '../../infra/store/keys.ts';
import { cableTo } from '../support/cable.ts';
import { findRedis } from '../support/find.ts';
import { spawnQuelea } from '../support/process.ts';

export class Cluster {
  replicas = [];
  /** Lines at level error, which no fault should cause. */
  errors = [];

  async start(size, env, main) {
    this.folder = await mkdtemp(join(tmpdir(), 'quelea-chaos-'));
    this.store = await EmbeddedStore.start({
      server: await findRedis(),
      config: [`dir ${this.folder}`, 'save 86400 1'],
    });
    this.redis = connect(this.store.uri).on('error', () => {});
    for (let i = 0; i < size; i++) {
      const [cable, port] = [await cableTo(this.store.uri), await getPort({ host: '127.0.0.1' })];
      const replica = { cable, url: `http://127.0.0.1:${port}` };
      replica.start = () => {
        replica.process = spawnQuelea(['serve'], { ...env, PORT: port, REDIS_URI: cable.uri, LOG_JSON: 'true' }, main);
        replica.process.exited.then(
          (exit) => exit === 'SIGKILL' || exit === 0 || this.errors.push(`a replica exited with ${exit}`),
        );
        replica.process.child.stdout.on('data', (chunk) =>
          this.errors.push(...(`${chunk}`.match(/^.*"level":"error".*$/gm) ?? [])),
        );
        return replica.process.url;
      };
      this.replicas.push(replica);
    }
    await Promise.all(this.replicas.map((replica) => replica.start()));
  }

  /** Each lasts for `ms`, where it has a length, and has been put right when it settles. */
  faults = {
    kill: async (replica) => {
      await replica.process.stop('SIGKILL');
      await replica.start();
    },
    redeploy: async (replica) => {
      await replica.process.stop('SIGTERM');
      await replica.start();
    },
    freeze: async ({ process: { child } }, ms) => {
      // A freeze matters when it catches a command between its lock and its commit, so try until one does.
      for (let attempt = 1; attempt <= 50; attempt++) {
        child.kill('SIGSTOP');
        const held = await this.#lockTokens();
        await sleep(40);
        if ((await this.#lockTokens()).some((token) => held.includes(token))) break;
        child.kill('SIGCONT');
        await sleep(15);
      }
      await sleep(ms);
      child.kill('SIGCONT');
    },
    cut: async ({ cable }, ms) => {
      cable.cut();
      await sleep(ms);
      cable.mend();
    },
    jam: async ({ cable }, ms) => {
      cable.jam();
      await sleep(ms);
      cable.mend();
    },
    'restart-store': async (_, ms) => {
      await this.store.stop('SIGTERM');
      await sleep(ms / 2);
      await this.store.restart();
    },
  };

  async #lockTokens() {
    const locks = await this.redis.keys(keysUnder('quelea:').lock('*'));
    return locks.length > 0 ? (await this.redis.mget(locks)).filter(Boolean) : [];
  }

  async stop() {
    this.redis?.disconnect();
    for (const { process, cable } of this.replicas) {
      await process?.stop('SIGKILL');
      cable.close();
    }
    await this.store?.stop();
    await rm(this.folder, { recursive: true, force: true });
  }
}
