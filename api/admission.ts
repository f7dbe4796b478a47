import { EventEmitter } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { StoreConnection } from '../infra/store/connection.ts';
import { type Problem, sendProblem } from './problems.ts';

/** Requests started per event loop turn. Short turns keep heartbeats, store health checks and refusals prompt. */
const STARTS_PER_TURN = 32;
/** Node accepts one connection per event loop turn. While connections arrive, only every nth turn starts requests. */
const TURNS_FOR_ACCEPTING = 100;
/** With more calls pending, the store is the bottleneck, and further calls would only time out. */
const MAX_PENDING_STORE_CALLS = 128;

const QUEUE_LIMITS = {
  report: { maxLength: 2000, maxWaitMs: 1500 },
  command: { maxLength: 500, maxWaitMs: 600 },
};

/**
 * A long queue absorbs a burst, but it is cut short while commands are being refused, or once the oldest has waited too
 * long. Each waiting command takes a connection, and a slow replica could not accept as many as its clients would open.
 */
const SHORT_QUEUE = { maxCommands: 2 * STARTS_PER_TURN, afterRefusalMs: 100, fromWaitMs: 200 };

export type RequestKind = keyof typeof QUEUE_LIMITS;

const NEVER_WAITS =
  /^(?!\/v1\/)|^\/v1\/(events|servers\/[^/]+\/parties|proxies\/[^/]+\/(heartbeat|directives))\/?(\?|$)/;

/** What proxies and game servers say about their players and arenas. */
const REPORTS = /^\/v1\/(proxies|servers)\//;

export const OVERLOADED: Problem = {
  refused: 'unavailable',
  detail: 'This replica has more requests than it can serve.',
  retryAfterMs: 1000,
};

interface Waiting {
  readonly req: IncomingMessage;
  readonly res: ServerResponse;
  readonly since: number;
}

/**
 * Load shedding: queues the requests that can be served soon, and refuses the rest at once. It runs before Express,
 * since a refusal must cost far less than a command. Health checks, heartbeats, pages and all streams but a spy's
 * bypass the queues, and the reports of proxies and game servers go ahead of commands.
 */
export class Admission extends EventEmitter<{ refused: [kind: RequestKind] }> {
  readonly #queues: Record<RequestKind, Waiting[]> = { report: [], command: [] };
  readonly #refusedReports = new WeakSet<IncomingMessage>();
  #startsLeft = STARTS_PER_TURN;
  #refusedAt = Number.NEGATIVE_INFINITY;
  #hasAccepted = false;
  #acceptingTurns = 0;
  #isTurnPlanned = false;
  #serve: (req: IncomingMessage, res: ServerResponse) => void = () => {};

  constructor(private readonly store: StoreConnection) {
    super();
  }

  /** Wraps `serve` in admission control, and returns the HTTP server's request listener. */
  before(serve: (req: IncomingMessage, res: ServerResponse) => void): typeof serve {
    this.#serve = serve;
    return (req, res) => {
      const { url = '' } = req;
      if (NEVER_WAITS.test(url)) return serve(req, res);
      const kind = REPORTS.test(url) ? 'report' : 'command';
      const waiting = { req, res, since: performance.now() };
      const isShort = kind === 'command' && this.#isBehind(waiting.since);
      const maxLength = isShort ? SHORT_QUEUE.maxCommands : QUEUE_LIMITS[kind].maxLength;
      if (this.#queues[kind].length >= maxLength) return this.#refuse(kind, waiting);
      this.#queues[kind].push(waiting);
      this.#startSome();
    };
  }

  noteConnection(): void {
    this.#hasAccepted = true;
    this.#planTurn();
  }

  /** A proxy's refused report still goes to Express, which authenticates the proxy and schedules its resync. */
  hasRefused(req: IncomingMessage): boolean {
    return this.#refusedReports.has(req);
  }

  #isBehind(now: number): boolean {
    const waitedMs = now - (this.#queues.command[0]?.since ?? now);
    return now - this.#refusedAt < SHORT_QUEUE.afterRefusalMs || waitedMs > SHORT_QUEUE.fromWaitMs;
  }

  #startSome(): void {
    for (const kind of ['report', 'command'] as const) {
      const queue = this.#queues[kind];
      while (queue[0] && performance.now() - queue[0].since > QUEUE_LIMITS[kind].maxWaitMs)
        this.#refuse(kind, queue.shift() as Waiting);
      while (queue.length > 0 && this.#startsLeft > 0 && this.store.pending < MAX_PENDING_STORE_CALLS) {
        const { req, res } = queue.shift() as Waiting;
        this.#startsLeft--;
        this.#serve(req, res);
      }
    }
    if (this.#startsLeft < STARTS_PER_TURN || this.#queues.report.length + this.#queues.command.length > 0)
      this.#planTurn();
  }

  #planTurn(): void {
    if (this.#isTurnPlanned) return;
    this.#isTurnPlanned = true;
    const turn = () => {
      this.#isTurnPlanned = false;
      this.#acceptingTurns = this.#hasAccepted ? (this.#acceptingTurns + 1) % TURNS_FOR_ACCEPTING : 0;
      this.#startsLeft = this.#acceptingTurns > 0 ? 0 : STARTS_PER_TURN;
      this.#hasAccepted = false;
      this.#startSome();
    };
    if (this.store.pending < MAX_PENDING_STORE_CALLS) setImmediate(turn);
    else setTimeout(turn, 1);
  }

  #refuse(kind: RequestKind, { req, res }: Waiting): void {
    // An overloaded replica may have dropped heartbeats, so it must not declare proxies dead.
    this.store.uptime.interrupt();
    this.#refusedAt = performance.now();
    this.emit('refused', kind);
    if (!req.url?.startsWith('/v1/proxies/')) {
      sendProblem(req, res, OVERLOADED);
    } else {
      this.#refusedReports.add(req);
      this.#serve(req, res);
    }
  }
}
