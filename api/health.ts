import { LRUCache } from 'lru-cache';
import type { Schemas } from '../actors/records/views.ts';
import type { StoreConnection } from '../infra/store/connection.ts';
import type { Timers } from '../infra/timers.ts';
import type { Operations } from './rest/operation.ts';

/** Longer than BullMQ takes to retry the job of a crashed worker. */
export const OVERDUE_MS = 10_000;

export function healthChecks(
  store: StoreConnection,
  timers: Timers,
): Operations<'getHealth' | 'getLiveness' | 'getReadiness'> {
  // Cached, because the health endpoints have neither authentication nor a rate limit.
  const lateness = new LRUCache<'timers', number>({
    max: 1,
    ttl: 1000,
    fetchMethod: async () => Math.max(...Object.values(await timers.overdueMs())),
  });

  async function readiness() {
    const isUp = await store.isUp();
    const warnings: NonNullable<Schemas['Health']['warnings']> = [];
    // Only warnings, since all replicas would be DOWN together. Players can leave a full store, and deadlines hold without timers.
    if (store.headroom.isFull) warnings.push('store-full');
    if (isUp && ((await lateness.fetch('timers').catch(() => 0)) ?? 0) > OVERDUE_MS) warnings.push('timers-overdue');
    const more = warnings.length > 0 && { warnings };
    return isUp
      ? ({ status: 200, body: { status: 'UP', ...more } } as const)
      : ({ status: 503, body: { status: 'DOWN', ...more } } as const);
  }

  return {
    getHealth: readiness,
    getReadiness: readiness,
    getLiveness: async () => ({ status: 200, body: { status: 'UP' } }),
  };
}
