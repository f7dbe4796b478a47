// The statecharts for designers, read off the machines that the service runs.
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { partyMachine } from '../../machines/party/chart.ts';
import { type Refusal, type RefusalReason, refusal } from '../../machines/party/refusals.ts';

export interface Rule {
  /** Absent if the rule always applies. */
  readonly guard?: string;
  readonly refusal?: Refusal;
  readonly actions: string[];
  readonly target?: AnyStateNode;
  readonly description?: string;
}

function ruleOf({ guard, actions, target, description }: AnyTransitionDefinition): Rule {
  const all = actions as readonly (string | { type: string; params: RefusalReason })[];
  const reason = all.filter((action) => typeof action !== 'string').find(({ type }) => type === 'refuse')?.params;
  return {
    guard: guard as string | undefined,
    refusal: reason && refusal(reason),
    actions: all.filter((action) => typeof action === 'string'),
    target: target?.[0],
    description,
  };
}

/** A state's rules by message, each list in the order in which it is tried. */
export const rulesOf = (state: AnyStateNode): [message: string, rules: Rule[]][] =>
  [...state.transitions, ...(state.always ? [['after any change', state.always] as const] : [])].map(
    ([message, transitions]) => [message, transitions.map(ruleOf)],
  );

export const childrenOf = (state: AnyStateNode): AnyStateNode[] => Object.values(state.states);

const withDescendants = (state: AnyStateNode): AnyStateNode[] => [state, ...childrenOf(state).flatMap(withDescendants)];

export const STATES = childrenOf(partyMachine.root).flatMap(withDescendants);
