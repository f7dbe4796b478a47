import { expect, test } from 'vitest';
import { diagram } from '../../../api/admin/diagram.ts';
import { statelyCode } from '../../../api/admin/statechart.ts';
import { machine } from '../../../docs/statechart.js';
import { readAsset } from '../../../infra/assets.ts';
import { actions } from '../../../machines/party/actions.ts';
import { partyMachine } from '../../../machines/party/chart.ts';
import { guards } from '../../../machines/party/guards.ts';

test('the picture and the definition in the docs match the machine; if not, `npm run diagram`', async () => {
  expect(readAsset('docs/statechart.svg')).toBe(await diagram());
  expect(readAsset('docs/statechart.js')).toBe(statelyCode());
});

test('the definition for Stately is a machine with the same states, messages, guards and actions', () => {
  expect([[...machine.idMap.keys()], machine.events]).toEqual([[...partyMachine.idMap.keys()], partyMachine.events]);
  expect(Object.keys({ ...guards, ...actions }).filter((name) => !statelyCode().includes(`"${name}"`))).toEqual([]);
});
