import { createLogger, type Logger } from '../infra/logger.ts';
import type { Settings } from '../infra/settings/table.ts';

export interface Logging {
  readonly logger: Logger;
  /** Flushes pending error reports to Sentry. */
  close(): Promise<void>;
}

/** The process's log. With a DSN, its errors and a crash also go to Sentry. */
export async function startLogging(settings: Settings): Promise<Logging> {
  if (!settings.sentryDsn) return { logger: createLogger(settings), close: async () => {} };

  const { startSentry } = await import('../infra/telemetry/sentry.ts');
  const reports = startSentry(settings, () => logger.warn('An error could not be reported to Sentry'));
  const logger = createLogger(settings, process.stdout, reports);
  // `once`, so that a second uncaught exception ends the process immediately.
  process.once('uncaughtException', (err) => {
    logger.fatal({ err }, 'Quelea has crashed');
    void reports.close().finally(() => process.exit(1));
  });
  return { logger, close: reports.close };
}
