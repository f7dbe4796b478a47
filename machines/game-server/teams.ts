// Who is on which team of an arena, and which teams a party would get.
import { isAwaited, takesSeat } from './holds.ts';
import type { Arena, GameServer } from './schema.ts';
import { freeSeats, isPrivate, takenSeats } from './seats.ts';
import { admits, type Room, roomOf } from './shapes.ts';

/** Teams by player id. */
export type Teams = ReadonlyMap<string, number>;

const NO_TEAMS: Teams = new Map();

/** The teams that are known. A hold that the game has yet to act on is newer than what the game has reported. */
export function teamsIn({ holds }: GameServer, arena: Arena): Teams {
  if (!arena.teamSize) return NO_TEAMS;
  const teams = new Map(Object.entries(arena.teamOf ?? {}));
  for (const hold of holds) {
    const counts = hold.arenaId === arena.id && takesSeat(hold) && (isAwaited(hold) || !teams.has(hold.playerId));
    if (counts && hold.team !== undefined) teams.set(hold.playerId, hold.team);
  }
  // The game may have changed its number of teams.
  return new Map([...teams].filter(([, team]) => team < arena.seats / (arena.teamSize as number)));
}

/** The team with the smallest gap that takes `count` players, or -1. */
const fullestTeam = (gaps: readonly number[], count: number): number =>
  gaps.indexOf(Math.min(...gaps.filter((gap) => gap >= count)));

/** Each team's free seats, if the players in `withoutIds` left. A player without a team fills the fullest that has room. */
function gapsIn(server: GameServer, arena: Arena, teamSize: number, withoutIds: readonly string[]): number[] {
  const [gaps, teams] = [Array<number>(arena.seats / teamSize).fill(teamSize), teamsIn(server, arena)];
  const others = [...takenSeats(server, arena)].filter((id) => !withoutIds.includes(id));
  for (const team of others.flatMap((id) => teams.get(id) ?? [])) gaps[team] = (gaps[team] as number) - 1;
  let withoutTeam = others.filter((id) => !teams.has(id)).length;
  for (const [team, gap] of [...gaps.entries()].sort(([, a], [, b]) => a - b)) {
    const filled = Math.max(Math.min(gap, withoutTeam), 0);
    gaps[team] = gap - filled;
    withoutTeam -= filled;
  }
  return gaps;
}

/** The game may have seated these players before it heard that their holds were lost, and they have not been told yet. */
const lostSeatsIn = ({ holds }: GameServer, { id, playerIds }: Arena, forIds: readonly string[]): number =>
  holds.filter(
    ({ arenaId, state, playerId }) =>
      state === 'lost' && arenaId === id && ![...playerIds, ...forIds].includes(playerId),
  ).length;

/** The room that placing may use. The seats of the players in `forIds` count as free. */
export function roomIn(server: GameServer, arena: Arena, forIds: readonly string[] = []): Room {
  const { teamSize } = arena;
  const free = isPrivate(server, arena)
    ? 0
    : Math.max(freeSeats(server, arena, forIds) - lostSeatsIn(server, arena, forIds), 0);
  if (!teamSize || free === 0 || free === arena.seats) return roomOf(arena, free, free);
  const gaps = gapsIn(server, arena, teamSize, forIds);
  const inEmptyTeams = gaps.filter((gap) => gap === teamSize).length * teamSize;
  const gap = inEmptyTeams + Math.max(0, ...gaps.filter((each) => each < teamSize));
  return roomOf(arena, free, Math.min(gap, free));
}

export const isTeamOverfull = (server: GameServer, arena: Arena, team: number | undefined): boolean =>
  arena.teamSize !== undefined && team !== undefined && (gapsIn(server, arena, arena.teamSize, [])[team] ?? 0) < 0;

