import { EventEmitter } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { StoreConnection } from '../infra/store/connection.ts';
import { type Problem, sendProblem } from './problems.ts';

/** A short turn of the event loop is what keeps heartbeats, pulses and refusals prompt. */
const STARTS_PER_TURN = 32;
/** Node accepts one connection a turn, so while more are waiting, only one turn in so many starts anything. */
const TURNS_FOR_ACCEPTING = 100;
/** Beyond this the store is what we wait for, and more calls would only run into their time limit. */
const MAX_PENDING_STORE_CALLS = 128;

const LINES = {
  report: { maxLength: 2000, maxWaitMs: 1500 },
  command: { maxLength: 500, maxWaitMs: 600 },
};

/** A long line takes up a burst. Under lasting overload it only keeps requests until they are costly to collect. */
const WHILE_REFUSING = { maxCommands: 2 * STARTS_PER_TURN, forMs: 100 };

export type RequestKind = keyof typeof LINES;

const NEVER_WAITS =
  /^(?!\/v1\/)|^\/v1\/(events|servers\/[^/]+\/parties|proxies\/[^/]+\/(heartbeat|directives))\/?(\?|$)/;

export const OVERLOADED: Problem = {
  refused: 'unavailable',
  reason: 'This replica has more requests than it can serve.',
  retryAfterMs: 1000,
};

interface Waiting {
  readonly req: IncomingMessage;
  readonly res: ServerResponse;
  readonly since: number;
}

/**
 * Serves what it can serve soon, and refuses the rest at once. It stands before Express, since a refusal must cost far
 * less than a command. Health, heartbeats, pages and all streams but a spy's never wait, and reports go ahead
 * of commands.
 */
export class Admission extends EventEmitter<{ refused: [kind: RequestKind] }> {
  readonly #lines: Record<RequestKind, Waiting[]> = { report: [], command: [] };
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

  /** Gives the server's request listener. */
  before(serve: (req: IncomingMessage, res: ServerResponse) => void): typeof serve {
    this.#serve = serve;
    return (req, res) => {
      const { url = '' } = req;
      if (NEVER_WAITS.test(url)) return serve(req, res);
      const kind = url.startsWith('/v1/proxies/') ? 'report' : 'command';
      const waiting = { req, res, since: performance.now() };
      const isShort = kind === 'command' && waiting.since - this.#refusedAt < WHILE_REFUSING.forMs;
      const maxLength = isShort ? WHILE_REFUSING.maxCommands : LINES[kind].maxLength;
      if (this.#lines[kind].length >= maxLength) return this.#refuse(kind, waiting);
      this.#lines[kind].push(waiting);
      this.#startSome();
    };
  }

  noteConnection(): void {
    this.#hasAccepted = true;
    this.#planTurn();
  }

  /** A refused report is passed on all the same: if it is from one of our proxies, that has to report again. */
  hasRefused(req: IncomingMessage): boolean {
    return this.#refusedReports.has(req);
  }

  #startSome(): void {
    for (const kind of ['report', 'command'] as const) {
      const line = this.#lines[kind];
      while (line[0] && performance.now() - line[0].since > LINES[kind].maxWaitMs)
        this.#refuse(kind, line.shift() as Waiting);
      while (line.length > 0 && this.#startsLeft > 0 && this.store.pending < MAX_PENDING_STORE_CALLS) {
        const { req, res } = line.shift() as Waiting;
        this.#startsLeft--;
        this.#serve(req, res);
      }
    }
    if (this.#startsLeft < STARTS_PER_TURN || this.#lines.report.length + this.#lines.command.length > 0)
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
    // Who knows what else has not got through: a replica that is behind declares nobody dead.
    this.store.uptime.interrupt();
    this.#refusedAt = performance.now();
    this.emit('refused', kind);
    if (kind === 'command') {
      sendProblem(req, res, OVERLOADED);
    } else {
      this.#refusedReports.add(req);
      this.#serve(req, res);
    }
  }
}
