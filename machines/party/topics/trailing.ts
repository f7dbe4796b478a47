// Members who played on when their leader moved, and how they come after.
import { isSameServer } from '../../game-server/schema.ts';
import { hasRoomFor } from '../../game-server/seats.ts';
import { type Decision, memberOf, update, withMember } from '../decision.ts';
import { isLobby, isRestricted, type MoveContext, serverOfLeader } from '../follow-rule.ts';
import { actingLeaderOf } from '../roles.ts';
import type { Member } from '../schema.ts';
import { type Arrival, destinationFor, markTrailers, offer, offerToFollow, summonAlone } from './following.ts';

/** A game server has reported that a member's match is over for them. */
export type MatchReport = { type: 'matchEnded' } & MoveContext;

export const awaitsMatchEnd = ({ trailsLeader }: Member): boolean => trailsLeader === 'until-match-ends';

/** Whether the leader is where those members can still join in. */
function canJoinLeader({ party }: Decision, seats: readonly Member[], { destination }: MoveContext): boolean {
  return hasRoomFor(
    destination,
    actingLeaderOf(party)?.id ?? '',
    seats.map(({ id }) => id),
  );
}

/** A lobby takes everybody. A game whose round may have begun is only offered, unless `isGameOpen`. */
function takeOn(decision: Decision, seat: Member, { preferences }: MoveContext, isGameOpen: boolean): Decision {
  const [noted, server] = [update(decision, withMember(decision, seat)), destinationFor(decision, seat)];
  const preference = preferences?.[seat.id] ?? 'on';
  const isTaken =
    preference === 'on' &&
    server !== undefined &&
    !isSameServer(seat.session?.server, server) &&
    (isGameOpen || isLobby(decision.rules, server));
  return isTaken ? summonAlone(noted, seat, server) : offerToFollow(noted, seat.id, preference);
}

export const guards = {
  trailerCameToALobby: (decision: Decision, { actorId, server }: Arrival) =>
    memberOf(decision, actorId).trailsLeader !== undefined && isLobby(decision.rules, server),
};

export const changes = {
  /** Nobody is called after a leader who was thrown out of a game, but those still in it may come. */
  offerTrailersToFollow(decision: Decision, move: Arrival) {
    const marked = markTrailers(decision, move);
    if (marked === decision || isRestricted(decision.rules, move.server)) return marked;
    const ids = marked.party.members
      .filter(({ id, trailsLeader }) => trailsLeader && (move.preferences?.[id] ?? 'off') !== 'off')
      .map(({ id }) => id);
    return offer(marked, ids, move.server, memberOf(decision, move.actorId).name);
  },

  takeOnToLeader(decision: Decision, move: Arrival) {
    const seat = memberOf(decision, move.actorId);
    const isGameOpen = awaitsMatchEnd(seat) && canJoinLeader(decision, [seat], move);
    return takeOn(decision, { ...seat, trailsLeader: undefined, offers: undefined }, move, isGameOpen);
  },

  /** They trail on until they arrive, since their game may send them to some lobby at this very moment. */
  takeOnAfterMatch(decision: Decision, report: MoveContext) {
    const freed = decision.party.members.filter((seat) => awaitsMatchEnd(seat) && !report.inMatch?.includes(seat.id));
    const isGameOpen = canJoinLeader(decision, freed, report);
    const leaderOn = serverOfLeader(decision.party, decision.now) ?? '';
    return freed.reduce((taken, seat) => {
      const trailsLeader = isSameServer(seat.session?.server, leaderOn) ? undefined : 'until-lobby';
      return takeOn(taken, { ...seat, trailsLeader, offers: undefined }, report, isGameOpen);
    }, decision);
  },
};
