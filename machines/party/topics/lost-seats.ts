// A player has not got the seat that was held for them. Their party is placed elsewhere, or else they are told.
import { type HoldLink, isSameServer, type Placement } from '../../game-server/schema.ts';
import type { MoveFailure } from '../../player/events.ts';
import { about, type Decision, emit, memberOf, notify, withEffects } from '../decision.ts';
import { type InContext, staysOn } from '../move-context.ts';
import { may } from '../roles.ts';
import { isRestricted } from '../rules.ts';
import { findMember, type Member } from '../schema.ts';
import { connect, isLeaderElsewhere, leaderNameOf, type MoveResult, updateMove, updateMoves } from './moves.ts';
import { arenaFor, type Play, changes as play } from './play.ts';

/** `context` has the player's hold, and all members' if the hold is one of a `play`. */
export type Setback = MoveResult &
  InContext & {
    /** That `play` once more, if it has tries left. */
    readonly retry?: Play;
  };

type FailedMove = Setback & { readonly failure: MoveFailure };

export type MoveReport = { type: 'moveFailed' } & FailedMove;

/** The arena has begun, filled up or gone without the player. */
export type SeatReport = { type: 'seatLost' } & Setback;

const MAX_TRIES = 3;

function holdIn({ actorId, server, context }: Setback): HoldLink | undefined {
  const hold = context.holds[actorId];
  return isSameServer(hold?.server, server) ? hold : undefined;
}

/** The next try of the `play` that a hold is for. A server that has turned the party away is not tried again. */
export function nextTryOf({ placement, server }: HoldLink, isTurnedAway: boolean) {
  if (!placement || placement.tries >= MAX_TRIES) return undefined;
  const { tries, refusedBy } = placement;
  return {
    ...placement,
    tries: tries + 1,
    refusedBy: isTurnedAway ? [...refusedBy, server] : refusedBy,
    triedServer: server,
  };
}

/** The members who are on their way to that server, or wait there. */
const placedIn = ({ party }: Decision, { server, context }: Setback): Member[] =>
  party.members.filter(
    ({ id, session }) =>
      isSameServer(context.holds[id]?.server, server) ||
      (context.inWaitingRoom.includes(id) && isSameServer(session?.server, server)),
  );

const idsOf = (members: readonly Member[]) => members.map(({ id }) => id);

/** The player whose `play` it was, if they still speak for the party and have not begun a match. */
function playerInCharge({ party }: Decision, setback: Setback): Member | undefined {
  const id = holdIn(setback)?.placement?.actorId ?? '';
  return may(party, id, 'play') && !setback.context.inMatch.includes(id) ? findMember(party, id) : undefined;
}

function canPlayElsewhere(decision: Decision, setback: Setback): boolean {
  const { retry, actorId } = setback;
  if (!retry || retry.actor.session.hidden || retry.actor.isLoggingIn) return false;
  if (decision.party.members.length === 0) return retry.actorId === actorId && arenaFor(decision, retry) !== undefined;
  // A leader who has walked out of the arena since has changed their mind.
  const leader = playerInCharge(decision, setback);
  return (
    leader !== undefined && placedIn(decision, setback).includes(leader) && arenaFor(decision, retry) !== undefined
  );
}

/** A player who was turned away is no longer on their way to their seat. */
function retryOf(setback: Setback): Play {
  const [{ retry, actorId, context }, hold] = [setback, holdIn(setback)];
  const own = hold && 'failure' in setback ? { ...hold, state: 'unused' as const } : hold;
  return { ...(retry as Play), context: { ...context, holds: { ...context.holds, [actorId]: own } } };
}

export const guards = {
  canPlayElsewhere,
  memberIsInAnotherMatch: (decision: Decision, setback: Setback) =>
    setback.context.inMatch.includes(setback.actorId) &&
    holdIn(setback)?.placement !== undefined &&
    !may(decision.party, setback.actorId, 'play'),
  holdsSeatThere: (_: Decision, setback: Setback) => holdIn(setback) !== undefined,
  playFailedForItsActor: (decision: Decision, setback: Setback) =>
    playerInCharge(decision, setback)?.id === setback.actorId,
  playFailedForAll: (decision: Decision, setback: Setback) =>
    setback.context.holds[playerInCharge(decision, setback)?.id ?? '']?.state === 'lost',
};