/** Fills the `first` teams, and then whole teams. The rest gets the fullest team that takes it, which keeps the large gaps. */
function together(free: readonly number[], teamSize: number, count: number, first: readonly number[]) {
  const [gaps, teams]: [number[], number[]] = [[...free], []];
  for (const team of first) teams.push(...Array(Math.max(gaps.splice(team, 1, 0)[0] as number, 0)).fill(team));
  while (teams.length < count) {
    const size = Math.min(count - teams.length, teamSize);
    const team = fullestTeam(gaps, size);
    if (team < 0) return undefined;
    gaps[team] = 0;
    teams.push(...Array(size).fill(team));
  }
  return teams.slice(0, count);
}

/** A private party plays against itself, so it is dealt evenly over the first `teamCount` teams while they have room. */
function againstEachOther(free: readonly number[], count: number, teamCount: number): number[] {
  const gaps = [...free];
  return Array.from({ length: count }, () => {
    const team = gaps.indexOf(Math.max(...gaps.slice(0, teamCount), 0) || Math.max(...gaps));
    gaps[team] = (gaps[team] as number) - 1;
    return team;
  });
}

/**
 * The teams that these players get, beside those of their `partyIds` who are in the arena already. Gives nothing if they
 * cannot be seated with their party. A fellow member who has no team yet gets one too. `isAsked`: they ask for a private game.
 */
export function seatingOf(
  server: GameServer,
  arena: Arena,
  ids: readonly string[],
  partyIds: readonly string[] = [],
  isAsked = false,
) {
  if (freeSeats(server, arena, ids) < ids.length) return undefined;
  const [{ teamSize }, taken, known] = [arena, takenSeats(server, arena), teamsIn(server, arena)];
  const fellowIds = partyIds.filter((id) => taken.has(id) && !ids.includes(id));
  const size = ids.length + fellowIds.length;
  const isOwn = isPrivate(server, arena) || isAsked;
  if (!isOwn && size > 1 && !admits(arena, { size })) return undefined;
  if (!teamSize) return NO_TEAMS;

  const moving = [...ids, ...fellowIds.filter((id) => !known.has(id))];
  const [gaps, teamsNeeded] = [gapsIn(server, arena, teamSize, moving), Math.ceil(size / teamSize)];
  const teamsOf = (some: readonly string[]) => [...new Set(some.flatMap((id) => known.get(id) ?? []))];
  const fellowTeams = teamsOf(fellowIds);
  const beside = (first: number[]) => {
    const teams = together(gaps, teamSize, moving.length, first);
    const isWhole = teams && new Set([...fellowTeams, ...teams]).size <= Math.max(teamsNeeded, fellowTeams.length);
    return isWhole ? teams : undefined;
  };
  // Players who are seated again keep their teams if they can.
  const teams = isOwn
    ? againstEachOther(gaps, moving.length, Math.max(teamsNeeded, 2))
    : (beside(teamsOf([...fellowIds, ...ids])) ?? beside(fellowTeams));
  return teams && (new Map(moving.map((id, i) => [id, teams[i] as number])) as Teams);
}

/** Remembers the teams of those of the players whom the arena lists. The others' teams go into their holds. */
export function withTeams(server: GameServer, arenaId: string, teams: Teams = NO_TEAMS): GameServer {
  const remember = (arena: Arena): Arena => {
    const listed = [...teams].filter(([id]) => arena.playerIds.includes(id));
    return listed.length > 0 ? { ...arena, teamOf: { ...arena.teamOf, ...Object.fromEntries(listed) } } : arena;
  };
  if (teams.size === 0) return server;
  return { ...server, arenas: server.arenas.map((arena) => (arena.id === arenaId ? remember(arena) : arena)) };
}

/** Looks at the leader's arena, or at all arenas while the leader has none. A server without arenas takes everybody. */
export function hasRoomFor(
  server: GameServer,
  leader: { readonly id: string; readonly arena: Arena | undefined },
  followerIds: readonly string[],
  partyIds: readonly string[],
): boolean {
  if (leader.arena) return seatingOf(server, leader.arena, followerIds, partyIds) !== undefined;
  const takesAll = (arena: Arena) => !isPrivate(server, arena) && seatingOf(server, arena, [leader.id, ...followerIds]);
  return server.arenas.length === 0 || server.arenas.some(takesAll);
}
