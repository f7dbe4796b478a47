// The seats that a replica's running placements are about to hold. A server's lock is what prevents overbooking. These
// claims only keep all placements from rushing at the same arena, without making any of them wait for another.
import { gapNeeded, type Room, type Want } from '../../machines/game-server/shapes.ts';
import type { ListedArena } from '../records/arena-index.ts';

/** An arena's room, once all who have claimed seats have got them. */
interface Claim extends Pick<Room, 'free' | 'gap'> {
  claimants: number;
}

interface Game {
  running: number;
  /** By server, and then by arena. */
  readonly claims: Map<string, Map<string, Claim>>;
}

export class SeatClaims {
  readonly #games = new Map<string, Game>();

  start(name: string) {
    const game = this.#games.get(name) ?? { running: 0, claims: new Map<string, Map<string, Claim>>() };
    const { claims } = game;
    this.#games.set(name, game);
    game.running++;
    let own: ListedArena | undefined;

    return {
      running: game.running,

      /** Among equally full arenas, those on servers that no other placement is about to lock come first. */
      withoutClaimed: (arenas: readonly ListedArena[]): ListedArena[] =>
        arenas
          .map((arena) => {
            const { free, gap } = claims.get(arena.server)?.get(arena.arenaId) ?? arena;
            return { ...arena, free: Math.min(arena.free, free), gap: Math.min(arena.gap, gap) };
          })
          .sort((a, b) => Number(claims.has(a.server)) - Number(claims.has(b.server))),

      claim(arena: ListedArena, want: Want): void {
        const seats = gapNeeded(arena, want);
        const byArena = claims.get(arena.server) ?? new Map<string, Claim>();
        const claimants = (byArena.get(arena.arenaId)?.claimants ?? 0) + 1;
        claims.set(
          arena.server,
          byArena.set(arena.arenaId, { free: arena.free - seats, gap: arena.gap - seats, claimants }),
        );
        own = arena;
      },

      end: (): void => {
        if (--game.running === 0) this.#games.delete(name);
        if (!own) return;
        const byArena = claims.get(own.server);
        const claim = byArena?.get(own.arenaId);
        if (claim && --claim.claimants === 0) byArena?.delete(own.arenaId);
        if (byArena?.size === 0) claims.delete(own.server);
      },
    };
  }
}
