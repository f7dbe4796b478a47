import { Redis, type RedisOptions } from 'ioredis';
import { connectorFor } from './redis-cluster.ts';
import { parseRedisUri } from './redis-uri.ts';

export interface ConnectOptions extends Omit<RedisOptions, 'replyMapping'> {
  /** For a store in cluster mode: the connection goes to the primary that has this key. */
  readonly clusterKey?: string;
}

/** A command runs once or fails: it is neither queued while disconnected nor resent after a reconnect. */
export const FAIL_FAST = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
} satisfies RedisOptions;

/** The server is not, or no longer, the primary for our keys. */
export const isNotPrimary = (error: Error): boolean => /\b(READONLY|MOVED|CLUSTERDOWN)\b/.test(error.message);

/** A connection that is asking Sentinel or a cluster for its server would never come back from `disconnect(true)`. */
export function reconnect(redis: Redis): void {
  if (redis.status === 'connecting') redis.once('connect', () => redis.disconnect(true));
  else redis.disconnect(true);
}

function guarded<Connection extends Pick<Redis, 'on' | 'stream' | 'disconnect'>>(redis: Connection): Connection {
  // ioredis handles only a socket's first error. A TLS socket can emit a second, which would crash the process. That
  // can happen during the handshake, and the socket exists one event loop turn after `connecting`.
  redis.on('connecting', () => setImmediate(() => redis.stream?.on('error', () => {})));
  redis.on('error', (error: Error & { command?: { name: string } }) => {
    // If SELECT is refused, ioredis would carry on in database 0, among another application's keys.
    if (error.command?.name === 'select') redis.disconnect(true);
  });
  return redis;
}

class BatchingRedis extends Redis {
  /**
   * Sends all commands of one turn of the event loop in one write. That saves 8% of a command's CPU, where ioredis's
   * own `enableAutoPipelining` costs 20% more (`npm run bench -- compare`). It leans on ioredis 6.2.0's internals.
   */
  override sendCommand(...args: Parameters<Redis['sendCommand']>): unknown {
    const { stream } = this;
    if (stream && !stream.writableCorked) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...args);
  }

  /** BullMQ's workers open connections with `duplicate`. Guard those too, and emit them for the caller to track. */
  override readonly duplicate: Redis['duplicate'] = (override) => {
    const copy = guarded(super.duplicate(override));
    this.emit('duplicated', copy);
    return copy;
  };
}

/** Opens a connection that reconnects for ever. Callers listen for `error` to learn why it is down. */
export function connect(uri: string, { tls, clusterKey, ...options }: ConnectOptions = {}): Redis {
  const { nodes, options: address } = parseRedisUri(uri);
  const all: Omit<ConnectOptions, 'clusterKey'> = {
    ...address,
    tls: tls ? Object.assign({}, address.tls, tls) : address.tls,
    protocol: 2,
    connectTimeout: 2000,
    disconnectTimeout: 200,
    retryStrategy: (attempt) => Math.min(attempt * 50, 500),
    // The ready check needs INFO, which the store's user may be denied.
    enableReadyCheck: false,
    // After a failover, the old primary may keep our connection open while the address leads to the new one.
    reconnectOnError: isNotPrimary,
    ...options,
  };
  // Pub/Sub has no key, and works on any node.
  const key = clusterKey ?? (nodes.length > 1 ? '' : undefined);
  return guarded(new BatchingRedis(key === undefined ? all : { ...all, Connector: connectorFor(key, nodes, all) }));
}
