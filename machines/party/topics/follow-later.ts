// Members who played on when their leader moved, and how they follow afterwards.
import { hasRoomFor } from '../../game-server/seats.ts';
import { followLaterOf } from '../../move/schema.ts';
import { type Decision, memberOf } from '../decision.ts';
import { destinationOf, type InContext, isAt, type MoveContext, serverToFollowTo } from '../move-context.ts';
import { actingLeaderOf } from '../roles.ts';
import { isLobby, isRestricted } from '../rules.ts';
import type { Member } from '../schema.ts';
import { type Arrival, leavesGame, letPlayOn, offerToFollow } from './following.ts';
import { offer, sendToLeader, updateMove, updateMoves } from './moves.ts';

/** A game server has reported that a member's match is over for them. */
export type MatchReport = { type: 'matchEnded' } & InContext;

const followsLater = ({ move }: Member) => move !== undefined && followLaterOf(move) !== undefined;

export const followsAfterMatch = ({ move }: Member): boolean =>
  move !== undefined && followLaterOf(move) === 'afterMatch';

/**
 * Takes a member to the leader's lobby. The leader's game may have begun, so it is only offered, unless it has room for
 * all of `group`: the members who have waited for their match to end, and now follow together.
 */
function follow(decision: Decision, playerId: string, context: MoveContext, group: Member[]): Decision {
  const [member, preference] = [memberOf(decision, playerId), context.preferences[playerId] ?? 'on'];
  const server = serverToFollowTo(decision, member);
  if (server === undefined) return decision;
  if (group.length === 0 && !isLobby(decision.rules, server)) return offerToFollow(decision, playerId, preference);

  const to = destinationOf(decision, server, context);
  if (isAt(member, to)) return updateMove(decision, playerId, { type: 'arrived', place: { server } });
  return preference === 'on' && hasRoomFor(to.gameServer, actingLeaderOf(decision.party)?.id ?? '', group)
    ? sendToLeader(decision, [member], to, 'sentAlone')
    : offerToFollow(decision, playerId, preference);
}

export const guards = {
  followerCameToALobby: (decision: Decision, { actorId, server }: Omit<Arrival, 'context'>) =>
    followsLater(memberOf(decision, actorId)) && isLobby(decision.rules, server),
};

export const changes = {
  /** Nobody is called after a leader who was thrown out of a game, but the members who are still in it may come. */
  offerOthersToFollow(decision: Decision, move: Arrival) {
    const marked = letPlayOn(decision, move);
    if (!leavesGame(decision, move) || isRestricted(decision.rules, move.server)) return marked;
    const ids = marked.party.members
      .filter((member) => followsLater(member) && member.session?.server === move.from)
      .flatMap(({ id }) => (move.context.preferences[id] === 'off' ? [] : id));
    return offer(marked, ids, move.server, memberOf(decision, move.actorId).name);
  },

  followFromLobby(decision: Decision, { actorId, context }: Arrival) {
    const group = [memberOf(decision, actorId)].filter(followsAfterMatch);
    return follow(updateMove(decision, actorId, { type: 'cameToLobby' }), actorId, context, group);
  },

  /** Until they arrive, they also follow from the next lobby, since their game may be sending them to one right now. */
  followAfterMatch(decision: Decision, { context }: InContext) {
    const freed = decision.party.members.filter(
      (each) => followsAfterMatch(each) && !context.inMatch.includes(each.id),
    );
    const ended = updateMoves(decision, (member) => freed.includes(member) && { type: 'matchEnded' });
    return freed.reduce((sent, { id }) => follow(sent, id, context, freed), ended);
  },
};
