import { hash } from 'node:crypto';
import { lockTimeout } from '../../infra/store/locks.ts';
import type { Expectation, Read, Store } from '../../infra/store/store.ts';
import type { Timer, Timers } from '../../infra/timers.ts';
import type { ProxyLife } from '../../machines/proxy/life.ts';
import { afterSignOfLife, type LastHeartbeats } from '../../machines/proxy/silence.ts';
import { noteIncident } from '../records/incidents.ts';
import { hashOf } from '../records/records.ts';

const MAX_ATTEMPTS = 10;
const MAX_LISTED = 1000;

/** Job ids may not hold every character that a proxy id may. */
export const timerOf = ({ proxyId, bornUs }: Omit<ProxyLife, 'seenUs'>): Timer => ({
  kind: 'proxy-heartbeat',
  id: `${hash('sha256', proxyId).slice(0, 16)}_${bornUs}`,
});

/** The proxies that we believe to be alive. */
export class ProxyRecords {
  constructor(
    private readonly store: Store,
    private readonly timers: Timers,
    private readonly timeoutMs: number,
  ) {}

  async read(
    proxyId: string,
  ): Promise<{ life: ProxyLife | undefined; heartbeats: LastHeartbeats; count: number; nowUs: number }> {
    const { keys } = this.store;
    const { nowUs, values } = await this.store.read([
      ['HGETALL', keys.proxy(proxyId)],
      ['HGET', keys.heard, 'lastUs'],
      ['HGET', keys.heard, 'sinceUs'],
      ['SCARD', keys.proxies],
    ]);
    const [lastUs = 0, sinceUs = 0, count = 0] = values.slice(1).map((value) => Number(value) || 0);
    return { life: this.#lifeIn(proxyId, values[0]), heartbeats: { lastUs, sinceUs }, count, nowUs };
  }

  /** Up to a thousand, by name, with their numbers of players. */
  async all(): Promise<{ lives: (ProxyLife & { players: number })[]; nowUs: number }> {
    const { keys } = this.store;
    const {
      values: [ids],
    } = await this.store.read([['SRANDMEMBER', keys.proxies, String(MAX_LISTED)]]);
    const sorted = (ids as string[]).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    const { values, nowUs } = await this.store.read(
      sorted.flatMap((id): Read[] => [
        ['HGETALL', keys.proxy(id)],
        ['SCARD', keys.playersOn(id)],
      ]),
    );
    const lives = sorted.flatMap((proxyId, i) => {
      const life = this.#lifeIn(proxyId, values[2 * i]);
      return life ? { ...life, players: Number(values[2 * i + 1]) } : [];
    });
    return { lives, nowUs };
  }

  async playersOn(proxyId: string): Promise<string[]> {
    const { connection, keys } = this.store;
    return connection.call(connection.redis.smembers(keys.playersOn(proxyId)));
  }

  /** Players are added only after this, so a proxy that has players always has a timer. */
  async noteSignOfLife(proxyId: string): Promise<ProxyLife> {
    const { keys } = this.store;
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const { life, heartbeats, nowUs } = await this.read(proxyId);
      const bornUs = life?.bornUs ?? nowUs;
      const { sinceUs } = afterSignOfLife(heartbeats, nowUs, this.timeoutMs);
      const now = Math.floor(nowUs / 1000);
      await this.timers.set(timerOf({ proxyId, bornUs }), proxyId, now + this.timeoutMs, now);
      const { status } = await this.store.commit({
        expects: [life ? this.lives(life) : [['EXISTS', keys.proxy(proxyId)], '0']],
        writes: [
          ['HSET', keys.proxy(proxyId), 'format', '1', 'bornUs', String(bornUs), 'seenUs', String(nowUs)],
          ['HDEL', keys.proxy(proxyId), 'deathIsNoted'],
          ['SADD', keys.proxies, proxyId],
          ['HSET', keys.heard, 'lastUs', String(nowUs), ...(sinceUs === nowUs ? ['sinceUs', String(nowUs)] : [])],
        ],
      });
      if (status === 'committed') return { proxyId, bornUs, seenUs: nowUs };
    }
    throw lockTimeout("The proxy's record kept changing.");
  }

  /** Once, though several replicas may clear it out together, and before they do, after which none knows the number. */
  async noteDeath(life: ProxyLife, players: number): Promise<void> {
    const { keys, roughNow } = this.store;
    const text = `Proxy ${life.proxyId} fell silent. Players disconnected with it: ${players}.`;
    await this.store.commit({
      expects: [this.staysSilent(life), [['HEXISTS', keys.proxy(life.proxyId), 'deathIsNoted'], '0']],
      writes: [['HSET', keys.proxy(life.proxyId), 'deathIsNoted', ''], ...noteIncident(keys, roughNow, text)],
    });
  }

  /** Forgets a proxy, unless it has spoken since or still has players. Says whether it did. */
  async forget(life: ProxyLife): Promise<boolean> {
    const { keys } = this.store;
    const { status } = await this.store.commit({
      expects: [this.staysSilent(life), [['SCARD', keys.playersOn(life.proxyId)], '0']],
      writes: [
        ['DEL', keys.proxy(life.proxyId)],
        ['SREM', keys.proxies, life.proxyId],
      ],
    });
    return status === 'committed';
  }

  lives({ proxyId, bornUs }: ProxyLife): Expectation {
    return [['HGET', this.store.keys.proxy(proxyId), 'bornUs'], String(bornUs)];
  }

  staysSilent({ proxyId, seenUs }: ProxyLife): Expectation {
    return [['HGET', this.store.keys.proxy(proxyId), 'seenUs'], String(seenUs)];
  }

  #lifeIn(proxyId: string, stored: unknown): ProxyLife | undefined {
    const record = hashOf(this.store.keys.proxy(proxyId), stored);
    return record.size > 0
      ? { proxyId, bornUs: Number(record.get('bornUs')), seenUs: Number(record.get('seenUs')) }
      : undefined;
  }
}
