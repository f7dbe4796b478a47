// What staff do to a party, of which they need not be members.
import assert from 'node:assert';
import { about, type Decision, emit, memberOf, updateAndBumpVersion } from '../decision.ts';
import type { Target } from '../parts.ts';
import { successorIn } from '../roles.ts';
import { type Party, withBan } from '../schema.ts';
import { emitNewLeader, ledBy } from './leadership.ts';
import { end, without } from './members.ts';

export type StaffCommand = { type: 'staffDisband' } | ({ type: 'staffRemove' } & Target);

export const guards = {
  targetLeads: ({ party }: Decision, { targetId }: Target) => targetId === party.leaderId,
};

/** Bans the player too, or they could walk straight back into a public party. */
function remove(decision: Decision, targetId: string, succession?: Partial<Party>): Decision {
  const [{ party }, member] = [decision, memberOf(decision, targetId)];
  const removed = updateAndBumpVersion(decision, {
    members: without(party, member),
    bans: withBan(party, targetId),
    ...succession,
  });
  return emit(removed, 'party.kicked', { ...about(member), reason: 'staff' });
}

export const changes = {
  endByStaff: (decision: Decision) => end(decision, 'staff'),

  removeByStaff: (decision: Decision, { targetId }: Target) => remove(decision, targetId),

  removeLeaderByStaff(decision: Decision, { targetId }: Target) {
    const { party } = decision;
    const successor = successorIn(party);
    assert(successor, 'the last member has nobody to hand over to');
    const succession = ledBy(without(party, memberOf(decision, targetId)), successor.id);
    return emitNewLeader(remove(decision, targetId, succession), party);
  },
};
