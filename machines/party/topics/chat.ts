// What members say to each other.
import { type Actor, type Decision, emit, memberOf } from '../decision.ts';

type Line = Actor & { readonly message: string };

export type ChatCommand = { type: 'chat' } & Line;

export const guards = {};

export const changes = {
  chat: (decision: Decision, { actorId, message }: Line) =>
    emit(decision, 'party.chat', { senderId: actorId, senderName: memberOf(decision, actorId).name, message }),
};
