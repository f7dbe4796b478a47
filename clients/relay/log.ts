import type { RelayError } from './errors.ts';

/** The part of pino that a node uses. */
export interface RelayLogger {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
}

const QUIET_MS = 1000;

/** A node's logging. Each warning about messages is logged at most once a second; the metrics count every case. */
export class Log {
  readonly #warned = new Set<string>();
  #warnedSince = 0;
  #connection: string | undefined;

  constructor(private readonly logger: RelayLogger | undefined) {}

  /** Logs changes only, so that a long outage is a few lines rather than one for each attempt. */
  connection(endpoint: string, isConnected: boolean, problem: string | undefined): void {
    const news = isConnected ? 'connected' : problem;
    if (news === undefined || news === this.#connection) return;
    this.#connection = news;
    if (isConnected) this.logger?.info({ endpoint }, 'Relay is connected');
    else this.logger?.warn({ endpoint, reason: problem }, 'Relay is not connected, and keeps trying');
  }

  rejected({ code, message }: RelayError, topic?: string): void {
    this.#warn('Relay rejected a message', { code, topic, reason: message });
  }

  dropped(topic: string): void {
    this.#warn('Relay dropped a message, as its dispatch queue is full', { topic });
  }

  /** Logs the error's name and stack frames, but not its message or properties, which often quote the payload. */
  handlerFailed(error: unknown, topic: string): void {
    const thrown = error instanceof Error ? { thrown: error.name, frames: framesOf(error) } : { thrown: typeof error };
    this.#warn('A Relay handler failed', { topic, ...thrown });
  }

  #warn(message: string, fields: { code?: string; topic?: string; reason?: string }): void {
    const now = performance.now();
    if (now - this.#warnedSince >= QUIET_MS) {
      this.#warned.clear();
      this.#warnedSince = now;
    }
    const key = `${message} ${fields.code} ${fields.topic}`;
    if (this.#warned.has(key)) return;
    this.#warned.add(key);
    this.logger?.warn(fields, message);
  }
}

function framesOf({ stack, message }: Error): string[] {
  const lines = String(stack).replace(message, '').split('\n');
  return lines.filter((line) => line.startsWith('    at ')).map((line) => line.trim());
}
