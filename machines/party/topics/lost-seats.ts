// A player has not got the seat that was held for them. Their party is placed elsewhere, or else they are told.
import { isOnTheWay } from '../../game-server/holds.ts';
import { type HoldLink, isSameServer, type Placement } from '../../game-server/schema.ts';
import type { MoveFailure } from '../../player/events.ts';
import { idsOf } from '../../player/schema.ts';
import { about, type Decision, emit, memberOf, notify, withEffects } from '../decision.ts';
import { type InContext, movesToSeat, staysOn } from '../move-context.ts';
import { arenaFor, type Play, wasCalledBefore } from '../play-rule.ts';
import { actingLeaderOf, may } from '../roles.ts';
import { isLobby, isRestricted } from '../rules.ts';
import { exists, findMember, type Member, type Party } from '../schema.ts';
import { membersWith, namesByVerdict, type Verdicts } from '../verdicts.ts';
import {
  connect,
  isLeaderElsewhere,
  leaderNameOf,
  type MoveResult,
  updateMove,
  updateMoves,
  waitForMatches,
} from './moves.ts';
import { changes as play } from './play.ts';

/** `context` has the player's hold, and all members' if the hold is one of a `play`. */
export type Setback = MoveResult &
  InContext & {
    /** That `play` once more, if it has tries left. */
    readonly retry?: Play;
    /** The `play` has a ticket, which is still `called`. */
    readonly canQueue?: boolean;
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

/** The player whose `play` it was, or whoever has taken over the lead since. */
const inChargeOf = (party: Party, { actorId }: Placement): string =>
  !exists(party) || (may(party, actorId, 'play') && findMember(party, actorId))
    ? actorId
    : (actingLeaderOf(party)?.id ?? actorId);

/** The next try of the `play` that a hold is for. A server that has turned the party away is not tried again. */
export function nextTryOf(party: Party, { placement, server }: HoldLink, isTurnedAway: boolean) {
  if (!placement || placement.tries >= MAX_TRIES) return undefined;
  const refusedBy = isTurnedAway ? [...placement.refusedBy, server] : placement.refusedBy;
  return {
    ...placement,
    actorId: inChargeOf(party, placement),
    tries: placement.tries + 1,
    refusedBy,
    ticket: placement.ticket && { ...placement.ticket, call: placement.ticket.call + 1 },
    triedServer: server,
  };
}

/** A member who is still on their way is listed from an earlier stay, which a call is about to end. */
const isPlaying = ({ context }: Setback, id: string, hold = context.holds[id]): boolean =>
  context.inMatch.includes(id) && !(hold && isOnTheWay(hold));

/** The members whom the `play` has called, and who are on their way or wait in the arena. */
function placedIn({ party }: Decision, setback: Setback): Member[] {
  const tried = { ...holdIn(setback)?.placement, context: setback.context, triedServer: setback.server };
  return party.members.filter((member) => wasCalledBefore(member, tried) && !isPlaying(setback, member.id));
}

/** Nobody, if that player has begun a match. */
function playerInCharge({ party }: Decision, setback: Setback): Member | undefined {
  const placement = holdIn(setback)?.placement;
  const id = placement ? inChargeOf(party, placement) : '';
  return setback.context.inMatch.includes(id) ? undefined : findMember(party, id);
}

function canPlayElsewhere(decision: Decision, setback: Setback): boolean {
  const { retry, actorId } = setback;
  if (!retry || retry.actor.session.hidden || retry.actor.isLoggingIn) return false;
  if (!exists(decision.party)) return retry.actorId === actorId && arenaFor(decision, retry) !== undefined;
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

/** If some members' match on that server has begun, the party is not together, and those members follow afterwards. */
function tellOfCallOff(decision: Decision, setback: Setback, playerIds: string[]): Decision {
  const { server, context } = setback;
  const playsThere = ({ id, session }: Member) => isPlaying(setback, id) && isSameServer(session?.server, server);
  const [playing, leader] = [decision.party.members.filter(playsThere), playerInCharge(decision, setback)];
  // A party with a ticket reads next that it is back in the queue.
  if (playing.length === 0 || !leader)
    return setback.canQueue ? decision : emit(decision, 'play.called-off', { playerIds });
  const verdicts: Verdicts = new Map(
    playing.map(({ id }) => [id, context.preferences[id] === 'off' ? 'declining' : 'in-match']),
  );
  const waiting = waitForMatches(decision, membersWith(decision, verdicts, 'in-match'), context);
  return emit(waiting, 'follow.decided', { playerId: leader.id, server, names: namesByVerdict(decision, verdicts) });
}

/** Where a party goes whose match is called off: to the leader, or to the lobby of the member who did not get in. */
function meetingPlaceOf(decision: Decision, setback: Setback): string | undefined {
  const withLeader = playerInCharge(decision, setback)?.session?.server;
  if (!setback.canQueue || !isSameServer(withLeader, setback.server)) return withLeader;
  const withMember = findMember(decision.party, setback.actorId)?.session?.server;
  return withMember !== undefined && isLobby(decision.rules, withMember) ? withMember : withLeader;
}

export const guards = {
  canPlayElsewhere,
  /** The other members can be kept out of the match that one of them did not get into. */
  partyCanWaitTogether(decision: Decision, setback: Setback) {
    const server = setback.canQueue ? meetingPlaceOf(decision, setback) : undefined;
    return server !== undefined && !isSameServer(server, setback.server) && !isRestricted(decision.rules, server);
  },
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

  tellMemberAndLeaderOfLoss(decision: Decision, { actorId, server }: Setback) {
    const [told, leader] = [
      emit(decision, 'play.seats-lost', { server, playerIds: [actorId] }),
      actingLeaderOf(decision.party),
    ];
    if (!leader || leader.id === actorId) return told;
    return emit(told, 'follow.decided', {
      playerId: leader.id,
      server,
      names: { 'no-seat': [memberOf(decision, actorId).name] },
    });
  },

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

  /** Otherwise the player's next seat could be on their present server, with no call to bring them back to it. */
  keepMovesToSeat(decision: Decision, setback: Setback) {
    const hold = holdIn(setback);
    return hold
      ? withEffects(decision, { type: 'keepMoves', playerId: setback.actorId, moves: movesToSeat(hold) })
      : decision;
  },

  returnToQueue(decision: Decision, setback: Setback) {
    const { server, placement } = holdIn(setback) ?? {};
    if (!setback.canQueue || !server || !placement) return decision;
    const servers = 'failure' in setback ? [...placement.refusedBy, server] : placement.refusedBy;
    return withEffects(decision, { type: 'returnToQueue', servers });
  },

  sendSoloElsewhere: (decision: Decision, setback: Setback) => play.sendSoloToArena(decision, retryOf(setback)),

  callElsewhere: (decision: Decision, setback: Setback) => play.callToArena(decision, retryOf(setback)),

  /** The match cannot take place for the whole party, so all stay with the leader, or come back to the leader. */
  callOffPlay(decision: Decision, setback: Setback) {
    const placed = placedIn(decision, setback);
    const playerIds = idsOf(placed);
    const server = meetingPlaceOf(decision, setback);
    const told = tellOfCallOff(withEffects(decision, { type: 'releaseSeats', playerIds }), setback, playerIds);
    const ended = updateMoves(told, ({ id }) => playerIds.includes(id) && { type: 'notCalled' });
    if (server === undefined || isRestricted(decision.rules, server)) return ended;
    const isAstray = (member: Member) =>
      !staysOn(decision, member, server, setback.context) && !('failure' in setback && member.id === setback.actorId);
    return connect(ended, placed.filter(isAstray), { server }, 'sentAlone');
  },
};
