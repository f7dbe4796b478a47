// The party asks a player in.
import { person } from '../../player/schema.ts';
import {
  type Actor,
  about,
  amend,
  type Decision,
  emit,
  type Guest,
  guestOf,
  memberOf,
  type Target,
  type WithGuest,
  type WithGuestIfOnline,
} from '../decision.ts';
import { inviteFor, MAX_PENDING } from '../schema.ts';

export type InviteCommand =
  ({ type: 'invite'; founder: Guest } & Actor & WithGuest) | ({ type: 'accept' | 'deny' } & WithGuestIfOnline);

export type InviteDeadline = { type: 'inviteExpired' } & Target;

export const guards = {
  invitesSelf: (_: Decision, { actorId, guest }: Actor & WithGuest) => guest.id === actorId,
  guestIsNotInvited: ({ party }: Decision, { guest }: WithGuestIfOnline) =>
    !guest?.holdsInvite || !inviteFor(party, guest.id),
  hasTooManyInvites: ({ party }: Decision) => party.invites.length >= MAX_PENDING,
};

const dropInvite = (decision: Decision, playerId: string): Decision =>
  amend(decision, { invites: decision.party.invites.filter(({ target }) => target.id !== playerId) });

export const changes = {
  liftBan: (decision: Decision, { guest }: WithGuest) =>
    amend(decision, { bans: decision.party.bans.filter((id) => id !== guest.id) }),

  openInvite(decision: Decision, { actorId, guest }: Actor & WithGuest) {
    const [inviter, target] = [person(memberOf(decision, actorId)), person(guest)];
    const expiresAt = decision.now + decision.rules.inviteTtlMs;
    const invites = [...dropInvite(decision, target.id).party.invites, { inviter, target, expiresAt }];
    return emit(amend(decision, { invites }), 'party.invited', {
      inviterId: inviter.id,
      inviterName: inviter.name,
      targetId: target.id,
      targetName: target.name,
      expiresAt: new Date(expiresAt),
    });
  },

  denyInvite: (decision: Decision, command: WithGuestIfOnline) =>
    emit(dropInvite(decision, guestOf(command).id), 'party.denied', about(guestOf(command))),

  expireInvite: (decision: Decision, { targetId }: Target) => dropInvite(decision, targetId),
};
