import { expect, test } from 'vitest';
import { transition } from 'xstate';
import { partyMachine } from '../../machines/party/chart.ts';
import { stateOf } from '../../machines/party/decide.ts';
import { stepperOf } from '../../machines/step.ts';
import {
  ada,
  at,
  bo,
  cy,
  disband,
  disconnect,
  given,
  invite,
  leave,
  ledBy,
  makePublic,
  partyOf,
  promote,
} from './given.ts';

test.each([
  ['no party', []],
  ['a party of one', [ledBy(ada)]],
  ['one that has been warned', [ledBy(ada), at(1_600_000)]],
  ['a public party', [...partyOf(ada, bo), makePublic(ada)]],
])("a step of %s is the one that XState's own transition() takes", (_, past) => {
  const { decision: context } = given(past).when({});
  const value = stateOf(context.party);
  for (const { commands } of [invite(cy), promote(bo), leave(ada), disconnect(ada), disband(ada)]) {
    const [command] = commands(context.party);
    const [wanted] = transition(partyMachine, partyMachine.resolveState({ value, context }), command);
    const taken = stepperOf(partyMachine)(value, context, command);
    expect([taken.value, taken.context]).toEqual([wanted.value, wanted.context]);
  }
});
