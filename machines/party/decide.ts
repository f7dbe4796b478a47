import assert from 'node:assert';
import type { StateValue } from 'xstate';
import type { Person } from '../player/schema.ts';
import { stepperOf } from '../step.ts';
import { partyMachine } from './chart.ts';
import type { Command } from './commands.ts';
import { deadlinesOf } from './deadlines.ts';
import type { Decision } from './decision.ts';
import { type Refusal, refusal } from './refusals.ts';
import { actingLeaderOf } from './roles.ts';
import type { Rules } from './rules.ts';
import { exists, findMember, type Party } from './schema.ts';

const activeWith = (company: string) => ({
  open: { active: { access: 'open', company } },
  public: { active: { access: 'public', company } },
});
const [TOGETHER, ALONE, EXPIRING] = [activeWith('together'), activeWith('alone'), activeWith('lonely-expiring')];

/** The states that a party is in. They follow from its fields, so nothing of XState's is ever stored. */
export function stateOf(party: Party): StateValue {
  if (!exists(party)) return party.version === 0 ? 'unformed' : 'disbanded';
  const company = !party.lonely ? TOGETHER : party.lonely.warned ? EXPIRING : ALONE;
  return party.public ? company.public : company.open;
}

const step = stepperOf(partyMachine);

function subjectOf({ party }: Decision, command: Command, { reason }: Refusal): Person | undefined {
  if (['needs-stand-in', 'cannot-follow', 'already-there', 'no-seat-with-leader'].includes(reason))
    return actingLeaderOf(party);
  if ('targetId' in command) return findMember(party, command.targetId);
  return 'guest' in command && 'actorId' in command ? command.guest : undefined;
}

export function undecided(party: Party, rules: Rules, now: number): Decision {
  return { party, rules, now, events: [], effects: [] };
}

export function decide(decision: Decision, command: Command): Decision {
  const state = stateOf(decision.party);
  assert(state !== 'disbanded', 'a disbanded party takes no commands');
  const after = step(state, decision, command);
  // Only the party's fields are stored, so without this check a wrong arrow in the statechart would go unnoticed.
  if (!after.matches(stateOf(after.context.party) as never))
    assert.fail(`after ${command.type}, party and chart disagree`);
  const refused = after.context.refusal;
  if (!refused) return after.context;
  return { ...decision, refusal: { ...refused, ...refusal(refused.reason, subjectOf(decision, command, refused)) } };
}

/** Applies, in their order, the deadlines that have passed, whether or not their timers have rung. */
export function catchUp(party: Party, rules: Rules, now: number): Decision {
  let decision = undecided(party, rules, now);
  for (;;) {
    const due = deadlinesOf(decision.party, now, now).sort((a, b) => a.at - b.at);
    if (due.length === 0) return decision;
    // A deadline may cancel others, so look again after each. Graces are independent, and 1,000 may end together.
    const others = due.findIndex(({ command }) => command.type !== 'graceExpired');
    for (const { command } of others < 0 ? due : due.slice(0, Math.max(others, 1))) {
      const before = decision.party;
      decision = decide(decision, command);
      assert(decision.party !== before, `${command.type} did not end its deadline in party ${party.id}`);
    }
  }
}
