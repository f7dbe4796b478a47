// What proxies report about a member who stays a member.
import { detail, type Message } from '../commands.ts';
import { amend, record, revise, type Turn } from '../decision.ts';
import type { Party, Seat } from '../schema.ts';
import { about, memberOf } from './members.ts';

export const actorsSeat = ({ party }: Turn, message: Message): Seat => memberOf(party, detail(message, 'actorId'));

export const withSeat = ({ party }: Turn, seat: Seat): Partial<Party> => ({
  members: party.members.map((other) => (other.id === seat.id ? seat : other)),
});

export const noteSession = (turn: Turn, message: Message): Turn =>
  amend(turn, withSeat(turn, { ...actorsSeat(turn, message), session: detail(message, 'session') }));

const USUAL_GRACE_MS = 2 * 60_000;

/** The original plugin sends no `connectionId`. It cannot show who is away, so its players have no grace unless set. */
export const graceMs = ({ rules }: Turn, message: Message): number =>
  rules.reconnectGraceMs ?? (message.type === 'disconnect' && message.hadConnectionId ? USUAL_GRACE_MS : 0);

export function markAway(turn: Turn, message: Message): Turn {
  const { id, name, joinedAt } = actorsSeat(turn, message);
  const seat = { id, name, joinedAt, awayUntil: turn.now + graceMs(turn, message) };
  return record(revise(turn, withSeat(turn, seat)), 'party.member-away', about(seat));
}

export function markReturned(turn: Turn, message: Message): Turn {
  const seat = { ...actorsSeat(turn, message), awayUntil: undefined };
  return record(revise(turn, withSeat(turn, seat)), 'party.member-returned', about(seat));
}

export function rename(turn: Turn, message: Message): Turn {
  const before = actorsSeat(turn, message);
  const seat = { ...before, name: detail(message, 'name') };
  return record(revise(turn, withSeat(turn, seat)), 'party.member-renamed', {
    ...about(seat),
    previousName: before.name,
  });
}
