// A proxy's record is a hash of its signs of life. It holds no deadline: machines/proxy says when a proxy is dead.
import { hash } from 'node:crypto';
import type { Keys } from '../../infra/store/keys.ts';
import type { Expectation } from '../../infra/store/ops.ts';
import type { Timer } from '../../infra/timer-kinds.ts';
import type { ProxyLife } from '../../machines/proxy/life.ts';
import { asStored, IN_LIST_OF_ALL, none, type RecordKind } from '../records/kind.ts';
import { readHash } from '../records/reads.ts';

/** Job ids may not hold every character that a proxy id may. */
export const timerOf = ({ proxyId, bornUs }: ProxyLife): Timer => ({
  kind: 'proxy-heartbeat',
  id: `${hash('sha256', proxyId).slice(0, 16)}_${bornUs}`,
});

/** With `bornUs`, the commit checks that the proxy has not died. With `seenUs`, that it has stayed silent. */
export const isUnchanged = (keys: Keys, life: ProxyLife, field: 'bornUs' | 'seenUs'): Expectation => [
  ['HGET', keys.proxy(life.proxyId), field],
  `${life[field]}`,
];

const decoderFor =
  (proxyId: string) =>
  (fields: Map<string, string>): ProxyLife | undefined => {
    const [bornUs, seenUs] = [Number(fields.get('bornUs')), Number(fields.get('seenUs'))];
    return bornUs > 0 ? { proxyId, bornUs, seenUs } : undefined;
  };

export const PROXY: RecordKind<'proxy', ProxyLife | undefined> = {
  name: 'proxy',
  noun: 'proxy',
  order: 4,
  lockKey: 'none',
  read: ({ id }) => readHash((keys) => keys.proxy(id), decoderFor(id)),
  catchUp: asStored,
  timers: (life, { rules }) =>
    life ? [{ timer: timerOf(life), at: Math.floor(life.seenUs / 1000) + rules.proxyTimeoutMs }] : [],
  indexes: {
    proxies: {
      entries: (life, keys) => (life ? [[keys.proxies, life.proxyId]] : []),
      ownerOf: (id) => ({ id }),
      ...IN_LIST_OF_ALL,
    },
  },
  writes: ({ id, after }, { store: { keys } }) => ({
    writes: after
      ? [
          ['HSET', keys.proxy(id), 'format', '1', 'bornUs', `${after.bornUs}`, 'seenUs', `${after.seenUs}`],
          ['HDEL', keys.proxy(id), 'deathIsNoted'],
        ]
      : [['DEL', keys.proxy(id)]],
  }),
  isAsRead: ({ id, before }, { keys }) => [[['HGET', keys.proxy(id), 'bornUs'], `${before?.bornUs ?? ''}`]],
  grows: () => false,
  entries: none,
  serversToTell: none,
  faults: none,
};
