// The pages under /admin. Their templates escape all values except the diagrams.
import { type ErrorRequestHandler, type Request, Router } from 'express';
import { LRUCache } from 'lru-cache';
import type { StateValue } from 'xstate';
import { setDrained } from '../../actors/plans/arena-reports.ts';
import { type Found, search } from '../../actors/queries/search.ts';
import type { Relay } from '../../clients/relay/index.ts';
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import { TIMER_KINDS } from '../../infra/timers.ts';
import { partyMachine } from '../../machines/party/chart.ts';
import { stateOf } from '../../machines/party/decide.ts';
import type { Rules } from '../../machines/party/rules.ts';
import type { Streams } from '../streams/streams.ts';
import { editorCode, visualizerCode } from './definitions.ts';
import { diagram } from './diagram.ts';
import { explainPlayer } from './explain-player.ts';
import { explainTicket } from './explain-ticket.ts';
import { type OverviewParts, overviewOf, troublesIn } from './overview.ts';
import { changesOfState, OTHER_CHARTS, partyArrows, timesAndSizes, whoMayDoWhat } from './plain-rules.ts';
import { queueBoard } from './queue-board.ts';
import { render } from './render.ts';
import { staffPage } from './staff-page.ts';
import { rulesOf, STATES } from './statechart.ts';
import { roughly } from './time-spans.ts';

export interface AdminParts extends OverviewParts {
  readonly streams: Streams;
  readonly relay: Relay | undefined;
  readonly rules: Rules;
}

const stateIn = ({ party, player, isUnknownId }: Found): StateValue | undefined =>
  party ? stateOf(party) : isUnknownId ? 'disbanded' : player && 'unformed';

const showOutage: ErrorRequestHandler = (error, _req, res, next) =>
  error instanceof Outage ? render(res.status(503), 'outage', { reason: error.message }) : next(error);

export function adminPages(parts: AdminParts): Router {
  const { store, dispatcher, timers, streams, relay, rules } = parts;

  async function find(
    req: Request,
    parameter: string,
  ): Promise<Found & { text: string; ticket?: string; fault?: string }> {
    const text = String(req.query[parameter] ?? '').trim();
    try {
      const found: Found = text ? await dispatcher.run((tx) => search(tx, text)) : {};
      const { player } = found;
      return { text, ...found, ticket: player && (await dispatcher.run((tx) => explainTicket(tx, player.id))) };
    } catch (error) {
      if (error instanceof UnreadableRecord) return { text, fault: error.message };
      throw error;
    }
  }

  // There are only a few pictures, and Graphviz takes a moment over each.
  const pictures = new LRUCache<string, string, StateValue | undefined>({
    max: 16,
    fetchMethod(key, _stale, { context }) {
      const other = OTHER_CHARTS.find(({ name }) => name === key);
      return other
        ? diagram(other.machine.root, other.arrows)
        : diagram(partyMachine.root, partyArrows(rules), context);
    },
  });
  const pictureOf = (state: StateValue | undefined) => pictures.fetch(JSON.stringify([state]), { context: state });

  const router = Router();
  for (const kind of TIMER_KINDS) {
    const queue = timers.queues[kind];
    for (const [verb, act] of Object.entries({ resume: () => queue.resume(), retry: () => queue.retryJobs() }))
      router.post(`/timers/${kind}/${verb}`, (_, res) =>
        store.connection.call(act()).then(() => res.redirect(303, '/admin')),
      );
  }
  for (const [verb, isDrained] of Object.entries({ drain: true, undrain: false }))
    router.post(`/servers/${verb}`, (req, res) =>
      setDrained(dispatcher, String(req.query.server ?? ''), isDrained).then(() => res.redirect(303, '/admin')),
    );
  return router
    .use('/queues', queueBoard(timers, '/admin/queues'))
    .use('/staff', staffPage(dispatcher, streams))
    .get('/', async (req, res) => {
      const [found, overview] = await Promise.all([find(req, 'q'), overviewOf(parts)]);
      await render(res.set('Cache-Control', 'no-store'), 'overview', {
        ...overview,
        found,
        facts: found.player && explainPlayer(found.player, found.party, rules, overview.now),
        troubles: [...troublesIn(overview)],
        node: relay && { ...relay.diagnostics(), topics: relay.subscriptions() },
        streams: streams.size,
        span: roughly,
      });
    })
    .get('/machine', async (req, res) => {
      const found = await find(req, 'party');
      const tables = {
        changes: changesOfState(partyArrows(rules)),
        rights: whoMayDoWhat(),
        limits: timesAndSizes(rules),
      };
      const svg = await pictureOf(stateIn(found));
      const others = OTHER_CHARTS.map(async (chart) => ({
        ...chart,
        svg: await pictures.fetch(chart.name, { context: undefined }),
        changes: changesOfState(chart.arrows),
      }));
      await render(res, 'machine', {
        found,
        svg,
        ...tables,
        others: await Promise.all(others),
        states: STATES,
        rulesOf,
        definitions: [{ title: 'A party', machine: partyMachine }, ...OTHER_CHARTS].map(({ title, machine }) => ({
          title,
          codes: { editor: editorCode(machine), visualizer: visualizerCode(machine) },
        })),
      });
    })
    .get('/machine.svg', async (req, res) => {
      res.type('svg').send(await pictureOf(stateIn(await find(req, 'party'))));
    })
    .use(showOutage);
}
