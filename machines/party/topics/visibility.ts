// Whether anyone may walk in.
import { type Actor, type Conditional, type Decision, emit, update, updateAndBumpVersion } from '../decision.ts';

export type VisibilityCommand = { type: 'makePublic' | 'makePrivate' } & Actor & Conditional;

const setPublic = (decision: Decision, isPublic: boolean): Decision =>
  emit(updateAndBumpVersion(decision, { public: isPublic }), 'party.visibility-changed', { public: isPublic });

export const changes = {
  makePublic: (decision: Decision) => setPublic(decision, true),
  makePrivate: (decision: Decision) => setPublic(decision, false),
  /** Part of a change of leader, whose version and event it shares. */
  closeQuietly: (decision: Decision) => update(decision, { public: false }),
};
