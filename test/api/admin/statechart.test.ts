import { expect, test } from 'vitest';
import { statelyCode } from '../../../api/admin/statechart.ts';
import { machine } from '../../../docs/statechart.js';
import { partyMachine } from '../../../machines/party/chart.ts';
import { actions, guards } from '../../../machines/party/vocabulary.ts';

test('the definition for Stately is a machine with the same states, messages, guards and actions', () => {
  expect([[...machine.idMap.keys()], machine.events]).toEqual([[...partyMachine.idMap.keys()], partyMachine.events]);
  expect(
    Object.keys({ ...guards, ...actions }).filter((name) => !statelyCode(partyMachine).includes(`"${name}"`)),
  ).toEqual([]);
});
