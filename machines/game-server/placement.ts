// Which arena a party gets.
import type { ArenaPlace, GameServer } from './schema.ts';
import { freeSeats, fullest } from './seats.ts';

/** The arenas that are worth a look: the fullest that has room, and any in which the players have seats already. */
export interface Candidates {
  /** The size of the game's largest arena, or 0 if the game has none. */
  readonly largestSeats: number;
  readonly servers: readonly GameServer[];
}

/** The fullest arena with room for all. Among equally full ones, the one in which the players have most seats. */
export function chooseArena({ servers }: Candidates, game: string, players: readonly { id: string }[]) {
  const ids = players.map(({ id }) => id);
  const rooms = servers.flatMap((server) =>
    server.arenas
      .filter((arena) => arena.game === game)
      .map((arena) => {
        const [free, place] = [freeSeats(server, arena, ids), { server: server.name, arenaId: arena.id }];
        return { place: place as ArenaPlace, seats: arena.seats, free, own: free - freeSeats(server, arena) };
      }),
  );
  const mostOwnFirst = rooms.sort((a, b) => b.own - a.own);
  return fullest(mostOwnFirst, ids.length)?.place;
}
