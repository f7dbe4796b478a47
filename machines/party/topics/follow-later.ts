// Members who played on when their leader moved, and how they follow afterwards.
import { followLaterOf } from '../../move/schema.ts';
import { type Decision, memberOf } from '../decision.ts';
import {
  destinationOf,
  hasRoomAt,
  type InContext,
  isAt,
  type MoveContext,
  serverToFollowTo,
  staysOn,
} from '../move-context.ts';
import { may } from '../roles.ts';
import { isLobby } from '../rules.ts';
import type { Member } from '../schema.ts';
import type { Arrival, OwnMove } from './following.ts';
import { guards as moves, sendToLeader, updateMove, updateMoves } from './moves.ts';
import { offerToFollow } from './offers.ts';
import { isStayer, noteMatchEnd } from './stayers.ts';

/** A game server has reported that a member's match is over for them. */
export type MatchReport = { type: 'matchEnded' } & InContext;

const followsLater = ({ move }: Member) => move !== undefined && followLaterOf(move) !== undefined;

export const followsAfterMatch = ({ move }: Member): boolean =>
  move !== undefined && followLaterOf(move) === 'afterMatch';

const VERDICTS = { on: 'called', ask: 'asked', off: 'declining' } as const;

/** Takes a member to the leader's lobby. The leader's game is only offered, unless the member has waited for a match to end. */
function follow(decision: Decision, playerId: string, context: MoveContext, before: Decision): Decision {
  const [member, preference] = [memberOf(decision, playerId), context.preferences[playerId] ?? 'on'];
  const server = serverToFollowTo(decision, member);
  if (server === undefined) return decision;
  const to = destinationOf(decision, server, context);
  const hasWaited = followsAfterMatch(memberOf(before, playerId));
  if (isAt(member, to) && staysOn(decision, member, server, context)) {
    if (to.arena || isLobby(decision.rules, server))
      return updateMove(decision, playerId, { type: 'arrived', place: { server } });
    // Outside an arena, the game may yet report the leader in one, or send the member to a lobby to follow from there.
    return hasWaited && preference === 'on' ? sendToLeader(decision, [member], to, 'sentAlone') : decision;
  }

  // Those who wait go together or not at all, though their matches end at different times.
  const group = before.party.members.filter((each) => followsLater(each) || each.move?.state === 'offered');
  const mayGo = hasWaited || isLobby(decision.rules, server);
  const hasRoom = hasRoomAt(decision, to, group);
  return preference === 'on' && mayGo && hasRoom
    ? sendToLeader(decision, [member], to, 'sentAlone')
    : offerToFollow(decision, playerId, preference, context, !hasRoom);
}

/** A call from before a member began to wait has taken them out of their game after all. */
function isDetour(decision: Decision, move: OwnMove): boolean {
  const state = memberOf(decision, move.actorId).move?.state;
  const isWaiting = (state === 'afterMatch' || state === 'nextLobby') && !may(decision.party, move.actorId, 'warp');
  return isWaiting && moves.wasSentThere(decision, move);
}

export const guards = {
  arrivesAsCalled: (decision: Decision, move: OwnMove) =>
    moves.wasSentThere(decision, move) && !isDetour(decision, move),
  followerLeftTheirGame: (decision: Decision, move: OwnMove) =>
    isDetour(decision, move) ||
    (followsLater(memberOf(decision, move.actorId)) && isLobby(decision.rules, move.server)),
};

export const changes = {
  followFromThere(decision: Decision, { actorId, server, context }: Arrival) {
    const freed = updateMove(decision, actorId, { type: 'cameToLobby' });
    return follow(updateMove(freed, actorId, { type: 'arrived', place: { server } }), actorId, context, decision);
  },

  /** Until they arrive, they also follow from the next lobby, since their game may be sending them to one right now. */
  followAfterMatch(decision: Decision, { context }: InContext) {
    const freed = decision.party.members.filter(
      (each) => followsAfterMatch(each) && !context.inMatch.includes(each.id),
    );
    const ended = updateMoves(decision, (member) => freed.includes(member) && { type: 'matchEnded' });
    const goOn = (sent: Decision, { id }: Member) =>
      isStayer(sent, id)
        ? noteMatchEnd(sent, id, VERDICTS[context.preferences[id] ?? 'on'])
        : follow(sent, id, context, decision);
    return freed.reduce(goOn, ended);
  },
};
