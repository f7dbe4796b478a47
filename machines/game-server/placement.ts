// Which arena a party gets.
import { type ArenaPlace, foldServer, type GameServer, type Placement } from './schema.ts';
import { freeSeats, fullest } from './seats.ts';
import { takesPlacements } from './skipping.ts';

/** The arenas that are worth a look: the fullest that has room, and any in which the players have seats already. */
export interface Candidates {
  /** The size of the game's largest arena, or 0 if the game has none. */
  readonly largestSeats: number;
  readonly servers: readonly GameServer[];
}

/**
 * The fullest arena with room for all. Among equally full ones, the one in which the players have most seats, and then
 * the one whose turn it is.
 */
export function chooseArena(
  { servers }: Candidates,
  { game, refusedBy }: Placement,
  players: readonly { id: string }[],
) {
  const ids = players.map(({ id }) => id);
  const willing = servers.filter((each) => takesPlacements(each) && !refusedBy.includes(foldServer(each.name)));
  const rooms = willing.flatMap((server) =>
    server.arenas
      .filter((arena) => arena.game === game)
      .map((arena) => {
        const [free, place] = [freeSeats(server, arena, ids), { server: server.name, arenaId: arena.id }];
        return {
          place: place as ArenaPlace,
          seats: arena.seats,
          free,
          own: free - freeSeats(server, arena),
          turnAt: arena.turnAt ?? 0,
        };
      }),
  );
  rooms.sort((a, b) => b.own - a.own || a.turnAt - b.turnAt);
  return fullest(rooms, ids.length);
}
