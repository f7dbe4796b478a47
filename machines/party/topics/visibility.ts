// Whether anyone may walk in.
import { type Actor, amend, type Conditional, type Decision, emit, revise } from '../decision.ts';

export type VisibilityCommand = { type: 'makePublic' | 'makePrivate' } & Actor & Conditional;

const setPublic = (decision: Decision, isPublic: boolean): Decision =>
  emit(revise(decision, { public: isPublic }), 'party.visibility-changed', { public: isPublic });

export const changes = {
  makePublic: (decision: Decision) => setPublic(decision, true),
  makePrivate: (decision: Decision) => setPublic(decision, false),
  /** Part of a change of leader, whose version and event it shares. */
  closeQuietly: (decision: Decision) => amend(decision, { public: false }),
};
