// How much room an arena has.
import type { Arena, GameServer, ServerRecord } from './schema.ts';

export interface Room {
  readonly seats: number;
  readonly free: number;
}

/** A seat that a player in `forIds` has already, or that is held for that player, counts as free. */
export function freeSeats({ holds }: ServerRecord, arena: Arena, forIds: readonly string[] = []): number {
  if (arena.state !== 'open') return 0;
  const taken = new Set(arena.playerIds);
  for (const { playerId, arenaId } of holds) if (arenaId === arena.id) taken.add(playerId);
  for (const id of forIds) taken.delete(id);
  return Math.max(arena.seats - taken.size, 0);
}

/** Of the rooms that fit `count` players: the smallest share of free seats, then the fewest, and then the first. */
export const fullest = <Some extends Room>(rooms: readonly Some[], count: number): Some | undefined =>
  rooms.filter(({ free }) => free >= count).sort((a, b) => a.free / a.seats - b.free / b.seats || a.free - b.free)[0];

/** The arena in which a seat is held for a player, or else the one that they are in. */
export function arenaOf({ holds, arenas }: GameServer, playerId: string): Arena | undefined {
  const hold = holds.find((each) => each.playerId === playerId);
  return arenas.find(({ id }) => id === hold?.arenaId) ?? arenas.find(({ playerIds }) => playerIds.includes(playerId));
}

/** Looks at the leader's arena, or at all arenas while the leader has none. A server without arenas takes everybody. */
export function hasRoomFor(server: GameServer, leaderId: string, followers: readonly { id: string }[]): boolean {
  if (server.arenas.length === 0) return true;
  const [own, ids] = [arenaOf(server, leaderId), [leaderId, ...followers.map(({ id }) => id)]];
  return (own ? [own] : server.arenas).some((arena) => freeSeats(server, arena, ids) >= ids.length);
}

/** A seat is given back when its player logs off, or hides: a seat that is held for a hidden player would show. */
export const mayHoldSeat = (session: { hidden?: boolean } | undefined): boolean =>
  session !== undefined && !session.hidden;
