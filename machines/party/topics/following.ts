// Who follows a warp, and what becomes of their moves.
import { type Actor, amend, type Conditional, type Decision, emit, memberOf, withSeat } from '../decision.ts';
import type { MoveFailure } from '../events.ts';
import { may } from '../roles.ts';
import type { Seat, Summons } from '../schema.ts';

type Move = Actor & { readonly server: string };
type Warp = Move & { readonly from?: string };
type Arrival = Warp & { readonly isByChoice: boolean };

export type FollowCommand = { type: 'warp' } & Warp & Conditional;

export type FollowReport = ({ type: 'move' } & Arrival) | ({ type: 'moveFailed'; failure: MoveFailure } & Move);

export type FollowDeadline = { type: 'stragglersDue' };

/** Longer than a proxy takes to give up on a server. An arrival within this time is the party's doing. */
const SUMMONS_MS = 45_000;
const MAX_SUMMONSES = 8;
/** How long, after the first failure, the leader's report waits for the other results. */
const REPORT_WAIT_MS = 5000;

/** The follow rule: those who were with the leader come along, and so do those in a lobby. Others play on. */
function follows(
  { session, summonses }: Seat,
  to: string,
  from: string | undefined,
  { rules, now }: Decision,
): boolean {
  if (!session) return false;
  // Somebody who is still on their way counts as with the leader, or a second quick move would strand them.
  const heading = summonses?.find(({ isAwaited, until }) => isAwaited && now < until)?.server;
  if (session.server === to) return heading !== undefined && heading !== to;
  if (rules.followMode === 'always' || heading !== undefined) return true;
  return session.server !== undefined && (session.server === from || rules.lobbyPattern.test(session.server));
}

const summonsTo = (seat: Seat | undefined, server: string, now: number): Summons | undefined =>
  seat?.summonses?.findLast((summons) => summons.server === server && now < summons.until);

const isAwaited = (seat: Seat) => seat.summonses?.some((summons) => summons.isAwaited) === true;

const stopAwaiting = (seat: Seat): Seat =>
  isAwaited(seat) ? { ...seat, summonses: seat.summonses?.map((summons) => ({ ...summons, isAwaited: false })) } : seat;

function warp(decision: Decision, { server, from }: Warp): Decision {
  const { party, now } = decision;
  const warped = emit(decision, 'party.warp', { server, ...(from && { from }) });
  const followers = party.members.filter((seat) => follows(seat, server, from, decision));
  if (followers.length === 0 && !party.stragglers && !party.members.some(isAwaited)) return warped;

  // Earlier summonses stay: a member may yet arrive by one, and that must not look like a choice.
  const summon = (seat: Seat): Seat => {
    const earlier = stopAwaiting(seat).summonses?.filter(({ until }) => now < until) ?? [];
    // A proxy that does not say where a player is will not say whether they arrived.
    const latest = { server, until: now + SUMMONS_MS, isAwaited: seat.session?.server !== undefined };
    return { ...seat, summonses: [...earlier, latest].slice(-MAX_SUMMONSES) };
  };
  const members = party.members.map((seat) => (followers.includes(seat) ? summon(seat) : stopAwaiting(seat)));
  const summoned = amend(warped, { members, stragglers: undefined });
  return followers.length > 0
    ? emit(summoned, 'follow.summoned', { server, playerIds: followers.map(({ id }) => id) })
    : summoned;
}

/** Tells the leader of all who failed, and of all who are still not there. */
function reportStragglers(decision: Decision): Decision {
  const { stragglers, members, leaderId } = decision.party;
  if (!stragglers) return decision;
  const behind = members.filter(
    (seat) =>
      seat.id !== leaderId &&
      seat.session?.server !== stragglers.server &&
      (stragglers.playerIds.includes(seat.id) || isAwaited(seat)),
  );
  const closed = amend(decision, { stragglers: undefined, members: members.map(stopAwaiting) });
  return behind.length > 0
    ? emit(closed, 'follow.reported', { server: stragglers.server, playerNames: behind.map(({ name }) => name) })
    : closed;
}

/** A member's move has its result. With the last result, the report need not wait any longer. */
function endSummons(decision: Decision, move: Move): Decision {
  const seat = memberOf(decision, move.actorId);
  const rest = seat.summonses?.filter(({ server }) => server !== move.server);
  const ended = amend(decision, withSeat(decision, { ...seat, summonses: rest?.length ? rest : undefined }));
  return ended.party.members.some(isAwaited) ? ended : reportStragglers(ended);
}

/** A member who turns up somewhere else has gone their own way. */
function stopWaitingForActor(decision: Decision, { actorId }: Actor): Decision {
  const seat = memberOf(decision, actorId);
  return isAwaited(seat) ? amend(decision, withSeat(decision, stopAwaiting(seat))) : decision;
}

function noteStraggler(decision: Decision, { actorId, server, failure }: Move & { failure: MoveFailure }): Decision {
  const seat = memberOf(decision, actorId);
  const told = emit(decision, 'follow.failed', { server, playerId: seat.id, ...failure });
  if (!summonsTo(seat, server, decision.now)?.isAwaited) return told;
  const { playerIds = [], reportAt = decision.now + REPORT_WAIT_MS } = decision.party.stragglers ?? {};
  return amend(told, { stragglers: { server, playerIds: [...playerIds, seat.id], reportAt } });
}

export const guards = {
  wasSummonedThere: (decision: Decision, { actorId, server }: Move) =>
    summonsTo(memberOf(decision, actorId), server, decision.now) !== undefined,
  leaderChoseToMove: ({ party }: Decision, { actorId, from, isByChoice }: Arrival) =>
    may(party, actorId, 'warp') && isByChoice && from !== undefined,
};

export const changes = { warp, reportStragglers, endSummons, stopWaitingForActor, noteStraggler };
