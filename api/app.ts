import type { Tracer } from '@opentelemetry/api';
import express, { type Express, type RequestHandler } from 'express';
import { middleware as validator } from 'express-openapi-validator';
import helmet from 'helmet';
import type { Passes } from '../actors/queue/passes.ts';
import type { Authenticator } from '../infra/auth/authenticator.ts';
import type { Logger } from '../infra/logger.ts';
import { permissionsThatMatter } from '../machines/party/roles.ts';
import { clientOf, refuseOtherSites, requireLoopbackHost, requireToken } from './access.ts';
import { type AdminParts, adminPages } from './admin/admin.ts';
import { requireAdmin } from './admin/password.ts';
import type { Admission } from './admission.ts';
import { copyOfDocument, HEALTH_PATH } from './document.ts';
import { answerErrors, requireSoundUrl } from './errors.ts';
import { healthChecks } from './health.ts';
import { documentationPages, playgroundPage } from './pages.ts';
import { directiveFeeds } from './players/directives.ts';
import type { Languages } from './players/languages.ts';
import { typedCommands } from './players/typed-commands.ts';
import { sendProblem } from './problems.ts';
import { parseBodies } from './rest/bodies.ts';
import { gameServerRoutes } from './rest/game-servers.ts';
import { matchRoutes } from './rest/matches.ts';
import { dispatchTo, type Operations } from './rest/operation.ts';
import { partyCommands } from './rest/party-commands.ts';
import { partyReads } from './rest/party-reads.ts';
import { preferences } from './rest/preferences.ts';
import { proxyReports, resyncIfRefused } from './rest/proxy-reports.ts';
import { staffRoutes } from './rest/staff.ts';
import { publicEvents } from './streams/feeds.ts';
import type { Instruments } from './telemetry/metrics.ts';
import { observeRequests } from './telemetry/observe-requests.ts';

export interface AppParts extends AdminParts {
  readonly passes: Passes;
  readonly languages: Languages;
  readonly admission: Admission;
  /** Absent under `quelea dev`. */
  readonly authenticator: Authenticator | undefined;
  readonly adminPassword: string | undefined;
  readonly logger: Logger;
  readonly tracer: Tracer | undefined;
  readonly metrics: Instruments | undefined;
  readonly validateResponses?: boolean;
}

/** The type makes sure that every operation of the document has its handler. */
function operationsOf({
  store,
  rules,
  dispatcher,
  proxies,
  passes,
  timers,
  streams,
  languages,
  logger,
}: AppParts): Operations {
  const directivesFor = directiveFeeds(languages, () => store.roughNow, logger);
  return {
    ...partyCommands(dispatcher),
    ...partyReads(dispatcher),
    ...preferences(dispatcher),
    ...staffRoutes(dispatcher, streams),
    ...gameServerRoutes({ streams, logger, dispatcher }),
    getPluginSettings: async () => ({ status: 200, body: { permissions: permissionsThatMatter(rules) } }),
    ...matchRoutes(dispatcher, passes),
    ...proxyReports(dispatcher, proxies),
    ...typedCommands(dispatcher, languages),
    streamDirectives: ({ req, res, params: { proxyId } }) => streams.open(req, res, directivesFor(proxyId), proxyId),
    streamEvents({ req, res, query, viewer }) {
      const isProxy = clientOf(res).scopes.has('proxy');
      // Only a proxy may name its stream: another client could otherwise use up that proxy's bookmark.
      return streams.open(
        req,
        res,
        publicEvents(viewer, isProxy),
        isProxy ? (query().clientId ?? query().proxyId) : undefined,
      );
    },
    ...healthChecks(store.connection, timers),
  };
}

function protocolSteps(parts: AppParts): RequestHandler[] {
  return [
    observeRequests(parts.tracer, parts.metrics),
    // Before the body is read, so that strangers cannot make us parse anything.
    ...(parts.authenticator ? [requireToken(parts.authenticator)] : []),
    resyncIfRefused(parts.admission, parts.proxies),
    parseBodies(),
    ...validator({
      apiSpec: copyOfDocument() as unknown as Parameters<typeof validator>[0]['apiSpec'],
      validateRequests: { allowUnknownQueryParameters: true },
      validateResponses: parts.validateResponses ?? false,
      validateSecurity: false,
      fileUploader: false,
      // The document's own pattern checks ids, and explains itself better.
      formats: { uuid: true },
    }),
    dispatchTo(operationsOf(parts)),
  ];
}

function pageRoutes(parts: AppParts): express.Router {
  const ownHostOnly = {
    'font-src': ["'self'", 'data:'],
    'style-src': ["'self'", "'unsafe-inline'"],
    'upgrade-insecure-requests': null,
  };
  // Under helmet's own referrer policy, a browser on plain HTTP would hide the Origin that `refuseOtherSites` needs.
  const headers = helmet({
    contentSecurityPolicy: { directives: ownHostOnly },
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: false,
  });
  const router = express.Router().use(headers, documentationPages());
  const { authenticator, adminPassword } = parts;
  if (!authenticator) router.use(playgroundPage()).use('/admin', adminPages(parts));
  else if (adminPassword)
    router.use('/admin', refuseOtherSites, requireAdmin(adminPassword, parts.logger), adminPages(parts));
  return router.use((req, res) => sendProblem(req, res, { refused: 'not-found' }));
}

export function createApp(parts: AppParts): Express {
  const app = express().disable('x-powered-by').disable('etag');
  // Express's own `json` turns a 200 into a 304 whenever the ETags match, even where we know that the match is false.
  app.response.json = function (body) {
    return this.setHeader('Content-Type', 'application/json; charset=utf-8').end(JSON.stringify(body));
  };
  if (!parts.authenticator) app.use(requireLoopbackHost, refuseOtherSites);

  const pages = pageRoutes(parts);
  const toPagesOrProtocol: RequestHandler = (req, res, next) => {
    const { path } = req;
    // Uptime probes send HEAD. Node still leaves out the body.
    const isHealth = HEALTH_PATH.test(path);
    if (isHealth && req.method === 'HEAD') req.method = 'GET';
    return isHealth || path.startsWith('/v1/') ? next() : pages(req, res, next);
  };
  return app.use(requireSoundUrl, toPagesOrProtocol, protocolSteps(parts), answerErrors(parts.logger));
}
