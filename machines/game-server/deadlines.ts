// What the passing of time does to a game server.
import { withTeamsOfEndedHolds } from './former-teams.ts';
import { afterDeadline, isOnServer, mapHolds } from './holds.ts';
import type { GameServer, Hold } from './schema.ts';
import { afterPause, afterRefusal } from './skipping.ts';

function afterLease(server: GameServer, now: number, leaseMs: number): GameServer {
  const { lease } = server;
  // A lease that ends too far ahead is from before the clock went back.
  if (lease && lease.until > now + leaseMs) return { ...server, lease: { ...lease, until: now + leaseMs } };
  return lease && lease.until <= now && !lease.isSilent ? { ...server, lease: { ...lease, isSilent: true } } : server;
}

/** Applies the deadlines that have passed. Gives the same object if none has. */
export function catchUpServer(stored: GameServer, now: number, leaseMs: number): GameServer {
  // Not every failed move is reported, so a player who never comes counts as turned away. But the original plugin moves
  // nobody who has no party, so among its players only a leader's followers count.
  const wasCalled = ({ isUntracked, playerId, placement }: Hold) => !isUntracked || playerId !== placement?.actorId;
  const neverCame = stored.holds.filter(
    (hold) => hold.state === 'travelling' && !isOnServer(hold) && hold.until <= now && wasCalled(hold),
  );
  const counted = neverCame.reduce((server, hold) => afterRefusal(server, hold, true, now), afterPause(stored, now));
  const after = mapHolds(afterLease(counted, now, leaseMs), (hold) => afterDeadline(hold, now));
  return withTeamsOfEndedHolds(stored, after, now);
}
