import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';

/** The error's message completes "The URI …", and never quotes the URI, which may contain a password. */
export class BadRedisUri extends Error {}

export interface NodeAddress {
  readonly host: string;
  readonly port: number;
}

export interface RedisAddress {
  /** The URI without its credentials, for logs. */
  readonly endpoint: string;
  /** Empty for Sentinel. More than one are nodes of a cluster. */
  readonly nodes: readonly NodeAddress[];
  readonly options: Omit<RedisOptions, 'replyMapping'>;
}

const PLAIN = 'redis[s]://[user:password@]host[:port][,host[:port]][/database]';
const SENTINEL = 'redis[s]-sentinel://[user:password@]host[:port][,host[:port]][/database]#master';

const hostOf = ({ hostname }: URL) => hostname.replace(/^\[|\]$/g, '');

/** Node sends no SNI server name in the TLS handshake unless told to, and hosted Redis often routes by that name. */
export const tlsTo = (host: string) => ({ servername: isIP(host) ? undefined : host });

function credentialsIn({ username, password }: URL, userInfo: string) {
  // In `redis://secret@host`, redis-cli and Java's clients see a password, and no user.
  const [user, secret] = userInfo.includes(':') ? [username, password] : ['', username];
  return { username: decodeURIComponent(user) || undefined, password: decodeURIComponent(secret) || undefined };
}

/** Reads a URI as Java's Lettuce does, Sentinel included. */
export function parseRedisUri(text: string): RedisAddress {
  const [, secure, sentinel, userInfo = '', hosts = '', rest = ''] =
    /^redis(s)?(-sentinel)?:\/\/([^/?#]*@)?([^/?#]*)(.*)$/i.exec(text) ?? [];
  if (!/^rediss?(-sentinel)?:\/\//i.test(text))
    throw new BadRedisUri('must start with redis:// or rediss://, with no quotes or name before');
  const malformed = new BadRedisUri(`must read ${sentinel ? SENTINEL : PLAIN}, with # / ? % in a password escaped`);

  try {
    const urls = hosts.split(',').map((host) => new URL(`redis://${userInfo}${host}${rest}`));
    const [url] = urls as [URL];
    const { family, db, username, password, sentinelMasterId, sentinelPassword } = Object.fromEntries(url.searchParams);
    const master = decodeURIComponent(url.hash.slice(1)) || sentinelMasterId;
    // An unescaped # / or ? in a password ends the authority early, so that a part of it is taken for the host.
    const isSound = urls.every(hostOf) && !rest.includes('@') && /^(\/\d*)?$/.test(url.pathname);
    if (!isSound || (sentinel ? !master : url.hash)) throw malformed;

    const tls = secure ? tlsTo(hostOf(url)) : undefined;
    const nodes = urls.map((each) => ({ host: hostOf(each), port: Number(each.port || (sentinel ? 26_379 : 6379)) }));
    const server = sentinel
      ? {
          sentinels: nodes,
          name: master,
          sentinelPassword,
          sentinelCommandTimeout: 1000,
          failoverDetector: true,
          // No `servername`: the host is known only on connecting, and its certificate is checked against it then.
          ...(secure && { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }),
        }
      : { ...nodes[0], tls };
    return {
      endpoint: `${text.slice(0, text.indexOf(':')).toLowerCase()}://${hosts}`,
      nodes: sentinel ? [] : nodes,
      options: {
        ...server,
        ...(userInfo ? credentialsIn(url, userInfo) : { username, password }),
        db: Number(url.pathname.slice(1) || db || 0),
        family: Number(family ?? 0),
      },
    };
  } catch {
    throw malformed;
  }
}
