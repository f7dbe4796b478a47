// A machine as code that designers paste into their tools. Guards and actions appear by name.
import type { AnyStateMachine } from 'xstate';

function configOf(machine: AnyStateMachine, without?: string): string {
  const { context: _, ...config } = machine.config;
  const shown = (key: string, value: unknown) => {
    if (key === without) return undefined;
    // Stately shows an action's parameters only if they are an object.
    return key === 'params' && typeof value === 'string' ? { reason: value } : value;
  };
  return JSON.stringify(config, shown, 2);
}

/** For Stately's editor, which reads XState 5. */
export const editorCode = (machine: AnyStateMachine): string =>
  `import { createMachine } from 'xstate';\n\nexport const machine = createMachine(${configOf(machine)});\n`;

/** The guards that hold when all goes well. Every other guard names a refusal or a rarer case. */
const USUALLY_TRUE = ['allAreReady', 'isDestination', 'somebodyHasArrived'];

/** For the XState visualizer, which runs the machine on XState 4, and so needs an answer from each guard. */
export function visualizerCode(machine: AnyStateMachine): string {
  // A click on the rule for any other message would throw.
  const config = configOf(machine, '*')
    .replaceAll('"guard":', '"cond":')
    .replaceAll('"reenter": true', '"internal": false');
  const guards = Object.keys(machine.implementations.guards)
    .sort()
    .map((name) => `  ${name}: () => ${USUALLY_TRUE.includes(name)},\n`);
  const signals = Object.entries(machine.implementations.actions)
    .filter(([, action]) => action && 'type' in action && action.type === 'xstate.raise')
    .map(([name]) => `  ${name}: actions.raise({ type: '${name}' }),\n`);
  return `import { actions, createMachine } from 'xstate';

// To see what happens in another case, change a guard's answer and press Visualize.
const guards = {\n${guards.join('')}};

const signals = {\n${signals.join('')}};

const config = ${config};

export const machine = createMachine({ ...config, predictableActionArguments: true }, { guards, actions: signals });
`;
}
