import assert from 'node:assert';
import { type StateValue, transition } from 'xstate';
import type { Command } from './commands.ts';
import { deadlinesOf } from './deadlines.ts';
import type { Turn } from './outcomes.ts';
import { exists, type Party, type Rules } from './party.ts';
import { partyMachine } from './party-machine.ts';

/** The states that a party is in. They follow from its fields, so nothing of XState's is ever stored. */
export function stateOf(party: Party): StateValue {
  if (!exists(party)) return party.version === 0 ? 'unformed' : 'disbanded';
  const lonely = party.lonely?.warned ? 'lonely-expiring' : 'alone';
  return { active: { access: party.public ? 'public' : 'open', company: party.lonely ? lonely : 'together' } };
}

export function decide(turn: Turn, command: Command): Turn {
  const snapshot = partyMachine.resolveState({ value: stateOf(turn.party), context: turn });
  assert(snapshot.status === 'active', `party ${turn.party.id} is disbanded and takes no ${command.type}`);
  return transition(partyMachine, snapshot, command)[0].context;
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
