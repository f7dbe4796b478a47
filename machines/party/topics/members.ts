// Who is in the party.
import { visibleLeaderOf } from '../../hiding/viewer.ts';
import { idsOf, person } from '../../player/schema.ts';
import {
  about,
  announce,
  type Decision,
  doneBy,
  emit,
  guestOf,
  memberOf,
  membersBut,
  update,
  updateAndBumpVersion,
  withEffects,
} from '../decision.ts';
import type { DisbandReason } from '../events.ts';
import { type InContext, NO_CONTEXT } from '../move-context.ts';
import type { Actor, Conditional, Guest, MaybeGuest, Target, WithGuest } from '../parts.ts';
import { type Action, isPresent, may, outranks, sizeLimitOf, successorIn } from '../roles.ts';
import { connectedAs, findMember, type Member, type Party, unformed, withBan } from '../schema.ts';
import { emitInviteEnded, revokeInvitesFrom } from './invites.ts';
import { emitNewLeader, ledBy } from './leadership.ts';
import { offerToFollow } from './offers.ts';
import { emitRequestEnded } from './requests.ts';

type Founder = { readonly founder: Guest };
type Departure = Actor & { type: string };

export type MemberCommand =
  | ({ type: 'create' } & Founder)
  | ({ type: 'kick' } & Actor & Target & Conditional)
  | ({ type: 'kickAway' | 'disband' } & Actor & Conditional)
  | ({ type: 'leave' } & Actor);

/** The only member has got into another party. */
export type MovingOut = { type: 'moveOut' } & Actor;

export type MemberDeadline = { type: 'newcomersDue' };

/** In a party larger than `BIG_PARTY`, joins are announced together, `WAVE_MS` after the first. */
const BIG_PARTY = 10;
const WAVE_MS = 2000;

const removableAway = ({ party }: Decision, { actorId }: Actor) =>
  party.members.filter((member) => !isPresent(member) && outranks(party, actorId, member.id));

export const guards = {
  versionIsStale: ({ party }: Decision, { ifMatch }: Conditional) => ifMatch?.includes(party.version) === false,
  actorMayNot: ({ party }: Decision, { type, actorId }: Actor & { type: Action }) => !may(party, actorId, type),
  onlyStandInMay: ({ party }: Decision, { type, actorId }: Actor & { type: Action }) =>
    party.standInId !== undefined && !may(party, actorId, type),
  actorLeads: ({ party }: Decision, { actorId }: Actor) => actorId === party.leaderId,
  targetsSelf: (_: Decision, { actorId, targetId }: Actor & Target) => targetId === actorId,
  targetIsNoMember: ({ party }: Decision, { targetId }: Target) => !findMember(party, targetId),
  targetIsNoLower: ({ party }: Decision, { actorId, targetId }: Actor & Target) => !outranks(party, actorId, targetId),
  nobodyIsAway: (decision: Decision, command: Actor) => removableAway(decision, command).length === 0,
  founderIsInAParty: (_: Decision, { founder }: Founder) => founder.inAParty,
  guestIsOffline: (_: Decision, { guest }: MaybeGuest) => !guest,
  guestIsMember: ({ party }: Decision, command: MaybeGuest) => Boolean(findMember(party, guestOf(command).id)),
  guestIsInAParty: (_: Decision, command: MaybeGuest) => guestOf(command).inAParty,
  guestIsBanned: ({ party }: Decision, { guest }: WithGuest) => party.bans.includes(guest.id),
  isFull: ({ party, rules }: Decision) => party.members.length >= sizeLimitOf(party, rules),
  hasOneMember: ({ party }: Decision) => party.members.length === 1,
};

const newMember = (guest: Guest, { now }: Decision): Member => ({
  ...person(guest),
  joinedAt: now,
  ...connectedAs(guest),
  hidden: guest.session.hidden || undefined,
});

/** The fields of the party without that member. If they led it, their successor does now. */
export function without(party: Party, gone: Member): Partial<Party> {
  const members = party.members.filter((member) => member !== gone);
  const successor = gone.id === party.leaderId && successorIn(party);
  return successor ? ledBy(members, successor.id) : { members };
}

function depart(decision: Decision, { type, actorId }: Departure): Decision {
  const member = memberOf(decision, actorId);
  const reason = type === 'leave' || type === 'moveOut' ? 'leave' : 'disconnect';
  return announce(decision, without(decision.party, member), 'party.left', { ...about(member), reason });
}

