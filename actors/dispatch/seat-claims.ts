// The seats that a replica's running placements are about to hold. A server's lock is what prevents overbooking. These
// claims only keep all placements from rushing at the same arena, without making any of them wait for another.
import { gapNeeded, type Want } from '../../machines/game-server/shapes.ts';
import type { ListedArena } from '../records/arena-index.ts';

interface Placing {
  /** Its arena, with the room that is left once it has its seats. */
  own?: ListedArena;
  /** The other placements' claims. One that has ended still counts, since our look at the index may be older than its commit. */
  readonly known: Map<string, ListedArena>;
}

const idOf = ({ server, arenaId }: ListedArena) => `${server}\t${arenaId}`;

function lessClaimed(arena: ListedArena, known: Placing['known']): ListedArena {
  const { free, gap } = known.get(idOf(arena)) ?? arena;
  return { ...arena, free: Math.min(arena.free, free), gap: Math.min(arena.gap, gap) };
}

const learn = ({ known }: Placing, claim: ListedArena) => known.set(idOf(claim), lessClaimed(claim, known));

export class SeatClaims {
  readonly #games = new Map<string, Set<Placing>>();

  start(game: string) {
    const [running, placing]: [Set<Placing>, Placing] = [this.#games.get(game) ?? new Set(), { known: new Map() }];
    for (const { own } of running) if (own) learn(placing, own);
    this.#games.set(game, running.add(placing));

    return {
      running: running.size,

      /** Among equally full arenas, those on servers that no other placement is about to lock come first. */
      withoutClaimed(arenas: readonly ListedArena[]): ListedArena[] {
        const busy = new Set([...running].map(({ own }) => own?.server));
        return arenas
          .map((arena) => lessClaimed(arena, placing.known))
          .sort((a, b) => Number(busy.has(a.server)) - Number(busy.has(b.server)));
      },

      claim(arena: ListedArena, want: Want): void {
        const seats = gapNeeded(arena, want);
        placing.own = { ...arena, free: arena.free - seats, gap: arena.gap - seats };
        for (const other of running) if (!other.own) learn(other, placing.own);
      },

      end: (): void => {
        running.delete(placing);
        if (running.size === 0) this.#games.delete(game);
      },
    };
  }
}
