// What members say to each other.
import { inForce, type Mute } from '../../player/mutes.ts';
import { announce, type Decision, doneBy, emit, memberOf, refuseFor } from '../decision.ts';
import type { Actor, Conditional, Ignorable, Switching } from '../parts.ts';
import { may } from '../roles.ts';
import { isMemberLoggingIn } from '../schema.ts';

type Line = Actor & Ignorable & { readonly message: string; readonly mute?: Mute };

export type ChatCommand = ({ type: 'chat' } & Line) | ({ type: 'mute' } & Actor & Switching & Conditional);

export const guards = {
  actorIsMuted: ({ now }: Decision, { mute }: Line) => inForce(mute, now) !== undefined,
  isMutedForActor: ({ party }: Decision, { actorId }: Actor) => party.muted === true && !may(party, actorId, 'mute'),
};

export const changes = {
  chat(decision: Decision, { actorId, message, ignoredBy = [] }: Line) {
    const loggingIn = decision.party.members.filter(isMemberLoggingIn);
    const { name, session: { prefix } = {} } = memberOf(decision, actorId);
    const payload = { senderId: actorId, senderName: name, ...(prefix && { senderPrefix: prefix }), message };
    return emit(decision, 'party.chat', payload, [...ignoredBy, ...loggingIn.map(({ id }) => id)]);
  },

  refuseWhileMuted: (decision: Decision, { mute }: Line) =>
    refuseFor(decision, 'muted', mute?.until === undefined ? undefined : mute.until - decision.now),

  setMuted(decision: Decision, { actorId, isOn = !decision.party.muted }: Actor & Switching) {
    if (isOn === Boolean(decision.party.muted)) return decision;
    return doneBy(announce(decision, { muted: isOn || undefined }, 'party.mute-changed', { muted: isOn }), actorId);
  },
};
