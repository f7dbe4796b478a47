import { randomUUID } from 'node:crypto';
import type { Store } from '../../infra/store/store.ts';
import { disconnectedAt, type Report } from '../../machines/player/presence.ts';

/** Clears up after a replica that died in the middle of one. */
const LONGEST_REPORT_MS = '60000';

type Noted = [playerId: string, connectionId: string | null, atUs: number];

/**
 * A roster, or a login that is tried again, may bring online a player whose disconnect has overtaken it, and the original plugin would never
 * correct that. So while one runs, its proxy's disconnects are noted, for it to apply again at its end.
 * One sorted set a proxy holds a token for each running report, with score 0, and the disconnects by time.
 */
export class SlowReports {
  constructor(private readonly store: Store) {}

  /** Runs `apply`, and gives the disconnects that came meanwhile. */
  async during(proxyId: string, apply: () => Promise<void>): Promise<Map<string, Report>> {
    const [key, token] = [this.store.keys.slowReports(proxyId), randomUUID()];
    const { nowUs } = await this.store.read([]);
    try {
      await this.store.commit({
        writes: [
          ['ZADD', key, '0', token],
          ['PEXPIRE', key, LONGEST_REPORT_MS],
        ],
      });
      await apply();
      const { values } = await this.store.read([['ZRANGEBYSCORE', key, `(${nowUs}`, '+inf']]);
      return this.#reportsOf(proxyId, values[0] as string[]);
    } finally {
      // If the store is away, the key runs out by itself.
      await this.#forget(key, token).catch(() => {});
    }
  }

  /** Gives the time of the disconnect. */
  async noteDisconnect(proxyId: string, playerId: string, connectionId: string | undefined): Promise<number> {
    const key = this.store.keys.slowReports(proxyId);
    const { nowUs, values } = await this.store.read([['EXISTS', key]]);
    if (values[0] === 0) return nowUs;
    const noted: Noted = [playerId, connectionId ?? null, nowUs];
    await this.store.commit({
      expects: [[['EXISTS', key], '1']],
      writes: [['ZADD', key, String(nowUs), JSON.stringify(noted)]],
    });
    return nowUs;
  }

  async #forget(key: string, token: string): Promise<void> {
    await Promise.all([
      this.store.commit({ writes: [['ZREM', key, token]] }),
      this.store.commit({ expects: [[['ZCOUNT', key, '0', '0'], '0']], writes: [['DEL', key]] }),
    ]);
  }

  #reportsOf(proxyId: string, noted: string[]): Map<string, Report> {
    const disconnects = noted.map((entry): Noted => JSON.parse(entry));
    return new Map(
      disconnects.map(([playerId, connectionId, atUs]) => [
        playerId,
        disconnectedAt(proxyId, connectionId ?? undefined, atUs),
      ]),
    );
  }
}
