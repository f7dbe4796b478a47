import { expect, test } from 'vitest';
import { statelyCode } from '../../../api/admin/statechart.ts';
import { machine } from '../../../docs/statechart.js';
import { machine as ticketExport } from '../../../docs/statechart.ticket.js';
import { partyMachine } from '../../../machines/party/chart.ts';
import { actions, guards } from '../../../machines/party/vocabulary.ts';
import { ticketMachine } from '../../../machines/queue/chart.ts';

test('the definition for Stately is a machine with the same states, messages, guards and actions', () => {
  expect([[...machine.idMap.keys()], machine.events]).toEqual([[...partyMachine.idMap.keys()], partyMachine.events]);
  expect(
    Object.keys({ ...guards, ...actions }).filter((name) => !statelyCode(partyMachine).includes(`"${name}"`)),
  ).toEqual([]);
});

test("the ticket's definition for Stately has the same states and messages", () => {
  expect([Object.keys(ticketExport.states), ticketExport.events]).toEqual([
    ['gathering', 'waiting', 'called', 'ended'],
    ticketMachine.events,
  ]);
});
