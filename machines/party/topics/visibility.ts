// Whether anyone may walk in.
import { announce, type Decision, memberOf, update } from '../decision.ts';
import type { Actor, Conditional, Typed } from '../parts.ts';
import { hasPermission } from '../roles.ts';

export type VisibilityCommand = { type: 'makePublic' | 'makePrivate' } & Actor & Typed & Conditional;

const setPublic = (decision: Decision, isPublic: boolean): Decision =>
  announce(decision, { public: isPublic }, 'party.visibility-changed', { public: isPublic });

export const guards = {
  senderLacksPermission: (decision: Decision, { type, actorId, isTyped }: VisibilityCommand) =>
    isTyped === true && !hasPermission(memberOf(decision, actorId).session?.permissions, type),
};

export const changes = {
  makePublic: (decision: Decision) => setPublic(decision, true),
  makePrivate: (decision: Decision) => setPublic(decision, false),
  /** Part of a change of leader, whose version and event it shares. */
  closeQuietly: (decision: Decision) => update(decision, { public: false }),
};
