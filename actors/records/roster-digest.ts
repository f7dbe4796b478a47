// A number that stands for a proxy's whole roster: the sum of a hash of each of its players. Each commit that changes a
// presence adds the difference, so a proxy can learn in one read whether it needs to send its roster.
import { hash } from 'node:crypto';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { awaitsRoster } from '../../machines/player/presence.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { readNumber } from './reads.ts';

const FIELD = 'digest';

/** The protocol fixes this hash. A player who awaits a roster gets one that no proxy has. */
export function digestOf(playerId: string, presence: Presence): number {
  const { name, connectionId, server, locale, permissions, prefix } = presence;
  const text = [playerId, name, connectionId, server, locale, permissions?.join(), prefix].join('\n');
  return Number.parseInt(hash('sha1', awaitsRoster(presence) ? `\n${text}` : text).slice(0, 8), 16);
}

export function digestWrites(keys: Keys, playerId: string, was: Presence | undefined, is: Presence | undefined): Op[] {
  const add = ({ proxyId }: Presence, amount: number): Op => ['HINCRBY', keys.proxy(proxyId), FIELD, `${amount}`];
  const [before, after] = [was ? digestOf(playerId, was) : 0, is ? digestOf(playerId, is) : 0];
  if (is && was?.proxyId === is.proxyId) return [add(is, after - before)];
  return [...(was ? [add(was, -before)] : []), ...(is ? [add(is, after)] : [])];
}

export const readDigest = (proxyId: string) => readNumber((keys) => ['HGET', keys.proxy(proxyId), FIELD]);

export const setDigest = (keys: Keys, proxyId: string, digest: number): Op => [
  'HSET',
  keys.proxy(proxyId),
  FIELD,
  `${digest}`,
];
