import assert from 'node:assert';
import { type AnyActorScope, createEmptyActor, type StateValue } from 'xstate';
import { partyMachine } from './chart.ts';
import type { Command } from './commands.ts';
import { deadlinesOf } from './deadlines.ts';
import type { Turn } from './decision.ts';
import { exists, type Party, type Rules } from './schema.ts';

/** The states that a party is in. They follow from its fields, so nothing of XState's is ever stored. */
export function stateOf(party: Party): StateValue {
  if (!exists(party)) return party.version === 0 ? 'unformed' : 'disbanded';
  const lonely = party.lonely?.warned ? 'lonely-expiring' : 'alone';
  return { active: { access: party.public ? 'public' : 'open', company: party.lonely ? lonely : 'together' } };
}

// XState's `transition()` is pure, but builds this scope anew each time, which costs five times the transition itself.
// Our machine only assigns and raises, so it never uses it.
const nobody = createEmptyActor();
const ignore = () => {};
const INERT: AnyActorScope = {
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

/** There are only eight, and snapshots never change. */
const snapshots = new Map<string, ReturnType<typeof partyMachine.resolveState>>();

function hydrate(context: Turn) {
  const value = stateOf(context.party);
  const key = JSON.stringify(value);
  const blank = snapshots.get(key) ?? partyMachine.resolveState({ value, context: {} as Turn });
  snapshots.set(key, blank);
  return { ...blank, context };
}

export function decide(turn: Turn, command: Command): Turn {
  const snapshot = hydrate(turn);
  assert(snapshot.status === 'active', 'a disbanded party takes no commands');
  return partyMachine.transition(snapshot, command, INERT).context;
}

/** Starts a turn: applies, in their order, the deadlines that have passed, whether or not their timers have rung. */
export function catchUp(party: Party, rules: Rules, now: number): Turn {
  let turn: Turn = { party, rules, now, facts: [] };
  for (;;) {
    const [first] = deadlinesOf(turn.party, now)
      .filter(({ at }) => at <= now)
      .sort((a, b) => a.at - b.at);
    if (!first) return turn;
    const before = turn.party;
    turn = decide(turn, first.command);
    assert(turn.party !== before, `${first.command.type} did not end its deadline in party ${party.id}`);
  }
}
