// What a party cannot know by itself about a move, and the destination that follows from it.
import assert from 'node:assert';
import { type Arena, type GameServer, isSameServer, unreported } from '../game-server/schema.ts';
import { arenaOf, freeSeats } from '../game-server/seats.ts';
import type { FollowPreference } from '../player/preferences.ts';
import type { Decision } from './decision.ts';
import { actingLeaderOf } from './roles.ts';
import { isLobby, isRestricted } from './rules.ts';
import { isMemberLoggingIn, type Member, type Party } from './schema.ts';

export interface MoveContext {
  /** By player id. A member who is not listed follows as usual. */
  readonly preferences: Readonly<Record<string, FollowPreference>>;
  /** The members who are in a running match. */
  readonly inMatch: readonly string[];
  /** What the destination has reported, with all its arenas. Absent only if it was not loaded. */
  readonly gameServer?: GameServer;
}

/** For a command whose context is still to be loaded. */
export const NO_CONTEXT: MoveContext = { preferences: {}, inMatch: [] };

export type InContext = { readonly context: MoveContext };

/** What must be loaded into a command's context: the facts about these members, and the arenas of this server. */
export interface ContextNeeds {
  readonly members: readonly Member[];
  readonly server?: string;
}

export interface Destination {
  readonly server: string;
  readonly gameServer: GameServer;
  /** The leader's arena there. Absent while the leader is hidden, since a seat held beside them would show. */
  readonly arena?: Arena;
}

/** A lobby takes everybody, whatever arenas it has. */
export function destinationOf({ party, rules }: Decision, server: string, context: MoveContext): Destination {
  const gameServer = isLobby(rules, server) ? unreported(server) : context.gameServer;
  assert(gameServer && isSameServer(gameServer.name, server), `the arenas of ${server} were not loaded`);
  const leader = actingLeaderOf(party);
  return { server, gameServer, arena: leader && !leader.hidden ? arenaOf(gameServer, leader.id) : undefined };
}

export const hasSeatsFor = ({ gameServer, arena }: Destination, playerIds: readonly string[]): boolean =>
  arena !== undefined && freeSeats(gameServer, arena, playerIds) >= playerIds.length;

/** A member on the right server has not arrived while the leader's arena has a free seat that they do not hold. */
export const isAt = ({ id, session, hidden }: Member, to: Destination): boolean =>
  isSameServer(session?.server, to.server) &&
  (hidden || arenaOf(to.gameServer, id) === to.arena || !hasSeatsFor(to, [id]));

/** The server that a member is on their way to with the party. */
export const pendingServerOf = ({ move }: Member): string | undefined =>
  move?.state === 'moving' ? move.to?.server : undefined;

/** Whether a member needs no move by their proxy to be on that server. */
export const staysOn = (member: Member, server: string): boolean =>
  isSameServer(member.session?.server, server) && isSameServer(pendingServerOf(member) ?? server, server);

/** Where the acting leader is, or is on their way to. */
export function serverOfLeader(party: Party): string | undefined {
  const leader = actingLeaderOf(party);
  return leader && (pendingServerOf(leader) ?? leader.session?.server);
}

/** The leader's server, if this member can be taken there. */
export function serverToFollowTo({ party, rules }: Decision, member: Member): string | undefined {
  const server = actingLeaderOf(party)?.id === member.id ? undefined : serverOfLeader(party);
  const canMove = member.session !== undefined && !isMemberLoggingIn(member);
  return canMove && server !== undefined && !isRestricted(rules, server) ? server : undefined;
}
