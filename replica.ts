// Wires one replica together. Nothing is shared between two, so a process may run several.

import { Dispatcher } from './actors/dispatch/dispatcher.ts';
import { Bookmarks } from './actors/original-plugin/bookmarks.ts';
import { Proxies } from './actors/presence/proxies.ts';
import { Passes } from './actors/queue/passes.ts';
import { Checker } from './actors/repair/checker.ts';
import { Admission } from './api/admission.ts';
import { startAnnouncer } from './api/announcer.ts';
import { createApp } from './api/app.ts';
import { Languages } from './api/players/languages.ts';
import { listen } from './api/server.ts';
import { Streams } from './api/streams/streams.ts';
import { measure } from './api/telemetry/metrics.ts';
import { logServerChanges } from './api/telemetry/server-log.ts';
import { Authenticator } from './infra/auth/authenticator.ts';
import { EventLog } from './infra/event-log.ts';
import { LogTrimmer } from './infra/log-trimmer.ts';
import type { Logger } from './infra/logger.ts';
import type { Settings } from './infra/settings/table.ts';
import { StoreConnection } from './infra/store/connection.ts';
import { warningsAbout } from './infra/store/dragonfly.ts';
import { keysIn } from './infra/store/layout.ts';
import { Losses } from './infra/store/losses.ts';
import { type Clock, Store } from './infra/store/store.ts';
import { startTelemetry } from './infra/telemetry/telemetry.ts';
import { Timers } from './infra/timers.ts';
import { ProxyPatrol } from './workers/proxy-patrol.ts';
import { Repairs } from './workers/repairs.ts';
import { Workers } from './workers/workers.ts';

/** What tests change. */
export interface ReplicaOptions {
  readonly clock?: Clock;
  readonly validateResponses?: boolean;
  readonly runsTimers?: boolean;
}

export async function startReplica(settings: Settings, logger: Logger, options: ReplicaOptions = {}) {
  const { clock, validateResponses, runsTimers = true } = options;
  const isDev = settings.mode === 'dev';
  const languages = new Languages(settings.langDir, logger);
  const telemetry = await startTelemetry(settings, logger);
  const { tracer, meter } = telemetry;

  const keys = await keysIn(settings.redisUri, settings.redisPrefix);
  const connection = new StoreConnection(settings.redisUri, keys, logger);
  const store = new Store(connection, keys, settings.logLength, clock);
  store.on('skipped', (err) => logger.error({ err }, 'A record that cannot be read was skipped'));
  const log = new EventLog(store, logger);
  const losses = new Losses(store, log, logger);
  const timers = new Timers(store, settings);
  const dispatcher = new Dispatcher(store, timers, settings, tracer);
  log.on('entries', (page) => dispatcher.hints.learn(page));
  logServerChanges(dispatcher, logger);
  const proxies = new Proxies(dispatcher, logger);
  const passes = new Passes(dispatcher, logger);
  const checker = new Checker(dispatcher, timers);
  const repairs = runsTimers ? new Repairs(store, log, checker, logger) : undefined;
  const trimmer = new LogTrimmer(store, log, settings);
  const workers = runsTimers ? new Workers(store, { dispatcher, proxies, timers }, logger, tracer) : undefined;
  const patrol = runsTimers ? new ProxyPatrol(proxies, logger) : undefined;
  const relay = startAnnouncer(connection, dispatcher, settings, logger, meter);

  const streams = new Streams(log, new Bookmarks(store), settings, tracer);
  streams.on('ended', (reason, clientId) =>
    logger[reason === 'overflow' ? 'warn' : 'debug']({ reason, clientId }, 'A stream has ended'),
  );
  const admission = new Admission(connection);
  const metrics = meter && measure(meter, { store, dispatcher, timers, streams, admission, workers });
  const authenticator = isDev ? undefined : new Authenticator(settings, logger);
  const app = createApp({
    store,
    dispatcher,
    proxies,
    passes,
    timers,
    streams,
    relay,
    rules: settings,
    languages,
    admission,
    authenticator,
    adminPassword: settings.adminPassword,
    logger,
    tracer,
    metrics,
    validateResponses,
  });
  connection.once('admitted', async () => {
    for (const warning of await warningsAbout(connection.redis, keys).catch(() => [])) logger.warn(warning);
  });
  await connection.start(() => losses.check());
  const server = await listen(app, admission, isDev ? '127.0.0.1' : settings.host, settings.port);

  /** Finishes running commands and jobs, and ends the streams so that their clients move to another replica. */
  async function close(): Promise<void> {
    const answered = server.close();
    streams.close();
    await Promise.all([answered, workers?.close(), patrol?.close(), repairs?.close()]);
    await passes.close();
    await dispatcher.idle();
    await Promise.all([proxies.close(), timers.close(), store.flush(), relay?.close(), telemetry.close()]);
    authenticator?.close();
    for (const part of [trimmer, losses, log]) part.close();
    connection.close();
  }

  return { port: server.port, store, dispatcher, proxies, passes, timers, checker, repairs, streams, relay, close };
}
