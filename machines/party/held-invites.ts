// When a typed invite, join or request means "accept": the sender holds an invite that wants the same.
import { OUTSIDER, withoutHidden } from '../hiding/viewer.ts';
import { named } from '../player/names.ts';
import { isPresent } from './roles.ts';
import type { Invite, Party } from './schema.ts';

export interface HeldInvite {
  readonly party: Party;
  readonly invite: Invite;
}

export const invitersOf = (held: readonly HeldInvite[]) => held.map(({ invite }) => invite.inviter);

/** The invite from the player of that name, or else the invite to that player's party. */
export function inviteFrom(held: readonly HeldInvite[], typed: string): HeldInvite | undefined {
  const inviter = named(invitersOf(held), typed);
  return held.findLast(({ invite, party }) =>
    inviter ? invite.inviter === inviter : named(withoutHidden(party, OUTSIDER).members.filter(isPresent), typed),
  );
}

/** If the target is alone and has invited a sender who has nobody else, a second invite would only stand in the way. */
export function crossingInvite(held: readonly HeldInvite[], own: Party | undefined, targetId: string) {
  const hasOthers = own && (own.members.length > 1 || own.invites.some(({ target }) => target.id !== targetId));
  return hasOthers ? undefined : held.find(({ party }) => party.members.length === 1 && party.leaderId === targetId);
}
