// One step of a statechart, as XState's `transition()` would take it.
//
// That function builds an actor for each call, and `resolveState()` walks the whole chart. Doing both once saves
// 9% of a command's CPU (`npm run bench -- compare`). This relies on the exact version of XState that is pinned.

import type { ContextFrom, EventFromLogic, SnapshotFrom, StateValue } from 'xstate';
import { type AnyActorScope, type AnyStateMachine, createEmptyActor } from 'xstate';

const nobody = createEmptyActor();
const ignore = () => {};

/** Our machines only assign and raise, so they never use their actor scope. */
const UNUSED_SCOPE: AnyActorScope = {
  self: nobody,
  system: nobody.system,
  id: '',
  sessionId: '',
  defer: ignore,
  logger: ignore,
  stopChild: ignore,
  emit: ignore,
  actionExecutor: ignore,
};

export function stepperOf<Machine extends AnyStateMachine>(machine: Machine) {
  // One snapshot for each state of the chart. Snapshots are immutable, so they can be shared.
  const snapshots = new Map<StateValue, ReturnType<Machine['resolveState']>>();
  /** A nested state must be given as the same object each time. */
  return (value: StateValue, context: ContextFrom<Machine>, event: EventFromLogic<Machine>) => {
    const blank = snapshots.get(value) ?? machine.resolveState({ value, context: {} });
    snapshots.set(value, blank as never);
    return machine.transition({ ...blank, context }, event, UNUSED_SCOPE) as SnapshotFrom<Machine>;
  };
}
