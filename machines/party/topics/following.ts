// Who follows a warp, and what becomes of their moves.
import { detail, type Message } from '../commands.ts';
import { amend, record, type Turn } from '../decision.ts';
import type { Seat, Summons } from '../schema.ts';
import { actorsSeat, withSeat } from './seats.ts';

/** Longer than a proxy takes to give up on a server. An arrival within this time is the party's doing. */
const SUMMONS_MS = 45_000;
const MAX_SUMMONSES = 8;
/** How long, after the first failure, the leader's report waits for the other results. */
const REPORT_WAIT_MS = 5000;

/** The follow rule: those who were with the leader come along, and so do those in a lobby. Others play on. */
function follows({ session, summonses }: Seat, to: string, from: string | undefined, { rules, now }: Turn): boolean {
  if (!session) return false;
  // Somebody who is still on their way counts as with the leader, or a second quick move would strand them.
  const heading = summonses?.find(({ isAwaited, until }) => isAwaited && now < until)?.server;
  if (session.server === to) return heading !== undefined && heading !== to;
  if (rules.followMode === 'always' || heading !== undefined) return true;
  return session.server !== undefined && (session.server === from || rules.lobbyPattern.test(session.server));
}

export const summonsTo = (seat: Seat | undefined, server: string, now: number): Summons | undefined =>
  seat?.summonses?.findLast((summons) => summons.server === server && now < summons.until);

const isAwaited = (seat: Seat) => seat.summonses?.some((summons) => summons.isAwaited) === true;

const stopAwaiting = (seat: Seat): Seat =>
  isAwaited(seat) ? { ...seat, summonses: seat.summonses?.map((summons) => ({ ...summons, isAwaited: false })) } : seat;

export function warp(turn: Turn, message: Message): Turn {
  const { party, now } = turn;
  const server = detail(message, 'server');
  const from = 'from' in message ? message.from : undefined;
  const warped = record(turn, 'party.warp', { server, ...(from && { from }) });
  const followers = party.members.filter((seat) => follows(seat, server, from, turn));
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
    ? record(summoned, 'follow.summoned', { server, playerIds: followers.map(({ id }) => id) })
    : summoned;
}

/** Tells the leader of all who failed, and of all who are still not there. */
export function reportStragglers(turn: Turn): Turn {
  const { stragglers, members, leaderId } = turn.party;
  if (!stragglers) return turn;
  const behind = members.filter(
    (seat) =>
      seat.id !== leaderId &&
      seat.session?.server !== stragglers.server &&
      (stragglers.playerIds.includes(seat.id) || isAwaited(seat)),
  );
  const closed = amend(turn, { stragglers: undefined, members: members.map(stopAwaiting) });
  return behind.length > 0
    ? record(closed, 'follow.reported', { server: stragglers.server, playerNames: behind.map(({ name }) => name) })
    : closed;
}

/** A member's move has its result. With the last result, the report need not wait any longer. */
export function endSummons(turn: Turn, message: Message): Turn {
  const seat = actorsSeat(turn, message);
  const rest = seat.summonses?.filter(({ server }) => server !== detail(message, 'server'));
  const ended = amend(turn, withSeat(turn, { ...seat, summonses: rest?.length ? rest : undefined }));
  return ended.party.members.some(isAwaited) ? ended : reportStragglers(ended);
}

/** A member who turns up somewhere else has gone their own way. */
export function letGo(turn: Turn, message: Message): Turn {
  const seat = actorsSeat(turn, message);
  return isAwaited(seat) ? amend(turn, withSeat(turn, stopAwaiting(seat))) : turn;
}

export function noteStraggler(turn: Turn, message: Message): Turn {
  const seat = actorsSeat(turn, message);
  const server = detail(message, 'server');
  const told = record(turn, 'follow.failed', { server, playerId: seat.id, ...detail(message, 'failure') });
  if (!summonsTo(seat, server, turn.now)?.isAwaited) return told;
  const { playerIds = [], reportAt = turn.now + REPORT_WAIT_MS } = turn.party.stragglers ?? {};
  return amend(told, { stragglers: { server, playerIds: [...playerIds, seat.id], reportAt } });
}
