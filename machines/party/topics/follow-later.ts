// Members who played on when their leader moved, and how they follow afterwards.
import { followLaterOf } from '../../move/schema.ts';
import { type Decision, memberOf } from '../decision.ts';
import { destinationOf, hasRoomAt, type InContext, isAt, type MoveContext, serverToFollowTo } from '../move-context.ts';
import { isLobby } from '../rules.ts';
import type { Member } from '../schema.ts';
import type { Arrival } from './following.ts';
import { sendToLeader, updateMove, updateMoves } from './moves.ts';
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
  if (isAt(member, to)) return updateMove(decision, playerId, { type: 'arrived', place: { server } });

  // Those who wait go together or not at all, though their matches end at different times.
  const group = before.party.members.filter((each) => followsLater(each) || each.move?.state === 'offered');
  const mayGo = followsAfterMatch(memberOf(before, playerId)) || isLobby(decision.rules, server);
  return preference === 'on' && mayGo && hasRoomAt(decision, to, group)
    ? sendToLeader(decision, [member], to, 'sentAlone')
    : offerToFollow(decision, playerId, preference, context);
}

export const guards = {
  followerCameToALobby: (decision: Decision, { actorId, server }: Omit<Arrival, 'context'>) =>
    followsLater(memberOf(decision, actorId)) && isLobby(decision.rules, server),
};

export const changes = {
  followFromLobby: (decision: Decision, { actorId, context }: Arrival) =>
    follow(updateMove(decision, actorId, { type: 'cameToLobby' }), actorId, context, decision),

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
