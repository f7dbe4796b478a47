// Who is in the party, and who leads it.
import assert from 'node:assert';
import { person } from '../../player/schema.ts';
import {
  type Actor,
  about,
  type Conditional,
  type Decision,
  emit,
  type Guest,
  guestOf,
  memberOf,
  revise,
  type Target,
  type WithGuest,
  type WithGuestIfOnline,
} from '../decision.ts';
import type { DisbandReason } from '../events.ts';
import { type Action, may } from '../roles.ts';
import { MAX_BANS, type Party, type Seat, seatOf, unformed } from '../schema.ts';

type Founder = { readonly founder: Guest };
type Departure = Actor & { type: string };

export type MemberCommand =
  | ({ type: 'create' } & Founder)
  | ({ type: 'kick' | 'promote' } & Actor & Target & Conditional)
  | ({ type: 'disband' } & Actor & Conditional)
  | ({ type: 'leave' } & Actor);

export const guards = {
  versionIsStale: ({ party }: Decision, { ifMatch }: Conditional) => ifMatch?.includes(party.version) === false,
  actorMayNot: ({ party }: Decision, { type, actorId }: Actor & { type: Action }) => !may(party, actorId, type),
  actorLeads: ({ party }: Decision, { actorId }: Actor) => actorId === party.leaderId,
  targetsSelf: (_: Decision, { actorId, targetId }: Actor & Target) => targetId === actorId,
  targetIsNoMember: ({ party }: Decision, { targetId }: Target) => !seatOf(party, targetId),
  founderIsInAParty: (_: Decision, { founder }: Founder) => founder.inAParty,
  guestIsOffline: (_: Decision, { guest }: WithGuestIfOnline) => !guest,
  // A member may lack their link to us, between a torn commit and its repair.
  guestIsInAParty: ({ party }: Decision, command: WithGuestIfOnline) =>
    guestOf(command).inAParty || seatOf(party, guestOf(command).id) !== undefined,
  guestIsBanned: ({ party }: Decision, { guest }: WithGuest) => party.bans.includes(guest.id),
  isFull: ({ party, rules }: Decision) => party.members.length >= (party.public ? rules.publicMaxSize : rules.maxSize),
  hasOneMember: ({ party }: Decision) => party.members.length === 1,
};

const without = (party: Party, gone: Seat) => party.members.filter((seat) => seat !== gone);

const newSeat = (guest: Guest, now: number): Seat => ({ ...person(guest), joinedAt: now, session: guest.session });

function depart(decision: Decision, { type, actorId }: Departure, leaderId = decision.party.leaderId): Decision {
  const seat = memberOf(decision, actorId);
  const left = revise(decision, { leaderId, members: without(decision.party, seat) });
  return emit(left, 'party.left', { ...about(seat), reason: type === 'leave' ? 'leave' : 'disconnect' });
}

const emitNewLeader = (decision: Decision, before: Party): Decision =>
  emit(decision, 'party.leader-changed', {
    previousLeaderId: before.leaderId,
    leaderId: decision.party.leaderId,
    ...(before.public && { wasPublic: true }),
  });

function end(decision: Decision, reason: DisbandReason, formerMembers = decision.party.members): Decision {
  const { id, leaderId, createdAt, version } = decision.party;
  // Made anew, so that nothing is left that has a deadline.
  const party = { ...unformed(id), leaderId, createdAt, version: version + 1 };
  return emit({ ...decision, party }, 'party.disbanded', { formerMembers: formerMembers.map(person), reason });
}

export const changes = {
  createParty(decision: Decision, { founder }: Founder) {
    const { now } = decision;
    const created = revise(decision, { leaderId: founder.id, members: [newSeat(founder, now)], createdAt: now });
    return emit(created, 'party.created', {});
  },

  /** However a guest gets in, their invite and request are spent: neither can bring them back after a kick. */
  seatGuest(decision: Decision, command: WithGuestIfOnline) {
    const guest = guestOf(command);
    const { members, invites, requests } = decision.party;
    const joined = revise(decision, {
      members: [...members, newSeat(guest, decision.now)],
      invites: invites.filter(({ target }) => target.id !== guest.id),
      requests: requests.filter(({ requester }) => requester.id !== guest.id),
    });
    return emit(joined, 'party.joined', about(guest));
  },

  unseat: (decision: Decision, command: Departure) => depart(decision, command),

  /** The successor is the longest-standing member who is present, or else the longest-standing of all. */
  unseatAndHandOver(decision: Decision, command: Departure) {
    const others = decision.party.members.filter(({ id }) => id !== decision.party.leaderId);
    const successor = others.find(({ awayUntil }) => awayUntil === undefined) ?? others[0];
    assert(successor, 'the last member has nobody to hand over to');
    return emitNewLeader(depart(decision, command, successor.id), decision.party);
  },

  promote: (decision: Decision, { targetId }: Target) =>
    emitNewLeader(revise(decision, { leaderId: targetId }), decision.party),

  kickAndBan(decision: Decision, { targetId }: Target) {
    const seat = memberOf(decision, targetId);
    const bans = [...decision.party.bans, seat.id].slice(-MAX_BANS);
    return emit(revise(decision, { members: without(decision.party, seat), bans }), 'party.kicked', about(seat));
  },

  endByLeader: (decision: Decision) => end(decision, 'leader'),
  endByLoneliness: (decision: Decision) => end(decision, 'expired-alone'),
  endByLastDeparture: (decision: Decision, command: Departure) =>
    end(depart(decision, command), 'last-member-left', decision.party.members),
};
