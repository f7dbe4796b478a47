// The party asks a player in.
import assert from 'node:assert';
import { WAIT_AFTER_DECLINE_MS } from '../../player/prompts.ts';
import { person } from '../../player/schema.ts';
import {
  about,
  announce,
  type Decision,
  doneBy,
  emit,
  guestOf,
  memberOf,
  membersBut,
  refuseFor,
  update,
  withEffects,
} from '../decision.ts';
import type { Ending } from '../events.ts';
import type { Actor, Conditional, Guest, MaybeGuest, Prompting, Switching, Target, WithGuest } from '../parts.ts';
import { may } from '../roles.ts';
import { findMember, type Invite, inviteFor, MAX_PENDING, withBan } from '../schema.ts';

type Invitation = Actor &
  WithGuest &
  Prompting & {
    readonly founder: Guest;
    /** The guest has switched invites off, or ignores the actor. */
    readonly isUnwanted?: boolean;
    /** Only if typed: when the wait after the guest's latest decline ends. */
    readonly declinedUntil?: number;
  };

export type InviteCommand =
  | ({ type: 'invite' } & Invitation)
  | ({ type: 'accept' | 'deny' } & MaybeGuest)
  | ({ type: 'revoke' } & Actor & Target & Conditional)
  | ({ type: 'allInvite' } & Actor & Switching & Conditional);

export type InviteDeadline = { type: 'inviteExpired' } & Target;

const isInvited = ({ party }: Decision, guest: Guest | undefined) =>
  guest?.holdsInvite === true && inviteFor(party, guest.id) !== undefined;

export const guards = {
  invitesSelf: (_: Decision, { actorId, guest }: Actor & WithGuest) => guest.id === actorId,
  inviteIsUnwanted: (_: Decision, { isUnwanted }: Invitation) => isUnwanted === true,
  guestHasJustDeclined: ({ now }: Decision, { declinedUntil = 0 }: Invitation) => now < declinedUntil,
  guestIsInvited: (decision: Decision, { guest }: MaybeGuest) => isInvited(decision, guest),
  guestIsNotInvited: (decision: Decision, { guest }: MaybeGuest) => !isInvited(decision, guest),
  actorCannotLiftBan: ({ party }: Decision, { actorId, guest }: Actor & WithGuest) =>
    party.bans.includes(guest.id) && !may(party, actorId, 'kick'),
  targetIsNotInvited: ({ party }: Decision, { targetId }: Target) => !inviteFor(party, targetId),
  inviteIsBeyondActor: ({ party }: Decision, { actorId, targetId }: Actor & Target) =>
    inviteFor(party, targetId)?.inviter.id !== actorId && !may(party, actorId, 'kick'),
  hasTooManyInvites: ({ party }: Decision) => party.invites.length >= MAX_PENDING,
};

const aboutInvite = ({ inviter, target }: Invite) => ({
  inviterId: inviter.id,
  inviterName: inviter.name,
  targetId: target.id,
  targetName: target.name,
});

/** The invite, and the party without it. */
function takeInvite(decision: Decision, playerId: string): [Decision, Invite] {
  const invite = inviteFor(decision.party, playerId);
  assert(invite, `${playerId} is not invited`);
  return [update(decision, { invites: decision.party.invites.filter((other) => other !== invite) }), invite];
}

/** An inviter who has left the party is not told about its invites. */
const inviterIfGone = ({ party }: Decision, { inviter }: Invite) => (findMember(party, inviter.id) ? [] : [inviter.id]);

/** `movedOutId` has given up their party for another, and would not know that its invites went too. */
export function emitInviteEnded(decision: Decision, invite: Invite, reason: Ending, movedOutId?: string): Decision {
  const except = inviterIfGone(decision, invite).filter((id) => id !== movedOutId);
  return emit(decision, 'invite.ended', { ...aboutInvite(invite), reason }, except);
}

function revoke(decision: Decision, targetId: string): Decision {
  const [revoked, invite] = takeInvite(decision, targetId);
  const bans = invite.liftedBan ? withBan(decision.party, targetId) : decision.party.bans;
  const except = inviterIfGone(decision, invite);
  return emit(update(revoked, { bans }), 'party.invite-revoked', aboutInvite(invite), except);
}

/** For members who were removed, whose friends would otherwise walk in after them. */
export const revokeInvitesFrom = (decision: Decision, inviterIds: readonly string[]): Decision =>
  decision.party.invites
    .filter(({ inviter }) => inviterIds.includes(inviter.id))
    .reduce((soFar, { target }) => revoke(soFar, target.id), decision);

function putInvite(decision: Decision, inviterId: string, guest: Guest, except?: string[]): Decision {
  const { party, now, rules } = decision;
  const expiresAt = now + rules.inviteTtlMs;
  const liftedBan = party.bans.includes(guest.id) || inviteFor(party, guest.id)?.liftedBan;
  const invite = { inviter: person(memberOf(decision, inviterId)), target: person(guest), expiresAt, liftedBan };
  const invites = [...decision.party.invites.filter(({ target }) => target.id !== guest.id), invite];
  const payload = { ...aboutInvite(invite), expiresAt: new Date(expiresAt) };
  return emit(update(decision, { invites }), 'party.invited', payload, except);
}

export const changes = {
  liftBan: (decision: Decision, { guest }: WithGuest) =>
    update(decision, { bans: decision.party.bans.filter((id) => id !== guest.id) }),

  openInvite: (decision: Decision, { actorId, guest }: Actor & WithGuest) => putInvite(decision, actorId, guest),

  /** The invite keeps the inviter whose prompt the guest has seen, as long as that member may still invite. */
  renewQuietly(decision: Decision, { actorId, guest }: Actor & WithGuest) {
    const firstId = inviteFor(decision.party, guest.id)?.inviter.id ?? actorId;
    const inviterId = may(decision.party, firstId, 'invite') ? firstId : actorId;
    return putInvite(decision, inviterId, guest, [guest.id, ...membersBut(decision, actorId)]);
  },

  denyInvite(decision: Decision, command: MaybeGuest) {
    const guest = guestOf(command);
    const [denied, { inviter }] = takeInvite(decision, guest.id);
    const payload = { ...about(guest), inviterId: inviter.id, inviterName: inviter.name };
    const until = decision.now + WAIT_AFTER_DECLINE_MS;
    const noted = withEffects(denied, { type: 'noteDecline', inviterId: inviter.id, targetId: guest.id, until });
    return emit(noted, 'party.denied', payload, membersBut(decision, decision.party.leaderId, inviter.id));
  },

  revokeInvite: (decision: Decision, { actorId, targetId }: Actor & Target) =>
    doneBy(revoke(decision, targetId), actorId),

  expireInvite: (decision: Decision, { targetId }: Target) =>
    emitInviteEnded(...takeInvite(decision, targetId), 'expired'),

  setAllInvite(decision: Decision, { isOn = !decision.party.allInvite }: Switching) {
    if (isOn === Boolean(decision.party.allInvite)) return decision;
    return announce(decision, { allInvite: isOn || undefined }, 'party.all-invite-changed', { allInvite: isOn });
  },

  refuseSoSoonAfterDecline: (decision: Decision, { declinedUntil = 0 }: Invitation) =>
    refuseFor(decision, 'invite-cooldown', Math.min(declinedUntil - decision.now, WAIT_AFTER_DECLINE_MS)),
};
