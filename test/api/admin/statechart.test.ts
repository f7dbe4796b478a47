import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { createMachine } from 'xstate4';
import { editorCode, visualizerCode } from '../../../api/admin/definitions.ts';
import { OTHER_CHARTS } from '../../../api/admin/plain-rules.ts';
import { partyMachine } from '../../../machines/party/chart.ts';

/** Gives a module's exports, with XState 4 for its imports of XState, as in the visualizer and the extractor. */
function onXState4(contents) {
  const options = { bundle: true, write: false, platform: 'node', alias: { xstate: 'xstate4' } };
  const [{ text }] = buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, ...options }).outputFiles;
  const module = { exports: {} };
  new Function('module', 'require', text)(module, createRequire(import.meta.url));
  return module.exports;
}

const { extractMachinesFromFile } = onXState4("export { extractMachinesFromFile } from '@xstate/machine-extractor';");

const visualize = (code) => onXState4(code).machine;

/** A click sends only the event's type. */
const afterClicks = (machine, ...types) =>
  types.reduce((state, type) => machine.transition(state, { type }), machine.initialState).value;

function statesReachedByClicks(machine) {
  const seen = new Map([[JSON.stringify(machine.initialState.value), machine.initialState]]);
  for (const state of seen.values()) {
    for (const type of state.nextEvents) {
      const next = machine.transition(state, { type });
      if (!seen.has(JSON.stringify(next.value))) seen.set(JSON.stringify(next.value), next);
    }
  }
  return new Set([...seen.values()].flatMap(({ configuration }) => configuration.map(({ id }) => id)));
}

const statesOf = (state) => [state, ...Object.values(state.states).flatMap(statesOf)];

/** Each rule as its state, message, guard, target and actions. */
const rulesOf = (root, transitionsOf, guardOf) =>
  statesOf(root)
    .flatMap((state) =>
      transitionsOf(state).map((rule) =>
        [state.id, rule.eventType, guardOf(rule), rule.target?.[0].id, ...rule.actions.map(nameOf)].join(' '),
      ),
    )
    .sort();

/** XState 4 replaces a signal's name by its implementation. */
const nameOf = (action) => action.event?.type ?? action.type ?? action;

const rulesInXState4 = (machine) =>
  rulesOf(
    machine,
    ({ transitions }) => transitions,
    ({ cond }) => cond?.name,
  );

describe.each([{ name: 'party', machine: partyMachine }, ...OTHER_CHARTS])('the chart $name', ({ machine }) => {
  const rules = rulesOf(
    machine.root,
    ({ transitions, always = [] }) => [...[...transitions.values()].flat(), ...always],
    ({ guard }) => guard,
  );

  test("Stately's extractor finds every rule, with its guard, target and actions", () => {
    const [found] = extractMachinesFromFile(editorCode(machine)).machines;
    const unwrapped = (_, value) => (value?.kind === 'named' ? (value.action ?? value.type) : value);
    const config = JSON.parse(JSON.stringify(found.toConfig(), unwrapped));

    expect(rulesInXState4(createMachine({ ...config, predictableActionArguments: true }))).toEqual(rules);
  });

  test('the visualizer has the rules of every message too, and clicks reach every state', () => {
    const shown = visualize(visualizerCode(machine));

    expect(rulesInXState4(shown)).toEqual(rules.filter((rule) => !rule.includes('*')));
    expect(statesReachedByClicks(shown)).toEqual(new Set(statesOf(machine.root).map(({ id }) => id)));
  });
});

test("in the visualizer, a party goes the manual's way, and a changed guard changes that", () => {
  const code = visualizerCode(partyMachine);
  const withTrue = (guard) => visualize(code.replace(`${guard}: () => false`, `${guard}: () => true`));

  expect(afterClicks(visualize(code), 'create', 'accept', 'makePublic')).toEqual({
    active: { access: 'public', company: 'together' },
  });
  expect(afterClicks(visualize(code), 'create', 'accept', 'makePublic', 'disband')).toBe('disbanded');
  expect(afterClicks(withTrue('isFull'), 'create', 'accept').active.company).toBe('alone');
  expect(afterClicks(withTrue('hasOneMember'), 'create', 'accept', 'kick').active.company).toBe('alone');
});