const remove = (decision: Decision, { actorId }: Actor, member: Member, bans = decision.party.bans): Decision =>
  doneBy(announce(decision, { ...without(decision.party, member), bans }, 'party.kicked', about(member)), actorId);

function emitJoined(decision: Decision, guest: Guest): Decision {
  const { members, newcomers } = decision.party;
  if (members.length <= BIG_PARTY) return emit(decision, 'party.joined', about(guest));
  const { playerIds = [], reportAt = decision.now + WAVE_MS } = newcomers ?? {};
  const noted = update(decision, {
    newcomers: { playerIds: [...playerIds.filter((id) => id !== guest.id), guest.id], reportAt },
  });
  return emit(noted, 'party.joined', about(guest), membersBut(decision, guest.id));
}

/** `departed` is the last member, if the party ends because they have gone. */
export function end(decision: Decision, reason: DisbandReason, departed?: Member, movedOutId?: string): Decision {
  const formerMembers = departed ? [departed] : decision.party.members;
  const { id, leaderId, createdAt, version, invites, requests } = decision.party;
  // Built from scratch, so that no field with a deadline is left.
  const party = { ...unformed(id), leaderId, createdAt, version: version + 1 };
  const leaderName = visibleLeaderOf({ members: formerMembers, leaderId })?.name ?? '';
  let ended = emit({ ...decision, party }, 'party.disbanded', { formerMembers: formerMembers.map(person), reason });
  for (const invite of invites) ended = emitInviteEnded(ended, invite, 'party-ended', movedOutId);
  for (const request of requests) ended = emitRequestEnded(ended, request, leaderName, 'party-ended');
  return ended;
}

export const changes = {
  createParty(decision: Decision, { founder }: Founder) {
    const fields = { leaderId: founder.id, members: [newMember(founder, decision)], createdAt: decision.now };
    return announce(decision, fields, 'party.created', {});
  },

  /** Joining uses up the guest's invite and join request, so that neither can bring them back after a kick. */
  addGuest(decision: Decision, command: MaybeGuest & Partial<Actor>) {
    const guest = guestOf(command);
    const { members, invites, requests } = decision.party;
    const joined = updateAndBumpVersion(decision, {
      members: [...members, newMember(guest, decision)],
      invites: invites.filter(({ target }) => target.id !== guest.id),
      requests: requests.filter(({ requester }) => requester.id !== guest.id),
    });
    const { id: playerId, givesUpId: partyId } = guest;
    const movedIn = partyId ? withEffects(joined, { type: 'endPartyOfOne', partyId, playerId }) : joined;
    return doneBy(emitJoined(movedIn, guest), command.actorId);
  },

  offerGuestToFollow: (decision: Decision, { context = NO_CONTEXT, ...command }: MaybeGuest & Partial<InContext>) =>
    offerToFollow(decision, guestOf(command).id, guestOf(command).follow, context),

  reportNewcomers(decision: Decision) {
    const { party } = decision;
    const newcomers = party.newcomers?.playerIds.flatMap((id) => findMember(party, id) ?? []).map(person) ?? [];
    const reported = update(decision, { newcomers: undefined });
    return newcomers.length > 0 ? emit(reported, 'members.joined', { newcomers }) : reported;
  },

  removeActor: depart,

  removeActorAndHandOver: (decision: Decision, command: Departure) =>
    emitNewLeader(depart(decision, command), decision.party),

  kickAndBan(decision: Decision, command: Actor & Target) {
    const { targetId } = command;
    const kicked = remove(decision, command, memberOf(decision, targetId), withBan(decision.party, targetId));
    return revokeInvitesFrom(kicked, [targetId]);
  },

  /** The invites go last, so that a big party's kicks stay one run that can be condensed. */
  kickAllAway(decision: Decision, command: Actor) {
    const away = removableAway(decision, command);
    const kicked = away.reduce((soFar, member) => remove(soFar, command, member), decision);
    return revokeInvitesFrom(kicked, idsOf(away));
  },

  endByLeader: (decision: Decision) => end(decision, 'leader'),
  endByLoneliness: (decision: Decision) => end(decision, 'expired-alone'),
  endByLastDeparture(decision: Decision, command: Departure) {
    const movedOutId = command.type === 'moveOut' ? command.actorId : undefined;
    return end(depart(decision, command), 'last-member-left', memberOf(decision, command.actorId), movedOutId);
  },
};
