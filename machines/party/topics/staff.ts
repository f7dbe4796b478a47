// What staff do to a party, of which they need not be members.
import { about, announce, type Decision, memberOf } from '../decision.ts';
import type { Target } from '../parts.ts';
import { withBan } from '../schema.ts';
import { revokeInvitesFrom } from './invites.ts';
import { emitNewLeader } from './leadership.ts';
import { end, without } from './members.ts';

export type StaffCommand = { type: 'staffDisband' } | ({ type: 'staffRemove' } & Target);

export const guards = {
  targetLeads: ({ party }: Decision, { targetId }: Target) => targetId === party.leaderId,
};

/** Bans the player too, or they could walk straight back into a public party. */
function remove(decision: Decision, { targetId }: Target): Decision {
  const [{ party }, member] = [decision, memberOf(decision, targetId)];
  const fields = { ...without(party, member), bans: withBan(party, targetId) };
  return announce(decision, fields, 'party.kicked', { ...about(member), reason: 'staff' });
}

export const changes = {
  endByStaff: (decision: Decision) => end(decision, 'staff'),
  removeByStaff: (decision: Decision, command: Target) =>
    revokeInvitesFrom(remove(decision, command), [command.targetId]),
  removeLeaderByStaff: (decision: Decision, command: Target) =>
    revokeInvitesFrom(emitNewLeader(remove(decision, command), decision.party), [command.targetId]),
};
