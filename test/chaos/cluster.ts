// Real processes on loopback.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import getPort from 'get-port';
import { connect } from '../../infra/redis.ts';
import { keysUnder } from '../../infra/store/keys.ts';
import { cableTo } from '../support/cable.ts';
import { spawnQuelea } from '../support/process.ts';
import { startStore } from '../support/start-store.ts';
import { StoreCluster } from '../support/store-cluster.ts';

export class Cluster {
  replicas = [];
  /** Lines at level error, which no fault should cause. */
  errors = [];
  /** What each commit held that a replica says was torn. */
  torn = [];
  /** Clients wait for this before each request. */
  gateway = Promise.resolve();
  #folders = [];
  #stores = [];

  /** With `isClusterMode`, the replicas find the store's nodes by themselves, and so have no cables. */
  constructor(isClusterMode) {
    this.keys = keysUnder('quelea:', isClusterMode);
  }

  async start(size, env, main) {
    const { isCluster } = this.keys;
    if (isCluster) this.#stores.push(await StoreCluster.start());
    this.use(this.#stores[0] ?? (await this.newStore()));
    for (let i = 0; i < size; i++) {
      const [cable, port] = [
        isCluster ? undefined : await cableTo(this.store.uri),
        await getPort({ host: '127.0.0.1' }),
      ];
      const REDIS_URI = (cable ?? this.store).uri;
      const replica = { cable, port, url: `http://127.0.0.1:${port}` };
      replica.start = () => {
        replica.process = spawnQuelea(['serve'], { ...env, PORT: port, REDIS_URI, LOG_JSON: 'true' }, main);
        replica.process.exited.then(
          (exit) => exit === 'SIGKILL' || exit === 0 || this.errors.push(`a replica exited with ${exit}`),
        );
        createInterface(replica.process.child.stdout).on('line', (line) => {
          if (line.includes('"level":"error"')) this.errors.push(line);
          if (line.includes('"isTorn":true')) this.torn.push(JSON.parse(line).held);
        });
        return replica.process.url;
      };
      this.replicas.push(replica);
    }
    await Promise.all(this.replicas.map((replica) => replica.start()));
  }

  async newStore() {
    this.#folders.push(await mkdtemp(join(tmpdir(), 'quelea-chaos-')));
    this.#stores.push(await startStore({ folder: this.#folders.at(-1), password: this.store?.password }));
    return this.#stores.at(-1);
  }

  /** Makes this the primary that faults and checks go to. */
  use(store) {
    this.redis?.disconnect();
    this.store = store;
    this.redis = connect(store.uri, { clusterKey: this.keys.isCluster ? this.keys.root : undefined }).on(
      'error',
      () => {},
    );
  }

  async stop() {
    this.redis?.disconnect();
    for (const { process, cable } of this.replicas) {
      await process?.stop('SIGKILL');
      cable?.close();
    }
    for (const store of this.#stores) await store.stop();
    for (const folder of this.#folders) await rm(folder, { recursive: true, force: true });
  }
}