export const changes = {
  tellSoloOfFailure: (decision: Decision, { actorId, server, failure }: FailedMove) =>
    notify(decision, actorId, { type: 'player.move-failed', payload: { server, ...failure } }),

  tellSoloOfLoss: (decision: Decision, { actorId, server }: Setback) =>
    notify(decision, actorId, { type: 'player.seat-lost', payload: { server } }),

  tellOfFailure(decision: Decision, { actorId: playerId, server, failure }: FailedMove) {
    // A member who has been called elsewhere since has read why.
    if (!isSameServer(memberOf(decision, playerId).move?.to?.server ?? server, server)) return decision;
    const payload = { server, playerId, ...failure, isLeaderElsewhere: isLeaderElsewhere(decision, server) };
    return emit(decision, 'follow.failed', payload);
  },

  /** Unlike `noteFailure`, this leads to no report: the whole party is sent elsewhere next. */
  endMove: (decision: Decision, { actorId, server }: FailedMove) =>
    updateMove(decision, actorId, { type: 'moveFailed', place: { server } }),

  tellOthersOfFailure(decision: Decision, failed: FailedMove) {
    const [{ actorId, server }, playerIds] = [failed, idsOf(placedIn(decision, failed))];
    return emit(decision, 'play.turned-away', { ...about(memberOf(decision, actorId)), server, playerIds }, [actorId]);
  },

  tellOfLoss: (decision: Decision, setback: Setback) =>
    emit(decision, 'play.seats-lost', { server: setback.server, playerIds: idsOf(placedIn(decision, setback)) }),

  tellActorOfLoss: (decision: Decision, { actorId, server }: Setback) =>
    emit(decision, 'play.seats-lost', { server, playerIds: [actorId] }),

  /** The `play` has overtaken the report that the member's own match had begun. */
  waitForTheirMatch(decision: Decision, setback: Setback) {
    const [member, { actorId: leaderId, game }] = [
      memberOf(decision, setback.actorId),
      holdIn(setback)?.placement as Placement,
    ];
    const payload = { ...about(member), leaderName: leaderNameOf(decision), game, playerIds: [member.id, leaderId] };
    return emit(updateMove(decision, member.id, { type: 'calledInMatch' }), 'play.member-in-match', payload);
  },

  countRefusal: (decision: Decision, failed: FailedMove) =>
    holdIn(failed)
      ? withEffects(decision, {
          type: 'noteRefusal',
          playerId: failed.actorId,
          isPersonal: failed.failure.reason === 'refused',
        })
      : decision,

  releaseSeatThere: (decision: Decision, setback: Setback) =>
    holdIn(setback) ? withEffects(decision, { type: 'releaseSeats', playerIds: [setback.actorId] }) : decision,

  sendSoloElsewhere: (decision: Decision, setback: Setback) => play.sendSoloToArena(decision, retryOf(setback)),

  callElsewhere: (decision: Decision, setback: Setback) => play.callToArena(decision, retryOf(setback)),

  /** The match cannot take place for the whole party, so all stay with the leader, or come back to the leader. */
  callOffPlay(decision: Decision, setback: Setback) {
    const placed = placedIn(decision, setback);
    const playerIds = idsOf(placed);
    const server = playerInCharge(decision, setback)?.session?.server;
    const told = emit(withEffects(decision, { type: 'releaseSeats', playerIds }), 'play.called-off', { playerIds });
    const ended = updateMoves(told, ({ id }) => playerIds.includes(id) && { type: 'notCalled' });
    if (server === undefined || isRestricted(decision.rules, server)) return ended;
    const isAstray = (member: Member) =>
      !staysOn(member, server, setback.context) && !('failure' in setback && member.id === setback.actorId);
    return connect(ended, placed.filter(isAstray), { server }, 'sentAlone');
  },
};
