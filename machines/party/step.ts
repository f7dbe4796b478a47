// One step of the statechart, as XState's `transition()` would take it.
//
// That function builds an actor for each call, and `resolveState()` walks the whole chart. Doing both once saves
// 9% of a command's CPU (`npm run bench -- compare`). It leans on the exact version of XState that is pinned.
import { type AnyActorScope, createEmptyActor, type SnapshotFrom, type StateValue } from 'xstate';
import { partyMachine } from './chart.ts';
import type { Command } from './commands.ts';
import type { Decision } from './decision.ts';

type Snapshot = SnapshotFrom<typeof partyMachine>;

const nobody = createEmptyActor();
const ignore = () => {};

/** The machine only assigns and raises, so it never uses this. */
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

/** There are only eight, and a snapshot never changes. */
const snapshots = new Map<string, Snapshot>();

export function step(value: StateValue, context: Decision, command: Command): Snapshot {
  const key = JSON.stringify(value);
  const blank = snapshots.get(key) ?? partyMachine.resolveState({ value, context: {} as Decision });
  snapshots.set(key, blank);
  return partyMachine.transition({ ...blank, context }, command, UNUSED_SCOPE);
}
