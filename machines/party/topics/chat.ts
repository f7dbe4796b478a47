// What members say to each other.
import {
  type Actor,
  type Conditional,
  type Decision,
  emit,
  type Ignorable,
  memberOf,
  revise,
  type Switching,
} from '../decision.ts';
import { may } from '../roles.ts';

type Line = Actor & Ignorable & { readonly message: string };

export type ChatCommand = ({ type: 'chat' } & Line) | ({ type: 'mute' } & Actor & Switching & Conditional);

export const guards = {
  isMutedForActor: ({ party }: Decision, { actorId }: Actor) => party.muted === true && !may(party, actorId, 'mute'),
};

export const changes = {
  chat(decision: Decision, { actorId, message, ignoredBy = [] }: Line) {
    const unproven = decision.party.members.filter(({ isUnproven }) => isUnproven);
    const payload = { senderId: actorId, senderName: memberOf(decision, actorId).name, message };
    return emit(decision, 'party.chat', payload, [...ignoredBy, ...unproven.map(({ id }) => id)]);
  },

  setMuted(decision: Decision, { isOn = !decision.party.muted }: Switching) {
    if (isOn === Boolean(decision.party.muted)) return decision;
    return emit(revise(decision, { muted: isOn || undefined }), 'party.mute-changed', { muted: isOn });
  },
};
