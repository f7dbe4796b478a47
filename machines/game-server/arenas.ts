// What the service remembers about an arena from one report to the next: its turn, its teams, and its match.

import { isSameData, merged } from '../immutable.ts';
import { formerTeamsIn } from './former-teams.ts';
import { KEPT_FOR_REJOIN_MS } from './rejoining.ts';
import type { Arena, GameServer } from './schema.ts';
import { isPrivate, takenSeats } from './seats.ts';
import type { Shape } from './shapes.ts';
import { teamsIn } from './teams.ts';

export interface ReportedArena extends Shape, Pick<Arena, 'id' | 'game' | 'state' | 'playerIds'> {
  /** The players of each team. */
  readonly teams?: readonly (readonly string[])[];
  readonly match?: string;
  readonly rejoin?: boolean;
}

/** Spaces out the turns of a server that has just started, so that a rush of plays does not queue for one server's lock. */
const TURN_SPACING_MS = 60_000;
const MOST_LEAVERS = 2000;

const isEmpty = ({ state, playerIds }: Pick<Arena, 'state' | 'playerIds'>) =>
  state === 'open' && playerIds.length === 0;

function teamsAfter(server: GameServer, was: Arena | undefined, arena: ReportedArena, now: number) {
  const { teamSize, playerIds, seats } = arena;
  if (!teamSize) return {};
  const reported = arena.teams?.flatMap((ids, team) => ids.map((id) => [id, team] as const)) ?? [];
  const known = new Map([...(was ? teamsIn(server, was) : []), ...reported]);
  const listed = new Map(playerIds.flatMap((id) => (known.has(id) ? [[id, known.get(id) as number]] : [])));
  // A player who steps out of the waiting room may be seated again by their old hold.
  const waiting = was?.state === 'open' && arena.state === 'open' ? Object.entries(was.teamOf ?? {}) : [];
  const former = was ? formerTeamsIn(was, waiting, now).filter(({ id }) => !listed.has(id)) : [];
  const hasRoom = (team: number) => [...listed.values()].filter((each) => each === team).length < teamSize;
  for (const { id, team } of former) if (playerIds.includes(id) && hasRoom(team)) listed.set(id, team);
  const left = former.filter(({ id }) => !playerIds.includes(id)).slice(-seats);
  return { teamOf: Object.fromEntries(listed), formerTeams: left.length > 0 ? left : undefined };
}

/** `was` is the arena in the previous report, if that had the same match. */
function matchAfter(was: Arena | undefined, arena: ReportedArena, now: number): Arena['running'] {
  const { since = now, leavers: earlier = [] } = was?.running ?? {};
  if (arena.rejoin === false) return { id: arena.match, since, forbidsRejoin: true };
  const listed = new Set(arena.playerIds);
  const latest = was?.playerIds.map((id) => ({ id, at: now, team: was.teamOf?.[id] })) ?? [];
  const leavers = [...earlier, ...latest].filter(({ id, at }) => !listed.has(id) && now < at + KEPT_FOR_REJOIN_MS);
  return { id: arena.match, since, leavers: leavers.length > 0 ? leavers.slice(-MOST_LEAVERS) : undefined };
}

/** What is worth remembering of a server that counts as dead, since it may only be cut off. */
export function waitingRoomsOf(server: GameServer): GameServer['waitingRooms'] {
  const rooms = server.arenas.flatMap((arena) => {
    const teams = teamsIn(server, arena);
    if (arena.state !== 'open' || (teams.size === 0 && !isPrivate(server, arena))) return [];
    return { ...arena, playerIds: [...takenSeats(server, arena)], teamOf: Object.fromEntries(teams) };
  });
  return rooms.length > 0 ? rooms : undefined;
}

/**
 * `hasRestarted`: the report is from another run of the server, so no match has gone on. An unchanged arena stays the
 * same object, and so does an unchanged list, which spares the commit from comparing them.
 */
export function arenasAfter(server: GameServer, arenas: readonly ReportedArena[], hasRestarted: boolean, now: number) {
  const known = new Map((server.waitingRooms ?? server.arenas).map((arena) => [arena.id, arena]));
  const after = arenas.map((arena, i): Arena => {
    const [was, { teams: _, match, rejoin: __, ...fields }] = [known.get(arena.id), arena];
    const [wasPlaying, isPlaying] = [was?.state === 'playing', arena.state === 'playing'];
    const goesOn = wasPlaying && isPlaying && !hasRestarted && match === was?.running?.id;
    const firstTurnAt = server.arenas.length === 0 ? now - (arenas.length - 1 - i) * TURN_SPACING_MS : now;
    const is = merged(fields, {
      // A new arena, and one that has just become empty, waits for its turn behind the other empty ones.
      turnAt: !was ? firstTurnAt : isEmpty(arena) && !isEmpty(was) ? now : was.turnAt,
      isPrivate: (was && isPrivate(server, was) && (goesOn || !wasPlaying)) || undefined,
      running: isPlaying ? matchAfter(goesOn ? was : undefined, arena, now) : undefined,
      ...teamsAfter(server, was, arena, now),
    });
    return was && isSameData(was, is) ? was : is;
  });
  const isUnchanged = after.length === server.arenas.length && after.every((arena) => arena === known.get(arena.id));
  return isUnchanged && !server.waitingRooms ? server.arenas : after;
}
