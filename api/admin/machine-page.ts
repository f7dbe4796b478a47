// /admin/machine: the three statecharts, with the states of one party marked.
import { Router } from 'express';
import { LRUCache } from 'lru-cache';
import type { StateValue } from 'xstate';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Found } from '../../actors/queries/search.ts';
import { IDLE } from '../../machines/move/schema.ts';
import { partyMachine } from '../../machines/party/chart.ts';
import { stateOf } from '../../machines/party/decide.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { editorCode, visualizerCode } from './definitions.ts';
import { diagram } from './diagram.ts';
import { changesOfState, OTHER_CHARTS, partyArrows, timesAndSizes, whoMayDoWhat } from './plain-rules.ts';
import { render } from './render.ts';
import { find, textIn } from './search-results.ts';
import { rulesOf, STATES } from './statechart.ts';

const MOST_NAMED = 12;

const partyStatesIn = ({ party, player, isUnknownId }: Found): StateValue[] =>
  party ? [stateOf(party)] : isUnknownId ? ['disbanded'] : player ? ['unformed'] : [];

/** By the name of a chart: the states to mark in it, and a sentence about them. */
function otherStatesIn({
  party,
  player,
  ticket,
}: Found): Record<string, { states: string[]; remark: string } | undefined> {
  const names = new Map<string, string[]>();
  for (const { name, move = IDLE } of party?.members ?? [])
    names.set(move.state, [...(names.get(move.state) ?? []), name]);
  const listOf = (all: string[]) =>
    all.slice(0, MOST_NAMED).join(', ') + (all.length > MOST_NAMED ? ' and others' : '');
  const owner = party ? 'The party' : player?.name;
  return {
    moves: party && {
      states: [...names.keys()].sort(),
      remark: [...names].map(([state, all]) => `In ${state}: ${listOf(all)}.`).join(' '),
    },
    ticket: ticket
      ? { states: [ticket.state], remark: `The ticket for ${ticket.game} is in the state ${ticket.state}.` }
      : owner === undefined
        ? undefined
        : { states: [], remark: `${owner} has no ticket.` },
  };
}

export function machinePage(dispatcher: Dispatcher, rules: Rules): Router {
  const partyChart = { name: 'party', title: 'A party', machine: partyMachine, arrows: partyArrows(rules) };
  const charts = [partyChart, ...OTHER_CHARTS];
  // There are only a few pictures, and Graphviz takes a moment over each.
  const pictures = new LRUCache<string, string, () => Promise<string>>({
    max: 64,
    fetchMethod: (_key, _stale, { context: draw }) => draw(),
  });
  const pictureOf = ({ name, machine, arrows }: (typeof charts)[number], states: StateValue[]) =>
    pictures.fetch(JSON.stringify([name, states]), { context: () => diagram(machine.root, arrows, states) });

  return Router()
    .get('/machine', async (req, res) => {
      const found = await find(dispatcher, textIn(req, 'party'));
      const marked = otherStatesIn(found);
      const others = OTHER_CHARTS.map(async (chart) => ({
        ...chart,
        remark: marked[chart.name]?.remark,
        svg: await pictureOf(chart, marked[chart.name]?.states ?? []),
        changes: changesOfState(chart.arrows),
      }));
      await render(res, 'machine', {
        found,
        svg: await pictureOf(partyChart, partyStatesIn(found)),
        changes: changesOfState(partyChart.arrows),
        rights: whoMayDoWhat(),
        limits: timesAndSizes(rules),
        others: await Promise.all(others),
        states: STATES,
        rulesOf,
        definitions: charts.map(({ title, machine }) => ({
          title,
          codes: { editor: editorCode(machine), visualizer: visualizerCode(machine) },
        })),
      });
    })
    .get('/machine.svg', async (req, res) => {
      res.type('svg').send(await pictureOf(partyChart, partyStatesIn(await find(dispatcher, textIn(req, 'party')))));
    });
}
