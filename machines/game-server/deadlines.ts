// What the passing of time does to a game server.
import { afterDeadline, mapHolds } from './holds.ts';
import type { GameServer } from './schema.ts';
import { afterPause, afterRefusal } from './skipping.ts';

function afterLease(server: GameServer, now: number, leaseMs: number): GameServer {
  const { lease } = server;
  // A lease that ends too far ahead is from before the clock went back.
  if (lease && lease.until > now + leaseMs) return { ...server, lease: { ...lease, until: now + leaseMs } };
  return lease && lease.until <= now && !lease.isSilent ? { ...server, lease: { ...lease, isSilent: true } } : server;
}

/** Applies the deadlines that have passed. Gives the same object if none has. */
export function catchUpServer(stored: GameServer, now: number, leaseMs: number): GameServer {
  // The original plugin reports no failed moves, so a player who never comes counts as turned away.
  const neverCame = stored.holds.filter(({ state, until }) => state === 'travelling' && until <= now);
  const counted = neverCame.reduce((server, hold) => afterRefusal(server, hold, true, now), afterPause(stored, now));
  return mapHolds(afterLease(counted, now, leaseMs), (hold) => afterDeadline(hold, now));
}
