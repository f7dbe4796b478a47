// Starting members' moves, and what becomes of them. machines/move has the states that one member goes through.
import { whereaboutsOf } from '../../game-server/changes.ts';
import { isSameServer, type Place } from '../../game-server/schema.ts';
import { MOVE_MS, type MoveEvent, nextMove } from '../../move/chart.ts';
import { IDLE, isAwaited, isPendingTo } from '../../move/schema.ts';
import type { MoveFailure } from '../../player/events.ts';
import { waitBeforePromptMs } from '../../player/prompts.ts';
import { type Decision, emit, memberOf, notify, update, withEffects } from '../decision.ts';
import { type Destination, hasSeatsFor, pendingServerOf, staysOn } from '../move-context.ts';
import type { Actor } from '../parts.ts';
import { actingLeaderOf } from '../roles.ts';
import type { Member } from '../schema.ts';

type MoveResult = Actor & { readonly server: string };
type FailedMove = MoveResult & {
  readonly failure: MoveFailure;
  /** The server on which a seat is held for the player. */
  readonly seatHeldOn?: string;
};

export type MoveReport = { type: 'moveFailed' } & FailedMove;

export type MoveDeadline = { type: 'stragglersDue' | 'waitsEnded' };

/** A warp that is repeated sooner than this brings no second offer. */
const SAME_OFFER_MS = 20_000;

/** Sends each member's machine the event that `eventFor` gives, if any. This is the only code that changes a move. */
export function updateMoves(decision: Decision, eventFor: (member: Member) => MoveEvent | false | undefined): Decision {
  const members = decision.party.members.map((member) => {
    const [event, before] = [eventFor(member), member.move ?? IDLE];
    const move = event ? nextMove(before, event, decision.now) : before;
    const isBlank = move.state === 'idle' && !move.pendingMoves && !move.offers;
    return move === before ? member : { ...member, move: isBlank ? undefined : move };
  });
  return members.every((member, i) => member === decision.party.members[i]) ? decision : update(decision, { members });
}

export const updateMove = (decision: Decision, playerId: string, event: MoveEvent): Decision =>
  updateMoves(decision, ({ id }) => id === playerId && event);

export function offer(decision: Decision, ids: readonly string[], server: string, leaderName: string): Decision {
  const isDue = ({ id, move }: Member) => {
    const { server: last, times = [] } = move?.offers ?? {};
    const isRepeat = last === server && decision.now - (times.at(-1) ?? 0) < SAME_OFFER_MS;
    return ids.includes(id) && !isRepeat && waitBeforePromptMs(times, decision.now) === 0;
  };
  const playerIds = decision.party.members.filter(isDue).map(({ id }) => id);
  if (playerIds.length === 0) return decision;
  const offered = updateMoves(decision, ({ id }) => playerIds.includes(id) && { type: 'offered', place: { server } });
  return emit(offered, 'follow.offered', { server, leaderName, playerIds });
}

/** Has their proxies connect these members. A proxy that does not report servers will not report the arrival either. */
export function connect(decision: Decision, members: Member[], place: Place, type: 'called' | 'sentAlone'): Decision {
  const playerIds = members.map(({ id }) => id);
  if (playerIds.length === 0) return decision;
  const types = new Map(members.map(({ id, session }) => [id, session?.server === undefined ? 'sentAlone' : type]));
  const moved = updateMoves(decision, ({ id }) => types.has(id) && { type: types.get(id) ?? type, place });
  return emit(moved, 'follow.summoned', { server: place.server, playerIds });
}

/**
 * Takes members to the leader, and holds seats for them in the leader's arena, or `play` would give those seats to
 * others meanwhile. If they do not fit, they go without seats: a member may go and watch.
 */
export function sendToLeader(decision: Decision, members: Member[], to: Destination, type: 'called' | 'sentAlone') {
  const { server, arena } = to;
  const players = members.filter(({ hidden }) => !hidden).map(whereaboutsOf);
  const ids = players.map(({ id }) => id);
  const place = arena && ids.length > 0 && hasSeatsFor(to, ids) ? { server, arenaId: arena.id } : undefined;
  const held = place ? withEffects(decision, { type: 'holdSeats', place, players }) : decision;
  const elsewhere = members.filter((member) => !staysOn(member, server));
  const sent = connect(held, elsewhere, place ?? { server }, type);

  const playerIds = members.filter((member) => staysOn(member, server)).map(({ id }) => id);
  if (!place || playerIds.length === 0) return sent;
  const arrived = updateMoves(sent, ({ id }) => playerIds.includes(id) && { type: 'arrived', place });
  return emit(arrived, 'follow.seated', { leaderName: actingLeaderOf(decision.party)?.name ?? '', playerIds });
}

/** Tells the leader, once, about all members who were turned away or have still not arrived. */
function reportStragglers(decision: Decision): Decision {
  const awaited = decision.party.members.filter(({ move = IDLE }) => isAwaited(move));
  const place = awaited[0]?.move?.to;
  if (!place) return decision;
  const isThere = ({ session }: Member) => isSameServer(session?.server, place.server);
  const resultOf = (member: Member): MoveEvent => (isThere(member) ? { type: 'arrived', place } : { type: 'reported' });
  const reported = updateMoves(decision, (member) => isAwaited(member.move ?? IDLE) && resultOf(member));
  // A report that is long overdue, as after an outage, would be about a move that everybody has forgotten.
  const isNews = ({ id, move }: Member) =>
    id !== decision.party.leaderId && decision.now < (move?.until ?? 0) + MOVE_MS;
  const behind = awaited.filter((member) => isNews(member) && !isThere(member));
  const playerNames = behind.map(({ name }) => name);
  return behind.length > 0 ? emit(reported, 'follow.reported', { server: place.server, playerNames }) : reported;
}

/** With the last result, the report need not wait any longer. */
function noteResult(decision: Decision, { actorId, server }: MoveResult, type: 'arrived' | 'moveFailed'): Decision {
  const noted = updateMove(decision, actorId, { type, place: { server } });
  return noted.party.members.some(pendingServerOf) ? noted : reportStragglers(noted);
}

export const guards = {
  wasSentThere: (decision: Decision, { actorId, server }: MoveResult) =>
    isPendingTo(memberOf(decision, actorId).move ?? IDLE, server, decision.now),
  holdsSeatThere: (_: Decision, { seatHeldOn, server }: FailedMove) => isSameServer(seatHeldOn, server),
};

export const changes = {
  reportStragglers,

  noteArrival: (decision: Decision, arrival: MoveResult) => noteResult(decision, arrival, 'arrived'),

  noteFailure(decision: Decision, failed: FailedMove) {
    const { actorId: playerId, server, failure } = failed;
    return noteResult(emit(decision, 'follow.failed', { server, playerId, ...failure }), failed, 'moveFailed');
  },

  tellSoloOfFailure: (decision: Decision, { actorId: playerId, server, failure }: FailedMove) =>
    notify(decision, playerId, { type: 'player.move-failed', payload: { server, ...failure } }),

  releaseSeatThere: (decision: Decision, failed: FailedMove) =>
    guards.holdsSeatThere(decision, failed)
      ? withEffects(decision, { type: 'releaseSeats', playerIds: [failed.actorId] })
      : decision,

  endWaits: (decision: Decision) =>
    updateMoves(decision, ({ move }) => (move?.until ?? Infinity) <= decision.now && { type: 'timedOut' }),
};
