// A game hears late that a hold has ended, and may yet seat its player by that hold. So an arena remembers the team for a while.
import { HOLD_MS, takesSeat } from './holds.ts';
import type { Arena, GameServer, Hold } from './schema.ts';

type FormerTeams = NonNullable<Arena['formerTeams']>;

/** The teams that the arena still remembers, with these new ones. A player's latest team counts. */
export function formerTeamsIn(arena: Arena, added: readonly (readonly [id: string, team: number])[], now: number) {
  const earlier = arena.formerTeams?.filter(({ at }) => now < at + HOLD_MS) ?? [];
  const all: FormerTeams = [...earlier, ...added.map(([id, team]) => ({ id, at: now, team }))];
  return [...new Map(all.map((each) => [each.id, each])).values()];
}

const seatOf = ({ arenaId, playerId }: Hold) => `${playerId} ${arenaId}`;

/** Remembers the teams of the unlisted players who had a seat held in `before`, and have none in `after`. */
export function withTeamsOfEndedHolds(before: GameServer, after: GameServer, now: number): GameServer {
  if (before.holds === after.holds) return after;
  const held = new Set(after.holds.filter(takesSeat).map(seatOf));
  const ended = before.holds.filter((hold) => hold.team !== undefined && takesSeat(hold) && !held.has(seatOf(hold)));
  if (ended.length === 0) return after;
  const remember = (arena: Arena): Arena => {
    const added = ended
      .filter(({ arenaId, playerId }) => arenaId === arena.id && !arena.playerIds.includes(playerId))
      .map(({ playerId, team }) => [playerId, team as number] as const);
    return added.length > 0 ? { ...arena, formerTeams: formerTeamsIn(arena, added, now).slice(-arena.seats) } : arena;
  };
  return { ...after, arenas: after.arenas.map(remember) };
}
