// All that can happen to a game server.
import { type Arena, type ArenaPlace, type GameServer, type Hold, isSameServer, type ServerRecord } from './schema.ts';

const HOLD_MS = 30_000;

export interface ArenaReport {
  readonly name: string;
  readonly arenas: readonly Arena[];
  /** Rises from report to report. */
  readonly sequence?: number;
}

/** A player, and their server where that is known. */
export interface Whereabouts {
  readonly id: string;
  readonly server: string | undefined;
}

export const whereaboutsOf = (player: { id: string; session?: { server?: string } }): Whereabouts => ({
  id: player.id,
  server: player.session?.server,
});

/** A player holds one seat at most, so holding a seat also gives back the player's earlier one. */
export type HoldSeats = { readonly type: 'holdSeats'; readonly place: ArenaPlace; readonly players: Whereabouts[] };

export type SeatEffect = HoldSeats | { readonly type: 'releaseSeats'; readonly playerIds: readonly string[] };

export const playerIdsIn = (effect: SeatEffect): readonly string[] =>
  effect.type === 'holdSeats' ? effect.players.map(({ id }) => id) : effect.playerIds;

const keeping = (server: GameServer, isKept: (hold: Hold) => boolean): GameServer =>
  server.holds.every(isKept) ? server : { ...server, holds: server.holds.filter(isKept) };

/** An older report lacks players whose holds a later one has ended, and would offer their seats again. */
export const isOvertaken = ({ lease }: ServerRecord, { sequence }: ArenaReport): boolean =>
  sequence !== undefined && sequence < (lease?.sequence ?? 0);

export function reported(server: GameServer, { name, arenas, sequence }: ArenaReport, now: number, leaseMs: number) {
  const lease = { since: server.lease?.since ?? now, until: now + leaseMs, sequence };
  const hasArrived = ({ playerId, arenaId }: Hold) =>
    arenas.find(({ id }) => id === arenaId)?.playerIds.includes(playerId);
  return keeping({ ...server, name, lease, arenas }, (hold) => !hasArrived(hold));
}

export const withdrawn = (server: GameServer): GameServer =>
  server.lease ? { ...server, lease: undefined, arenas: [] } : server;

/** The server must have the arena of a `holdSeats` loaded, if that arena is on this server. */
export function afterSeatEffect(server: GameServer, effect: SeatEffect, now: number): GameServer {
  const ids = playerIdsIn(effect);
  const released = keeping(server, ({ playerId }) => !ids.includes(playerId));
  if (effect.type === 'releaseSeats' || !isSameServer(effect.place.server, server.name)) return released;
  const { arenaId } = effect.place;
  const listed = server.arenas.find(({ id }) => id === arenaId)?.playerIds ?? [];
  // A player who is in the arena needs no hold. But the latest report may still list a player who has left the server.
  const added = effect.players
    .filter(({ id, server: on }) => !(listed.includes(id) && isSameServer(on ?? server.name, server.name)))
    .map(({ id }) => ({ playerId: id, arenaId, until: now + HOLD_MS }));
  return { ...released, holds: [...released.holds, ...added] };
}

/** Applies the deadlines that have passed. A deadline that lies too far ahead is from before the clock went back. */
export function catchUpServer(stored: GameServer, now: number, leaseMs: number): GameServer {
  const open = keeping(stored, ({ until }) => now < until);
  const shortened = (hold: Hold) => ({ ...hold, until: Math.min(hold.until, now + HOLD_MS) });
  const isAnyTooLong = open.holds.some(({ until }) => until > now + HOLD_MS);
  const server = isAnyTooLong ? { ...open, holds: open.holds.map(shortened) } : open;
  const { lease } = server;
  if (lease && lease.until > now + leaseMs) return { ...server, lease: { ...lease, until: now + leaseMs } };
  return lease && lease.until <= now ? withdrawn(server) : server;
}
