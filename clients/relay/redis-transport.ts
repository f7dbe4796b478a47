import { createSecureContext, type ConnectionOptions as TlsOptions } from 'node:tls';
import { z } from 'zod';
import { reconnect } from '../../infra/redis.ts';
import { parseRedisUri } from '../../infra/redis-uri.ts';
import { RelayError } from './errors.ts';
import { countSchema, parseOptions } from './options.ts';
import { type ConnectionSettings, describe, ping, RedisConnection } from './redis-connection.ts';
import { resolveUri, type UriSources } from './redis-uri.ts';
import type { Link, LinkListener, Transport } from './transport.ts';

const MAX_UNANSWERED_BYTES = 16 * 2 ** 20;

export interface RedisTransportOptions extends UriSources {
  /** Options of `tls.connect`, such as a private `ca` or a client's `cert` and `key`. */
  tls?: TlsOptions;
  /** How often each connection is pinged: 5000 unless set. */
  heartbeatMs?: number;
  /** How long Redis may take to connect or to answer: 2000 unless set. */
  timeoutMs?: number;
}

const timingSchema = z.object({ heartbeatMs: countSchema.default(5000), timeoutMs: countSchema.default(2000) });

/** Redis Pub/Sub, as the Java nodes use it. Throws at once if the URI or an option cannot be used. */
export function redisTransport(options: RedisTransportOptions = {}): Transport {
  const settings = { uri: resolveUri(options), tls: options.tls, ...parseOptions(timingSchema, options) };
  if (options.tls) checkTls(options.tls);
  return { open: (channels, listener) => openLink(settings, channels, listener) };
}

/** ioredis stops reconnecting for good when `tls.connect` throws, as it does on a damaged key. */
function checkTls(tls: TlsOptions): void {
  try {
    createSecureContext(tls);
  } catch (error) {
    throw new RelayError('invalid-option', `Relay's tls cannot be used: ${describe(error)}.`);
  }
}

function openLink(settings: ConnectionSettings, channels: readonly string[], listener: LinkListener): Link {
  const { endpoint } = parseRedisUri(settings.uri);
  const changed = () => listener.changed();
  const publisher = new RedisConnection(settings, ping, changed);
  const subscriber = new RedisConnection(settings, (redis) => redis.subscribe(...channels), changed);
  subscriber.redis.on('messageBuffer', (channel, data) => listener.received(channel.toString(), data));

  const unavailable = (why: string) => new RelayError('unavailable', `Cannot publish to ${endpoint}: ${why}.`);
  let unansweredBytes = 0;

  return {
    endpoint,
    state: () => ({
      publisherConnected: publisher.isUp,
      subscriberConnected: subscriber.isUp,
      reconnects: Math.max(0, subscriber.timesUp - 1),
      problem: subscriber.problem ?? publisher.problem,
    }),
    async publish(channel, data) {
      if (!publisher.isUp) throw unavailable(publisher.problem ?? 'Not connected yet');
      // Limit unacknowledged bytes: until a dead connection times out, everything written to it piles up in memory.
      if (unansweredBytes >= MAX_UNANSWERED_BYTES) {
        throw new RelayError('overloaded', `${endpoint} has yet to acknowledge ${unansweredBytes} bytes.`);
      }
      const size = Buffer.byteLength(data);
      unansweredBytes += size;
      try {
        await publisher.redis.publish(channel, data);
      } catch (error) {
        throw unavailable(publisher.problem ?? describe(error));
      } finally {
        unansweredBytes -= size;
      }
    },
    reconnect() {
      for (const { redis } of [publisher, subscriber]) reconnect(redis);
    },
    close: async () => void (await Promise.all([publisher.close(), subscriber.close()])),
  };
}
