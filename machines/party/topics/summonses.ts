// What becomes of the moves that the party has asked for.
import { isSameServer } from '../../game-server/schema.ts';
import { type Actor, type Decision, emit, memberOf, update, withMember } from '../decision.ts';
import type { MoveFailure } from '../events.ts';
import type { Member, Summons } from '../schema.ts';

type Move = Actor & { readonly server: string };
type FailedMove = Move & { readonly failure: MoveFailure };

export type SummonsReport = { type: 'moveFailed' } & FailedMove;

export type SummonsDeadline = { type: 'stragglersDue' };

/** Longer than a proxy takes to give up on a server. An arrival within this time is the party's doing. */
const SUMMONS_MS = 45_000;
/** A call that reaches a proxy later moves nobody: by then the player has made up their own mind where to be. */
export const LATEST_CALL_MS = 10_000;
const MAX_SUMMONSES = 8;
/** How long, after the first failure, the leader's report waits for the other results. */
const REPORT_WAIT_MS = 5000;

const summonsTo = (seat: Member, server: string, now: number): Summons | undefined =>
  seat.summonses?.findLast((summons) => isSameServer(summons.server, server) && now < summons.until);

export const isAwaited = (seat: Member): boolean => seat.summonses?.some((summons) => summons.isAwaited) === true;

/** The server that a member is on their way to, if they were called there within that time. */
export const headingOf = ({ summonses }: Member, now: number, withinMs = SUMMONS_MS): string | undefined =>
  summonses?.find(({ isAwaited, until }) => isAwaited && now < until - SUMMONS_MS + withinMs)?.server;

export const stopAwaiting = (seat: Member): Member =>
  isAwaited(seat) ? { ...seat, summonses: seat.summonses?.map((summons) => ({ ...summons, isAwaited: false })) } : seat;

/** Earlier summonses stay: a member may yet arrive by one, and that must not look like a choice. */
export function summon(seat: Member, server: string, now: number, terms: Omit<Summons, 'server' | 'until'>): Member {
  const earlier = stopAwaiting(seat).summonses?.filter(({ until }) => now < until) ?? [];
  const summonses = [...earlier, { server, until: now + SUMMONS_MS, ...terms }].slice(-MAX_SUMMONSES);
  return { ...seat, summonses, trailsLeader: undefined, wasTurnedAway: undefined, offers: undefined };
}

export const guards = {
  wasSummonedThere: (decision: Decision, { actorId, server }: Move) =>
    summonsTo(memberOf(decision, actorId), server, decision.now) !== undefined,
};

/** Tells the leader of all who failed, and of all who are still not there. */
function reportStragglers(decision: Decision): Decision {
  const { stragglers, members, leaderId } = decision.party;
  if (!stragglers) return decision;
  const { server, playerIds } = stragglers;
  const behind = members.filter(
    (seat) =>
      seat.id !== leaderId &&
      !isSameServer(seat.session?.server, server) &&
      (playerIds.includes(seat.id) || isAwaited(seat)),
  );
  const closed = update(decision, { stragglers: undefined, members: members.map(stopAwaiting) });
  return behind.length > 0
    ? emit(closed, 'follow.reported', { server, playerNames: behind.map(({ name }) => name) })
    : closed;
}

export const changes = {
  reportStragglers,

  /** A member's move has its result. With the last result, the report need not wait any longer. */
  endSummons(decision: Decision, move: Move) {
    const seat = memberOf(decision, move.actorId);
    const rest = seat.summonses?.filter(({ server }) => !isSameServer(server, move.server));
    const ended = update(
      decision,
      withMember(decision, {
        ...seat,
        summonses: rest?.length ? rest : undefined,
        trailsLeader: isSameServer(seat.session?.server, move.server) ? undefined : seat.trailsLeader,
      }),
    );
    return ended.party.members.some(isAwaited) ? ended : reportStragglers(ended);
  },

  noteStraggler(decision: Decision, { actorId, server, failure }: FailedMove) {
    const seat = memberOf(decision, actorId);
    const summons = summonsTo(seat, server, decision.now);
    // One who only tried to come by themselves may well be playing on.
    const noted = summons?.isAlone
      ? decision
      : update(decision, withMember(decision, { ...seat, wasTurnedAway: true }));
    const told = emit(noted, 'follow.failed', { server, playerId: seat.id, ...failure });
    if (!summons?.isAwaited) return told;
    const { playerIds = [], reportAt = decision.now + REPORT_WAIT_MS } = decision.party.stragglers ?? {};
    return update(told, { stragglers: { server, playerIds: [...playerIds, seat.id], reportAt } });
  },
};
