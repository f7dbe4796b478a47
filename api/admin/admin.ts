// The pages under /admin. Their templates escape all values except the diagrams.
import { type ErrorRequestHandler, type Request, type Response, Router } from 'express';
import { setDrained } from '../../actors/plans/arena-reports.ts';
import type { Relay } from '../../clients/relay/index.ts';
import { Outage } from '../../infra/errors.ts';
import { TIMER_KINDS } from '../../infra/timer-kinds.ts';
import type { Rules } from '../../machines/party/rules.ts';
import type { Languages } from '../players/languages.ts';
import type { Streams } from '../streams/streams.ts';
import { gamePage } from './game-page.ts';
import { machinePage } from './machine-page.ts';
import { type OverviewParts, overviewOf } from './overview.ts';
import { queueBoard } from './queue-board.ts';
import { render } from './render.ts';
import { searchResults } from './search-results.ts';
import { staffPage } from './staff/staff-page.ts';
import { troublesIn } from './troubles.ts';

export interface AdminParts extends OverviewParts {
  readonly streams: Streams;
  readonly languages: Languages;
  readonly relay: Relay | undefined;
  readonly rules: Rules;
}

const showOutage: ErrorRequestHandler = (error, req, res, next) =>
  error instanceof Outage
    ? render(res.status(503), 'outage', { reason: error.message, isAction: req.method === 'POST' })
    : next(error);

/** Returns to the admin page whose button was pressed. */
const goBack = (req: Request, res: Response) =>
  res.redirect(303, /^https?:\/\/[^/]+(\/admin(?:[/?].*)?)$/.exec(req.get('referer') ?? '')?.[1] ?? '/admin');

export function adminPages(parts: AdminParts): Router {
  const { store, dispatcher, timers, streams, relay, rules } = parts;
  const router = Router();
  for (const kind of TIMER_KINDS) {
    const queue = timers.queues[kind];
    for (const [verb, act] of Object.entries({ resume: () => queue.resume(), retry: () => queue.retryJobs() }))
      router.post(`/timers/${kind}/${verb}`, (req, res) => store.connection.call(act()).then(() => goBack(req, res)));
  }
  for (const [verb, isDrained] of Object.entries({ drain: true, undrain: false }))
    router.post(`/servers/${verb}`, (req, res) =>
      setDrained(dispatcher, String(req.query.server ?? ''), isDrained).then(() => goBack(req, res)),
    );
  return router
    .use('/queues', queueBoard(timers, '/admin/queues'))
    .use('/staff', staffPage(dispatcher, streams))
    .use(machinePage(dispatcher, rules))
    .get('/game', gamePage(dispatcher))
    .get('/', async (req, res) => {
      const [overview, found] = await Promise.all([overviewOf(parts, req), searchResults(parts, req)]);
      await render(res, 'overview', {
        ...overview,
        found,
        troubles: [...troublesIn(overview)],
        node: relay && { ...relay.diagnostics(), topics: relay.subscriptions() },
        streams: streams.size,
      });
    })
    .use(showOutage);
}
