// Offering members the [Follow] button.
import type { FollowPreference } from '../../player/preferences.ts';
import { type Decision, emit, memberOf } from '../decision.ts';
import { verdictOnAsking, wasJustOffered } from '../follow-rule.ts';
import { destinationOf, hasRoomAt, isAt, type MoveContext, serverToFollowTo, staysOn } from '../move-context.ts';
import type { Member } from '../schema.ts';
import { leaderNameOf, updateMoves } from './moves.ts';

interface Offer {
  readonly server: string;
  readonly leaderName: string;
  readonly hasSeat: (member: Member) => boolean;
  /** Others wait to follow too, and not all would get a seat. */
  readonly lacksRoomForAll?: boolean;
}

export function offer(
  decision: Decision,
  members: readonly Member[],
  { server, leaderName, hasSeat, lacksRoomForAll }: Offer,
): Decision {
  const { now } = decision;
  const due = members.filter(
    (each) => !wasJustOffered(each, server, now) && verdictOnAsking(each, server, now) === 'asked',
  );
  if (due.length === 0) return decision;
  const ids = new Set(due.map(({ id }) => id));
  let offered = updateMoves(decision, ({ id }) => ids.has(id) && { type: 'offered', place: { server } });
  for (const lacks of [lacksRoomForAll ? 'room-for-all' : undefined, 'seat'] as const) {
    const playerIds = due.filter((member) => hasSeat(member) === (lacks !== 'seat')).map(({ id }) => id);
    if (playerIds.length > 0) offered = emit(offered, 'follow.offered', { server, leaderName, playerIds, lacks });
  }
  return offered;
}

/** For a member who has just come to the party or to the network, or who is not taken to the leader unasked. */
export function offerToFollow(
  decision: Decision,
  playerId: string,
  preference: FollowPreference | undefined,
  context: MoveContext,
  lacksRoomForAll = false,
): Decision {
  const member = memberOf(decision, playerId);
  const [server, leaderName] = [serverToFollowTo(decision, member), leaderNameOf(decision)];
  if (preference === 'off' || member.session?.server === undefined || server === undefined) return decision;
  const to = destinationOf(decision, server, context);
  if (isAt(member, to)) return decision;
  const hasSeat = hasRoomAt(decision, to, [member]);
  // On the leader's server, the button could do nothing for a member who gets no seat.
  if (!hasSeat && staysOn(decision, member, server, context))
    return emit(decision, 'follow.no-seat', { leaderName, playerIds: [playerId] });
  return offer(decision, [member], { server, leaderName, hasSeat: () => hasSeat, lacksRoomForAll });
}
