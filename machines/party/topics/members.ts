// Who is in the party, and who leads it.
import assert from 'node:assert';
import { detail, type Guest, type Message } from '../commands.ts';
import { type DisbandReason, record, revise, type Turn } from '../decision.ts';
import { MAX_BANS, type Party, type Person, person, type Seat, seatOf } from '../schema.ts';

export const about = ({ id, name }: Person) => ({ playerId: id, playerName: name });

export function memberOf(party: Party, playerId: string): Seat {
  const seat = seatOf(party, playerId);
  assert(seat, `${playerId} has no seat in party ${party.id}`);
  return seat;
}

const without = (party: Party, gone: Seat) => party.members.filter((seat) => seat !== gone);

const newSeat = (guest: Guest, now: number): Seat => ({ ...person(guest), joinedAt: now, session: guest.session });

export function found(turn: Turn, message: Message): Turn {
  const founder = detail(message, 'founder');
  const founded = revise(turn, { leaderId: founder.id, members: [newSeat(founder, turn.now)], createdAt: turn.now });
  return record(founded, 'party.created', {});
}

/** However a guest gets in, their invite and request are spent: neither can bring them back after a kick. */
export function seatGuest(turn: Turn, message: Message): Turn {
  const guest = detail(message, 'guest');
  const { members, invites, requests } = turn.party;
  const joined = revise(turn, {
    members: [...members, newSeat(guest, turn.now)],
    invites: invites.filter(({ target }) => target.id !== guest.id),
    requests: requests.filter(({ requester }) => requester.id !== guest.id),
  });
  return record(joined, 'party.joined', about(guest));
}

function depart(turn: Turn, message: Message, leaderId: string): Turn {
  const seat = memberOf(turn.party, detail(message, 'actorId'));
  const reason = message.type === 'leave' ? 'leave' : 'disconnect';
  return record(revise(turn, { leaderId, members: without(turn.party, seat) }), 'party.left', {
    ...about(seat),
    reason,
  });
}

const recordNewLeader = (turn: Turn, before: Party): Turn =>
  record(turn, 'party.leader-changed', {
    previousLeaderId: before.leaderId,
    leaderId: turn.party.leaderId,
    ...(before.public && { wasPublic: true }),
  });

export const unseat = (turn: Turn, message: Message): Turn => depart(turn, message, turn.party.leaderId);

/** The successor is the longest-standing member who is present, or else the longest-standing of all. */
export function unseatAndHandOver(turn: Turn, message: Message): Turn {
  const others = turn.party.members.filter(({ id }) => id !== turn.party.leaderId);
  const successor = others.find(({ awayUntil }) => awayUntil === undefined) ?? others[0];
  assert(successor, 'the last member has nobody to hand over to');
  return recordNewLeader(depart(turn, message, successor.id), turn.party);
}

export const promote = (turn: Turn, message: Message): Turn =>
  recordNewLeader(revise(turn, { leaderId: detail(message, 'targetId') }), turn.party);

export function kickAndBan(turn: Turn, message: Message): Turn {
  const seat = memberOf(turn.party, detail(message, 'targetId'));
  const bans = [...turn.party.bans, seat.id].slice(-MAX_BANS);
  return record(revise(turn, { members: without(turn.party, seat), bans }), 'party.kicked', about(seat));
}

function end(turn: Turn, reason: DisbandReason, formerMembers = turn.party.members): Turn {
  const ended = revise(turn, {
    members: [],
    lonely: undefined,
    stragglers: undefined,
    invites: [],
    requests: [],
    cooldowns: [],
    bans: [],
  });
  return record(ended, 'party.disbanded', { formerMembers: formerMembers.map(person), reason });
}

export const endByLeader = (turn: Turn): Turn => end(turn, 'leader');

export const endByLoneliness = (turn: Turn): Turn => end(turn, 'expired-alone');

export const endByLastDeparture = (turn: Turn, message: Message): Turn =>
  end(unseat(turn, message), 'last-member-left', turn.party.members);

export function chat(turn: Turn, message: Message): Turn {
  const { id, name } = memberOf(turn.party, detail(message, 'actorId'));
  return record(turn, 'party.chat', { senderId: id, senderName: name, message: detail(message, 'message') });
}
