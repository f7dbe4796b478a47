// Starting members' moves, and what becomes of them. machines/move has the states that one member goes through.

import { isOnTheWay, takesSeat } from '../../game-server/holds.ts';
import { isSameServer, type Place, UNKNOWN_ARENA } from '../../game-server/schema.ts';
import { merged } from '../../immutable.ts';
import { MOVE_MS, type MoveEvent, nextMove } from '../../move/chart.ts';
import { IDLE, isAwaited, isPendingTo } from '../../move/schema.ts';
import { idsOf } from '../../player/schema.ts';
import { type Decision, emit, memberOf, update, withEffects } from '../decision.ts';
import {
  type Destination,
  hasSeatsFor,
  isBarred,
  type MoveContext,
  NO_CONTEXT,
  pendingServerOf,
  staysOn,
  travellerOf,
} from '../move-context.ts';
import type { Actor } from '../parts.ts';
import { actingLeaderOf, may } from '../roles.ts';
import type { Member } from '../schema.ts';

export type MoveResult = Actor & { readonly server: string };

export type MoveDeadline = { type: 'stragglersDue' | 'waitsEnded' };

/** Sends each member's machine the event that `eventFor` gives, if any. This is the only code that changes a move. */
export function updateMoves(decision: Decision, eventFor: (member: Member) => MoveEvent | false | undefined): Decision {
  const members = decision.party.members.map((member) => {
    const [event, before] = [eventFor(member), member.move ?? IDLE];
    const move = event ? nextMove(before, event, decision.now) : before;
    const isBlank = move.state === 'idle' && !move.pendingMoves && !move.offers;
    return move === before ? member : merged(member, { move: isBlank ? undefined : move });
  });
  return members.every((member, i) => member === decision.party.members[i]) ? decision : update(decision, { members });
}

export const updateMove = (decision: Decision, playerId: string, event: MoveEvent): Decision =>
  updateMoves(decision, ({ id }) => id === playerId && event);

/** Has their proxies connect these members. A proxy that does not report servers will not report the arrival either. */
export function connect(decision: Decision, members: Member[], place: Place, type: 'called' | 'sentAlone'): Decision {
  const playerIds = members.map(({ id }) => id);
  if (playerIds.length === 0) return decision;
  const types = new Map(members.map(({ id, session }) => [id, session?.server === undefined ? 'sentAlone' : type]));
  const moved = updateMoves(decision, ({ id }) => types.has(id) && { type: types.get(id) ?? type, place });
  return emit(moved, 'follow.summoned', { server: place.server, playerIds });
}

/** These members follow after their matches. A seat that is still held for one would put them into another match first. */
export function waitForMatches(decision: Decision, members: readonly Member[], { holds }: MoveContext): Decision {
  const ids = idsOf(members);
  const playerIds = ids.filter((id) => holds[id] && takesSeat(holds[id]));
  const released = playerIds.length > 0 ? withEffects(decision, { type: 'releaseSeats', playerIds }) : decision;
  return updateMoves(released, ({ id }) => ids.includes(id) && { type: 'calledInMatch' });
}

export const leaderNameOf = ({ party }: Decision): string => actingLeaderOf(party)?.name ?? '';

/** The members who get a seat with the leader: all or none of those who may hold one. */
function seatedAt(decision: Decision, members: Member[], to: Destination): Member[] {
  const wanting = members.filter(({ id, hidden }) => !hidden && !isBarred(decision, to.context, id));
  const ids = wanting.map(({ id }) => id);
  if (to.arena) return hasSeatsFor(to, ids) ? wanting : [];
  // The game has arenas, and has yet to say which one the leader is in. Its report then gives the followers their seats.
  return to.leaderId && to.gameServer.arenas.length > 0 ? wanting.filter(({ id }) => id !== to.leaderId) : [];
}

/**
 * Takes members to the leader, and holds seats for them in the leader's arena, or `play` would give those seats to
 * others meanwhile. If they do not fit, they go without seats, and are told so: a member may go and watch.
 */
