// A store in cluster mode. All keys of a network are in one slot, so each connection belongs on that slot's primary.
//
// ioredis's cluster client finds that primary, and an ordinary connection carries the commands. The cluster client
// itself would send TIME, INFO and SCAN to any node, and follow a failover before we have checked it for lost writes.
import { createConnection } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { AbstractConnector, Cluster, Command, type RedisOptions } from 'ioredis';
import { type NodeAddress, tlsTo } from './redis-uri.ts';

/** A node says this if it is in cluster mode, and the command's keys are not all in one slot that it serves. */
export const isFromCluster = (error: unknown): boolean =>
  error instanceof Error && /\b(MOVED|ASK|CROSSSLOT|CLUSTERDOWN|TRYAGAIN)\b/.test(error.message);

function addressOf(node: string): NodeAddress {
  const at = node.lastIndexOf(':');
  return { host: node.slice(0, at), port: Number(node.slice(at + 1)) };
}

/** Asks the cluster again at each connect. It remembers all nodes, so that the `seeds` may go away. */
export function connectorFor(
  key: string,
  seeds: readonly NodeAddress[],
  options: RedisOptions,
): RedisOptions['Connector'] {
  const { username, password, family, tls } = options;
  const slot = new Command('get', [key]).getSlot();
  let [known, primary] = [[] as NodeAddress[], seeds[0] as NodeAddress];

  async function findPrimary(): Promise<void> {
    const cluster = new Cluster([...seeds, ...known], {
      lazyConnect: true,
      enableReadyCheck: false,
      clusterRetryStrategy: null,
      // A certificate is for the node's name, and not for its IP address.
      dnsLookup: (name, done) => done(null, name),
      redisOptions: { username, password, family, tls, protocol: 2, connectTimeout: 1000 },
    }).on('error', () => {});
    try {
      await cluster.connect();
      known = [...new Set(cluster.slots.flat())].map(addressOf);
      primary = addressOf(cluster.slots[slot]?.[0] ?? `${primary.host}:${primary.port}`);
    } catch {
      // The connection to the last primary then fails too, names the cause, and is tried again.
    } finally {
      cluster.disconnect();
    }
  }

  return class extends AbstractConnector {
    constructor() {
      super(options.disconnectTimeout ?? 0);
    }

    async connect() {
      this.connecting = true;
      await findPrimary();
      if (!this.connecting) throw new Error('Connection is closed.');
      const address = { ...primary, family };
      this.stream = tls ? connectTls(Object.assign(address, tls, tlsTo(primary.host))) : createConnection(address);
      return this.stream.once('error', (error) => {
        this.firstError = error;
      });
    }
  };
}
