import { type DestinationStream, type Logger, multistream, pino } from 'pino';
import pretty from 'pino-pretty';
import { currentSpan } from './telemetry/tracing.ts';

export type { Logger };

export interface LogSettings {
  readonly logJson: boolean;
  readonly logLevel: string;
}

export interface LoggedError {
  readonly type?: string;
  readonly message: string;
  readonly code?: unknown;
  readonly stack?: string;
  readonly cause?: LoggedError;
}

/** Only these fields of an error are logged: others can hold a command's arguments, a password or a token's claims. */
function describe(error: unknown, depth = 0): LoggedError {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, cause } = error;
  const code = 'code' in error ? error.code : undefined;
  return {
    type: name,
    message,
    code,
    stack,
    cause: cause instanceof Error && depth < 3 ? describe(cause, depth + 1) : undefined,
  };
}

/**
 * Log messages must be our own text. Users' text goes into fields, which are JSON-escaped in both log formats. The
 * `errors` stream also gets each error's line as JSON, even if the log level is `silent`.
 */
export function createLogger(
  { logJson, logLevel }: LogSettings,
  destination: DestinationStream = process.stdout,
  errors?: DestinationStream,
): Logger {
  const text = () =>
    pretty({ destination, singleLine: true, ignore: 'pid,hostname', colorize: process.stdout.isTTY === true });
  const log = logJson ? destination : text();
  return pino(
    {
      level: errors && logLevel === 'silent' ? 'error' : logLevel,
      serializers: { err: (error) => describe(error) },
      mixin() {
        const span = currentSpan();
        return span ? { trace_id: span.traceId, span_id: span.spanId } : {};
      },
      formatters: { level: (level) => ({ level }) },
      timestamp: pino.stdTimeFunctions.isoTime,
    },
    errors
      ? multistream([
          { level: logLevel, stream: log },
          { level: 'error', stream: errors },
        ])
      : log,
  );
}
