// A real store in cluster mode, on loopback: three primaries, each with a replica.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { findRedis } from './find.ts';
import { asOwner, startStore } from './start-store.ts';
import { eventually } from './store-faults.ts';

const SLOT_RANGES = [
  [0, 5460],
  [5461, 10_922],
  [10_923, 16_383],
];

const tell = (node, ...args) => asOwner(node, (redis) => redis.call('CLUSTER', ...args));

export class StoreCluster {
  nodes = [];
  #folders = [];

  static async start() {
    const [cluster, password] = [new StoreCluster(), crypto.randomUUID()];
    for (let i = 0; i < 2 * SLOT_RANGES.length; i++) await cluster.#addNode(password);
    const { nodes } = cluster;
    for (const [i, range] of SLOT_RANGES.entries()) {
      await tell(nodes[i], 'ADDSLOTSRANGE', ...range);
      await tell(nodes[i], 'SET-CONFIG-EPOCH', i + 1);
    }
    for (const [i, node] of nodes.entries())
      for (const { port, busPort } of nodes.slice(0, i)) await tell(node, 'MEET', '127.0.0.1', port, busPort);
    for (const [i, replica] of nodes.slice(SLOT_RANGES.length).entries())
      await eventually(() => tell(replica, 'REPLICATE', nodes[i].id), 'a replica knows its primary');
    await cluster.settled();
    return cluster;
  }

  /** Names every node. */
  get uri() {
    return `redis://:${this.nodes[0].password}@${this.nodes.map(({ port }) => `127.0.0.1:${port}`).join(',')}`;
  }

  /** The nodes that have this key's slot, as the first node sees it. */
  async shardOf(key, asked = this.nodes.find(({ pid }) => pid)) {
    const slot = await tell(asked, 'KEYSLOT', key);
    // For a moment during a failover, a node may know of no owner of the slot.
    const [, , ...owners] = (await tell(asked, 'SLOTS')).find(([first, last]) => first <= slot && slot <= last) ?? [];
    const [primary, replica] = owners.map(([, port]) => this.nodes.find((node) => node.port === port));
    return { slot, primary, replica };
  }

  /** Waits until all nodes agree, and each replica follows its primary. */
  settled() {
    return eventually(async () => {
      const views = await Promise.all(this.nodes.map((node) => tell(node, 'SLOTS')));
      const infos = await Promise.all(this.nodes.map((node) => asOwner(node, (redis) => redis.info('replication'))));
      const states = await Promise.all(this.nodes.map((node) => tell(node, 'INFO')));
      // A node lists a replica only once that has had something to copy.
      for (const node of this.nodes) await asOwner(node, (redis) => redis.publish('settling', ''));
      return (
        new Set(views.map((view) => JSON.stringify(view))).size === 1 &&
        views[0].every((range) => range.length === 4) &&
        infos.filter((info) => info.includes('master_link_status:up')).length === SLOT_RANGES.length &&
        states.every((state) => state.includes('cluster_state:ok'))
      );
    }, 'the cluster has settled');
  }

  /** As for maintenance: the replica takes over without losing a write, and the old primary keeps its connections. */
  async switchOver(key) {
    const { replica } = await this.shardOf(key);
    await tell(replica, 'FAILOVER');
    await this.#promoted(key, replica);
    await this.settled();
  }

  /** The primary stops, and the cluster elects its replica. With SIGTERM, that replica has had every write. */
  async losePrimary(key, signal) {
    const { primary, replica } = await this.shardOf(key);
    await primary.stop(signal);
    await this.#promoted(key, replica);
    return async () => {
      await primary.restart();
      await this.settled();
    };
  }

  /** Moves the key's slot to another primary as `redis-cli --cluster` does. `halfWay` runs while both have some of it. */
  async moveSlot(key, halfWay = async () => {}) {
    const { slot, primary: from } = await this.shardOf(key);
    const ports = new Set((await tell(from, 'SLOTS')).map(([, , [, port]]) => port));
    const others = this.nodes.filter((node) => node !== from && ports.has(node.port));
    const [to] = others;
    await tell(to, 'SETSLOT', slot, 'IMPORTING', from.id);
    await tell(from, 'SETSLOT', slot, 'MIGRATING', to.id);
    await asOwner(from, async (redis) => {
      const move = async (count) => {
        const keys = await redis.cluster('GETKEYSINSLOT', slot, count);
        const target = ['127.0.0.1', to.port, '', 0, 5000, 'AUTH', to.password];
        return keys.length > 0 && redis.call('MIGRATE', ...target, 'KEYS', ...keys);
      };
      await move(Math.ceil((await redis.cluster('COUNTKEYSINSLOT', slot)) / 2));
      await halfWay();
      while (await move(500));
    });
    for (const node of [...others, from]) await tell(node, 'SETSLOT', slot, 'NODE', to.id);
    await this.settled();
  }

  async stop() {
    for (const node of this.nodes) await node.stop();
    for (const folder of this.#folders) await rm(folder, { recursive: true, force: true });
  }

  /** The other nodes learn of a promotion a moment after the promoted node. */
  #promoted(key, node) {
    const knows = async (asked) =>
      (await this.shardOf(key, asked)).primary === node && (await tell(asked, 'INFO')).includes('cluster_state:ok');
    const running = this.nodes.filter(({ pid }) => pid);
    return eventually(async () => (await Promise.all(running.map(knows))).every(Boolean), 'the replica has taken over');
  }

  async #addNode(password) {
    const [folder, busPort] = [await mkdtemp(join(tmpdir(), 'quelea-node-')), await getPort({ host: '127.0.0.1' })];
    this.#folders.push(folder);
    const config = [
      ...['cluster-enabled yes', `cluster-port ${busPort}`, 'cluster-node-timeout 1500'],
      ...['cluster-allow-replica-migration no', 'repl-ping-replica-period 1', `masterauth ${password}`],
    ];
    const node = await startStore({ server: await findRedis(), folder, password, config });
    this.nodes.push(Object.assign(node, { busPort, id: await tell(node, 'MYID') }));
  }
}
