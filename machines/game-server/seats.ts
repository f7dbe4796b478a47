// How much room an arena has.
import { isCurrent, takesSeat } from './holds.ts';
import type { Arena, GameServer } from './schema.ts';

/** The ids of the players who are in the arena, or for whom a seat is held there. */
export function takenSeats({ holds }: GameServer, arena: Arena): Set<string> {
  const taken = new Set(arena.playerIds);
  for (const hold of holds) if (hold.arenaId === arena.id && takesSeat(hold)) taken.add(hold.playerId);
  return taken;
}

/** A seat that a player in `forIds` has already, or that is held for that player, counts as free. */
export function freeSeats(server: GameServer, arena: Arena, forIds: readonly string[] = []): number {
  if (arena.state !== 'open') return 0;
  const taken = takenSeats(server, arena);
  for (const id of forIds) taken.delete(id);
  return Math.max(arena.seats - taken.size, 0);
}

export const isPrivate = (server: GameServer, arena: Arena): boolean =>
  arena.isPrivate === true && takenSeats(server, arena).size > 0;

/** The arena in which a seat is held for a player, or else the one that they are in. */
export function arenaOf({ holds, arenas }: GameServer, playerId: string): Arena | undefined {
  const hold = holds.find((each) => each.playerId === playerId && isCurrent(each) && takesSeat(each));
  const [held, listing] = [
    arenas.find(({ id }) => id === hold?.arenaId),
    arenas.find(({ playerIds }) => playerIds.includes(playerId)),
  ];
  // A player who has taken their seat may have walked on into another arena.
  return hold?.state === 'seated' ? listing : (held ?? listing);
}

/** A seat is given back when its player logs off, or hides: a seat that is held for a hidden player would show. */
export const mayHoldSeat = (session: { hidden?: boolean } | undefined): boolean =>
  session !== undefined && !session.hidden;

export const playersInMatches = (arenas: readonly Pick<Arena, 'state' | 'playerIds'>[]): Set<string> =>
  new Set(arenas.flatMap(({ state, playerIds }) => (state === 'playing' ? playerIds : [])));
