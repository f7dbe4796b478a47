// What a party cannot know by itself about a move, and the destination that follows from it.
import assert from 'node:assert';
import { barredUntil, isOnServer, isOnTheWay, takesSeat } from '../game-server/holds.ts';
import { type Arena, type GameServer, type HoldLink, isSameServer, unreported } from '../game-server/schema.ts';
import { needsMove, type Traveller } from '../game-server/seat-effects.ts';
import { arenaOf } from '../game-server/seats.ts';
import { hasRoomFor, seatingOf } from '../game-server/teams.ts';
import { MOVE_MS } from '../move/chart.ts';
import type { PendingMove } from '../move/schema.ts';
import type { FollowPreference } from '../player/preferences.ts';
import { idsOf } from '../player/schema.ts';
import type { Decision } from './decision.ts';
import { actingLeaderOf } from './roles.ts';
import { isLobby, isRestricted } from './rules.ts';
import { isMemberLoggingIn, type Member, type Party } from './schema.ts';

export interface MoveContext {
  /** By player id. A member who is not listed follows as usual. */
  readonly preferences: Readonly<Record<string, FollowPreference>>;
  /** The members who are in a running match. */
  readonly inMatch: readonly string[];
  /** The members who are in an arena whose match has not begun. */
  readonly inWaitingRoom: readonly string[];
  /** By player id. */
  readonly holds: Readonly<Record<string, HoldLink | undefined>>;
  /** By player id: the moves that were pending when the player left a party, or lost a seat without one. */
  readonly keptMoves?: Readonly<Record<string, readonly PendingMove[] | undefined>>;
  /** The destination, with the arenas of the members and the roomiest of each shape. Absent if it was not loaded. */
  readonly gameServer?: GameServer;
}

/** For a command whose context is still to be loaded. */
export const NO_CONTEXT: MoveContext = { preferences: {}, inMatch: [], inWaitingRoom: [], holds: {} };

export type InContext = { readonly context: MoveContext };

/** A member, or a player who has no party. */
export type Mover = Pick<Member, 'id' | 'session' | 'move'> & Partial<Pick<Member, 'joinedAt'>>;

/** Whether a move from before the player's present party, if they have one, may still be pending. */
export const mayHaveKeptMoves = ({ joinedAt }: Mover, now: number): boolean => now < (joinedAt ?? now) + MOVE_MS;

/** What must be loaded into a command's context: the facts about these members, and the arenas of this server. */
export interface ContextNeeds {
  readonly members: readonly Mover[];
  readonly server?: string;
}

export interface Destination extends InContext {
  readonly server: string;
  readonly gameServer: GameServer;
  /** Absent while the leader is hidden, since a seat held beside them would show. */
  readonly leaderId?: string;
  /** That leader's arena there. */
  readonly arena?: Arena;
  readonly partyIds: readonly string[];
}

/** A lobby takes everybody, whatever arenas it has. So does a silent server, whose arenas may have changed. */
export function destinationOf(
  { party, rules }: Decision,
  server: string,
  context: MoveContext,
  leader = actingLeaderOf(party),
): Destination {
  const gameServer =
    isLobby(rules, server) || context.gameServer?.lease?.isSilent ? unreported(server) : context.gameServer;
  assert(gameServer && isSameServer(gameServer.name, server), `the arenas of ${server} were not loaded`);
  const leaderId = leader?.hidden ? undefined : leader?.id;
  return {
    server,
    gameServer,
    context,
    leaderId,
    partyIds: idsOf(party.members),
    arena: leaderId === undefined ? undefined : arenaOf(gameServer, leaderId),
  };
}

export const isBarred = ({ now }: Decision, { holds }: MoveContext, playerId: string): boolean =>
  now < barredUntil(holds[playerId]);

export function hasRoomAt(
  { party }: Decision,
  { gameServer, partyIds }: Destination,
  members: readonly Mover[],
): boolean {
  const id = actingLeaderOf(party)?.id ?? '';
  const followerIds = members.map((member) => member.id);
  return hasRoomFor(gameServer, { id, arena: arenaOf(gameServer, id) }, followerIds, partyIds);
}

export const hasSeatsFor = ({ gameServer, arena, partyIds }: Destination, playerIds: readonly string[]): boolean =>
  arena !== undefined && seatingOf(gameServer, arena, playerIds, partyIds) !== undefined;

/** The same server is not enough to be with a leader who is in an arena. */
export const isAt = ({ id, session, hidden }: Member, to: Destination): boolean =>
  isSameServer(session?.server, to.server) && (hidden || !to.arena || arenaOf(to.gameServer, id) === to.arena);

/** The server that a member is on their way to with the party. */
export const pendingServerOf = ({ move }: Member): string | undefined =>
  move?.state === 'moving' ? move.to?.server : undefined;

const MOST_CALLS_KEPT = 8;

/** Once a player is where their last call leads, the calls before it have most likely been replaced. */
const areUnderWay = (calls: readonly string[], { session }: Mover): boolean =>
  calls.length > 0 && !isSameServer(calls.at(-1), session?.server);

function callsToSeat(hold: HoldLink | undefined): string[] {
  if (!hold) return [];
  // A player who has come by an earlier call is still taken away and back by the calls after it.
  const willComeAgain = (takesSeat(hold) || hold.state === 'lost') && Boolean(hold.via?.length);
  const isUnderWay = isOnTheWay(hold) || willComeAgain || (hold.state === 'lost' && !isOnServer(hold));
  return isUnderWay ? [...(hold.via ?? []), hold.server] : [];
}

/** A party knows of its members' calls. Of a player who plays alone, the held seat knows, or else the kept moves. */
function callsOf({ now }: Decision, mover: Mover, { holds, keptMoves }: MoveContext, to?: string): string[] {
  const [{ id, move }, hold] = [mover, holds[mover.id]];
  const lastingBeyond = (time: number, moves: readonly PendingMove[] = []) =>
    moves.filter(({ until }) => time < until).map(({ server }) => server);
  const pending = lastingBeyond(now, move?.pendingMoves);
  // The late report of an earlier move to the destination must not pass for the arrival.
  const mayBeMistaken = !isSameServer(to, mover.session?.server) && pending.some((each) => isSameServer(each, to));
  if (mayBeMistaken || areUnderWay(pending, mover) || move?.state === 'moving' || move?.state === 'movingAlone')
    return pending;
  // A hold has taken over the moves that began before it.
  const kept = lastingBeyond(Math.max(now, (hold?.calledAt ?? 0) + MOVE_MS), keptMoves?.[id]);
  return [...callsToSeat(hold), ...(areUnderWay(kept, mover) ? kept : [])].slice(-MOST_CALLS_KEPT);
}

export const travellerOf = (decision: Decision, mover: Mover, context: MoveContext, to?: string): Traveller => ({
  id: mover.id,
  server: mover.session?.server,
  via: callsOf(decision, mover, context, to),
});

/** The moves that a hold knows of, in the form in which they outlast it. */
export const movesToSeat = (hold: HoldLink): PendingMove[] =>
  callsToSeat(hold).map((server) => ({ server, until: (hold.calledAt ?? hold.until) + MOVE_MS }));

/** Whether a player needs no move by their proxy to be on that server. */
export const staysOn = (decision: Decision, mover: Mover, server: string, context: MoveContext): boolean =>
  !needsMove(travellerOf(decision, mover, context), server);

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
