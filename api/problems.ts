import { randomUUID } from 'node:crypto';
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Schemas } from '../actors/records/views.ts';
import { currentSpan } from '../infra/telemetry/tracing.ts';
import { type Explanation, REFUSALS } from '../machines/party/refusals.ts';

export type ProblemCode = Schemas['ProblemCode'];

/** Every problem code: the rules' refusals, and what else can go wrong. The document's `ProblemCode` must agree. */
export const PROBLEMS = {
  ...REFUSALS,
  'validation-failed': {
    status: 400,
    title: 'Validation failed',
    detail: 'The request is not well-formed.',
    advice:
      'The body is not JSON, or a field, id or header is missing or malformed. `errors` names the field and what it must be.',
  },
  unauthorized: {
    status: 401,
    title: 'Unauthorized',
    detail: 'The request needs a bearer token.',
    advice:
      'There is no bearer token, or it is not valid; `detail` says which check failed. Fetch a fresh token and try once more.',
  },
  forbidden: {
    status: 403,
    title: 'Forbidden',
    detail: 'This client may not do that.',
    advice:
      'The client lacks the [scope](authentication.md#scopes) that `detail` names, or its token lacks the role `Quelea.Client` or belongs to a person. Under `quelea dev`, the `Host` header was not a loopback name.',
  },
  'not-found': {
    status: 404,
    title: 'Not found',
    detail: 'There is no such route.',
    advice: 'There is no such route. `/swagger-ui` lists them.',
  },
  'player-not-found': {
    status: 404,
    title: 'Player not found',
    detail: 'Nobody is known by that name.',
    advice:
      "Nobody of that name is online, has recently logged off, is muted or has been reported. Use the player's id.",
  },
  'report-not-found': {
    status: 404,
    title: 'Report not found',
    detail: 'No report of that number is kept.',
    advice: 'A [report](staff.md#reports) is kept for a week. `GET /v1/staff/reports` lists the open ones.',
  },
  'too-many-sources': {
    status: 409,
    title: 'Too many sources',
    detail: '8 other plugins mute the player already, or 8 others hide them.',
    advice:
      "8 other sources (plugins) [mute](staff.md#mutes) the player, or 8 others [hide](staff.md#hidden-players) them. `source` is for a plugin's name, so send the same name each time.",
  },
  'server-not-found': {
    status: 404,
    title: 'Server not found',
    detail: 'No game server of that name reports arenas.',
    advice: 'Only a server that reports its arenas can be drained. `/admin` lists those servers.',
  },
  'method-not-allowed': {
    status: 405,
    title: 'Method not allowed',
    detail: 'This route does not take that method.',
    advice: "The `Allow` header lists the route's methods.",
  },
  'request-in-progress': {
    status: 409,
    title: 'Request in progress',
    detail: 'A request with this Idempotency-Key is still running.',
    advice:
      'The first request with this `Idempotency-Key` is still running. Repeat it after `Retry-After`. If the replica (the process of the service) that ran it has crashed, the key is free again after `QUELEA_IDEMPOTENCY_LOCK`.',
  },
  'payload-too-large': {
    status: 413,
    title: 'Payload too large',
    detail: 'The body is over the limit.',
    advice:
      "The limit for a request body is 16 kB, with these exceptions: 64 kB for preferences, 256 kB for a lookup, 512 kB for a report of arenas or a batch of reports, and 32 MB for a proxy's list of all its players.",
  },
  'unsupported-media-type': {
    status: 415,
    title: 'Unsupported media type',
    detail: 'The body must be application/json, in UTF-8.',
    advice: 'Send the body as `application/json`, in UTF-8.',
  },
  'idempotency-key-reused': {
    status: 422,
    title: 'Idempotency key reused',
    detail: 'This Idempotency-Key was used for another request.',
    advice:
      'This client has used the key for a request with another route, body or `If-Match`. Make a fresh key for each command.',
  },
  'internal-error': {
    status: 500,
    title: 'Internal error',
    detail: 'Something went wrong. The log has the cause under this traceId.',
    advice: "A bug, or a stored record that cannot be read. The service's log has the cause under the `traceId`.",
  },
  'lock-timeout': {
    status: 503,
    title: 'Lock timeout',
    detail: 'The party is busy.',
    advice:
      'The party or game server was locked by other commands for longer than `QUELEA_REDIS_LOCK_WAIT`, or this command ran so long that its own lock expired. Try again.',
  },
  unavailable: {
    status: 503,
    title: 'Service unavailable',
    detail: 'The store is out of reach.',
    advice:
      "There are three causes: this process of the service is overloaded; the store (Redis) is unreachable, full or being repaired; or the token issuer's key server is unreachable. `detail` says which. Try again after `Retry-After`, and not sooner.",
  },
} as const satisfies Record<ProblemCode, Explanation>;

export const PROBLEMS_PAGE = '/docs/problems.md';

export interface Problem {
  readonly refused: ProblemCode;
  /** In place of the code's general text. */
  readonly detail?: string;
  readonly retryAfterMs?: number;
  readonly errors?: Schemas['FieldError'][];
}

export const newTraceId = (): string => currentSpan()?.traceId ?? randomUUID().replaceAll('-', '');

/** Does not need Express, so that an overloaded replica can refuse a request before Express sees it. */
export function sendProblem(
  req: IncomingMessage & { originalUrl?: string },
  res: ServerResponse & { locals?: { problemCode?: string } },
  problem: Problem,
  traceId = newTraceId(),
): void {
  const { refused: code, detail = PROBLEMS[code].detail, retryAfterMs, errors } = problem;
  const { status, title } = PROBLEMS[code];
  if (res.locals) res.locals.problemCode = code;
  const document: Schemas['Problem'] = {
    type: `${PROBLEMS_PAGE}#${code}`,
    title,
    status,
    detail,
    instance: (req.originalUrl ?? req.url ?? '').split('?')[0] as string,
    code,
    traceId,
    errors,
  };
  const body = JSON.stringify(document);
  const headers: OutgoingHttpHeaders = {
    'Content-Type': 'application/problem+json; charset=utf-8',
    'Content-Length': Buffer.byteLength(body),
  };
  if (retryAfterMs !== undefined) headers['Retry-After'] = Math.ceil(retryAfterMs / 1000);
  res.writeHead(status, headers).end(body);
}
