// Who leads the party, who helps them, and who stands in.
import {
  about,
  announce,
  type Decision,
  emit,
  memberOf,
  update,
  updateAndBumpVersion,
  withMember,
} from '../decision.ts';
import type { Actor, Conditional, Target } from '../parts.ts';
import { actingLeaderOf, canLead, isPresent } from '../roles.ts';
import type { Member, Party } from '../schema.ts';
import { showRequestsTo } from './requests.ts';

export type LeadershipCommand = { type: 'promote' | 'mod' | 'demote' } & Actor & Target & Conditional;

function standInOf(party: Party): Member | undefined {
  const member = actingLeaderOf(party);
  return member?.id === party.leaderId ? undefined : member;
}

export const guards = {
  targetIsAway: (decision: Decision, { targetId }: Target) => !isPresent(memberOf(decision, targetId)),
  targetIsModerator: (decision: Decision, { targetId }: Target) => memberOf(decision, targetId).role === 'moderator',
  standInHasChanged: ({ party }: Decision) => standInOf(party)?.id !== party.standInId,
};

/** The fields of a party with that member in the lead. Becoming leader ends the moderator role for good. */
export const ledBy = (members: readonly Member[], leaderId: string): Partial<Party> => ({
  leaderId,
  standInId: undefined,
  members: members.map((member) => (member.id === leaderId ? { ...member, role: undefined } : member)),
});

export function emitNewLeader(decision: Decision, before: Party): Decision {
  const { leaderId } = decision.party;
  const payload = { previousLeaderId: before.leaderId, leaderId, ...(before.public && { wasPublic: true as const }) };
  return showRequestsTo(emit(decision, 'party.leader-changed', payload), leaderId);
}

function setRole(decision: Decision, playerId: string, role: Member['role']): Decision {
  const member = { ...memberOf(decision, playerId), role };
  const payload = { ...about(member), role: role ?? ('member' as const) };
  return announce(decision, withMember(decision, member), 'party.role-changed', payload);
}

export const changes = {
  promote: (decision: Decision, { targetId }: Target) =>
    emitNewLeader(updateAndBumpVersion(decision, ledBy(decision.party.members, targetId)), decision.party),

  makeModerator: (decision: Decision, { targetId }: Target) =>
    showRequestsTo(setRole(decision, targetId, 'moderator'), targetId),
  makeMember: (decision: Decision, { targetId }: Target) => setRole(decision, targetId, undefined),

  announceStandIn(decision: Decision) {
    const [standIn, leader] = [standInOf(decision.party), memberOf(decision, decision.party.leaderId)];
    const noted = update(decision, { standInId: standIn?.id });
    if (!standIn) return canLead(leader) ? emit(noted, 'stand-in.ended', { leaderName: leader.name }) : noted;
    const began = emit(noted, 'stand-in.began', { ...about(standIn), leaderName: leader.name });
    // A moderator has seen the open requests already.
    return standIn.role ? began : showRequestsTo(began, standIn.id);
  },
};
