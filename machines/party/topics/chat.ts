// What members say to each other.
import { type Actor, type Decision, emit, type Ignorable, memberOf } from '../decision.ts';
import { isLoginServer } from '../rules.ts';

type Line = Actor & Ignorable & { readonly message: string };

export type ChatCommand = { type: 'chat' } & Line;

export const guards = {};

export const changes = {
  chat(decision: Decision, { actorId, message, ignoredBy = [] }: Line) {
    const unproven = decision.party.members.filter(({ session }) => isLoginServer(decision.rules, session?.server));
    const payload = { senderId: actorId, senderName: memberOf(decision, actorId).name, message };
    return emit(decision, 'party.chat', payload, [...ignoredBy, ...unproven.map(({ id }) => id)]);
  },
};
