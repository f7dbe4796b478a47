// The party's statechart for designers, read off the machine that the service runs.
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { partyMachine } from '../../machines/party/chart.ts';

export interface Rule {
  /** Absent if it always applies. */
  readonly guard?: string;
  readonly refusal?: string;
  readonly actions: string[];
  readonly target?: AnyStateNode;
}

function ruleOf({ guard, actions, target }: AnyTransitionDefinition): Rule {
  const all = actions as readonly (string | { params: string })[];
  return {
    guard: guard as string | undefined,
    refusal: all.find((action) => typeof action !== 'string')?.params,
    actions: all.filter((action) => typeof action === 'string'),
    target: target?.[0],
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

/** The machine as code that Stately's editor and visualizer import. Guards and actions go by their names. */
export function statelyCode(): string {
  const { context: _, ...config } = partyMachine.config;
  // Stately shows an action's parameters only if they are an object.
  const json = JSON.stringify(config, (key, value) => (key === 'params' ? { code: value } : value), 2);
  return `import { createMachine } from 'xstate';\n\nexport const machine = createMachine(${json});\n`;
}