export function sendToLeader(decision: Decision, members: Member[], to: Destination, type: 'called' | 'sentAlone') {
  const { server, arena, context, leaderId, partyIds } = to;
  const seated = seatedAt(decision, members, to);
  const unseated = members.filter((member) => !seated.includes(member));
  const isTurningRound = (id: string, hold = context.holds[id]) => hold !== undefined && isOnTheWay(hold);
  const [released, players] = [
    idsOf(unseated).filter((id) => isTurningRound(id)),
    seated.map((each) => travellerOf(decision, each, context, server)),
  ];

  let sent = released.length > 0 ? withEffects(decision, { type: 'releaseSeats', playerIds: released }) : decision;
  const place = { server, arenaId: arena?.id ?? UNKNOWN_ARENA };
  if (seated.length > 0) sent = withEffects(sent, { type: 'holdSeats', place, players, leaderId, partyIds });
  const elsewhere = members.filter((member) => !staysOn(decision, member, server, context));
  sent = connect(sent, elsewhere, arena && seated.length > 0 ? place : { server }, type);
  if (!leaderId || to.gameServer.arenas.length === 0) return sent;

  const tell = (told: Decision, event: 'follow.seated' | 'follow.no-seat', playerIds: string[]) =>
    playerIds.length > 0 ? emit(told, event, { leaderName: memberOf(decision, leaderId).name, playerIds }) : told;
  const here = idsOf(seated.filter((member) => arena && !elsewhere.includes(member)));
  sent = updateMoves(sent, ({ id }) => here.includes(id) && { type: 'arrived', place });
  return tell(
    tell(sent, 'follow.seated', here),
    'follow.no-seat',
    idsOf(unseated.filter(({ id, hidden }) => !hidden && id !== leaderId)),
  );
}

/** For a message that would otherwise say that the party is on that server. */
export const isLeaderElsewhere = ({ party }: Decision, server: string): true | undefined => {
  const on = actingLeaderOf(party)?.session?.server;
  return (on !== undefined && !isSameServer(on, server)) || undefined;
};

/** Tells the leader, once, about all members who were turned away or have still not arrived. */
function reportStragglers(decision: Decision): Decision {
  // The leader's move goes on until its own deadline. Otherwise a slow earlier move of theirs would count as a new choice.
  const goesOn = ({ id, move }: Member) =>
    move?.state === 'moving' && decision.now < (move.until ?? 0) && may(decision.party, id, 'warp');
  const awaited = decision.party.members.filter((member) => isAwaited(member.move ?? IDLE) && !goesOn(member));
  const place = awaited[0]?.move?.to;
  if (!place) return decision;
  const isThere = ({ session }: Member) => isSameServer(session?.server, place.server);
  // A member who is there may still be taken away and back by their pending calls.
  const resultOf = (member: Member): MoveEvent =>
    staysOn(decision, member, place.server, NO_CONTEXT) ? { type: 'arrived', place } : { type: 'reported' };
  const reported = updateMoves(decision, (member) => awaited.includes(member) && resultOf(member));
  // A report that is long overdue, as after an outage, would be about a move that everybody has forgotten.
  const isNews = ({ id, move }: Member) =>
    id !== decision.party.leaderId && decision.now < (move?.until ?? 0) + MOVE_MS;
  const behind = awaited.filter((member) => isNews(member) && !isThere(member));
  const playerNames = behind.map(({ name }) => name);
  const report = { server: place.server, playerNames, isLeaderElsewhere: isLeaderElsewhere(decision, place.server) };
  return behind.length > 0 ? emit(reported, 'follow.reported', report) : reported;
}

/** With the last result, the report need not wait any longer. */
function noteResult(decision: Decision, { actorId, server }: MoveResult, type: 'arrived' | 'moveFailed'): Decision {
  const noted = updateMove(decision, actorId, { type, place: { server } });
  return noted.party.members.some(pendingServerOf) ? noted : reportStragglers(noted);
}

export const guards = {
  wasSentThere: (decision: Decision, { actorId, server }: MoveResult) =>
    isPendingTo(memberOf(decision, actorId).move ?? IDLE, server, decision.now),
};

export const changes = {
  reportStragglers,

  noteArrival: (decision: Decision, arrival: MoveResult) => noteResult(decision, arrival, 'arrived'),

  noteFailure: (decision: Decision, failure: MoveResult) => noteResult(decision, failure, 'moveFailed'),

  endWaits: (decision: Decision) =>
    updateMoves(decision, ({ move }) => (move?.until ?? Infinity) <= decision.now && { type: 'timedOut' }),
};
