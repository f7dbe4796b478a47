// Reports the log's errors to Sentry. Only a replica that has a DSN loads this file.
import { defaultStackParser, type Exception, initWithoutDefaultIntegrations } from '@sentry/node-core/light';
import { LRUCache } from 'lru-cache';
import type { DestinationStream } from 'pino';
import { VERSION } from '../assets.ts';
import type { LoggedError } from '../logger.ts';
import type { Settings } from '../settings/table.ts';

/** Each kind of error is reported at most this often: one bad record can fail thousands of requests a second. */
const REPEAT_AFTER_MS = 60_000;
const KINDS_AT_ONCE = 20;
/** Short enough that a Sentry that is down does not hold up a shutdown. */
const FLUSH_MS = 2000;

/** The only fields of a log line that are read. The other fields contain paths, ids and names. */
interface Line {
  readonly level: 'error' | 'fatal';
  readonly msg: string;
  readonly err?: LoggedError;
  readonly traceId?: string;
  readonly trace_id?: string;
}

export interface ErrorReports extends DestinationStream {
  /** Flushes pending reports. */
  close(): Promise<void>;
}

/** Lists causes first. Error messages are left out, of the stack too: they can quote a key, a name or chat. */
function exceptionsOf(error: LoggedError | undefined, value: string): Exception[] {
  if (!error?.type) return [];
  const { type, message, code, stack = '', cause } = error;
  const frames = defaultStackParser(stack.replace(message, ''), 1);
  return [
    ...exceptionsOf(cause, 'Its cause'),
    { type: code ? `${type} ${code}` : type, value, stacktrace: { frames } },
  ];
}

export function startSentry({ sentryDsn, sentryEnvironment, instanceId }: Settings, onLost: () => void): ErrorReports {
  // The default integrations would add requests, console lines and local variables.
  const client = initWithoutDefaultIntegrations({
    dsn: sentryDsn,
    environment: sentryEnvironment,
    release: `quelea@${VERSION}`,
    serverName: instanceId,
    sendClientReports: false,
  });
  client?.on('afterSendEvent', (_, { statusCode }) => statusCode === 200 || onLost());
  const reported = new LRUCache<string, true>({ max: KINDS_AT_ONCE, ttl: REPEAT_AFTER_MS });

  return {
    write(line) {
      const { level, msg, err, traceId, trace_id }: Line = JSON.parse(line);
      const values = exceptionsOf(err, msg);
      const kind = JSON.stringify([msg, values.map(({ type, stacktrace }) => [type, stacktrace?.frames?.at(-1)])]);
      reported.purgeStale();
      if (level !== 'fatal' && (reported.has(kind) || reported.size === KINDS_AT_ONCE)) return;
      reported.set(kind, true);
      client?.captureEvent({ level, message: msg, exception: { values }, tags: { traceId: traceId ?? trace_id } });
    },
    close: async () => void (await client?.close(FLUSH_MS)),
  };
}
