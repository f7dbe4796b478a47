import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Schemas } from '../actors/records/views.ts';
import { currentSpan } from '../infra/telemetry/tracing.ts';

export type ProblemCode = Schemas['ProblemCode'];

/** Every problem code, with its status, title and usual detail. docs/problems.md says what to do about each. */
export const PROBLEMS = {
  'validation-failed': [400, 'Validation failed', 'The request is not well-formed.'],
  'cannot-target-self': [400, 'Cannot target self', 'A player cannot do this to themselves.'],
  unauthorized: [401, 'Unauthorized', 'The request needs a bearer token.'],
  forbidden: [403, 'Forbidden', 'This client may not do that.'],
  'not-leader': [403, 'Not the leader', "Only the party's leader can do this."],
  'not-member': [403, 'Not a member', 'The player is not a member of this party.'],
  'party-banned': [403, 'Banned from the party', 'The player was kicked from this party, and needs an invite.'],
  'not-found': [404, 'Not found', 'There is no such route.'],
  'party-not-found': [404, 'Party not found', 'There is no such party.'],
  'not-in-party': [404, 'Not in a party', 'The player is in no party.'],
  'player-not-online': [404, 'Player not online', 'No proxy has reported that player.'],
  'invite-not-found': [404, 'Invite not found', 'The player has no open invite from that party.'],
  'join-request-not-found': [404, 'Join request not found', 'The player has no open request to this party.'],
  'target-not-in-party': [404, 'Target not in a party', 'The named player is in no party.'],
  'method-not-allowed': [405, 'Method not allowed', 'This route does not take that method.'],
  'already-in-party': [409, 'Already in a party', 'The player is already in a party.'],
  'party-full': [409, 'Party full', 'The party has no seat left.'],
  'party-not-public': [409, 'Party not public', 'The party is private: ask to join it instead.'],
  'join-request-pending': [409, 'Join request pending', 'The player has already asked this party.'],
  'request-in-progress': [409, 'Request in progress', 'A request with this Idempotency-Key is still running.'],
  'precondition-failed': [412, 'Precondition failed', 'The party is at no version that If-Match names.'],
  'payload-too-large': [413, 'Payload too large', 'The body is over the limit.'],
  'unsupported-media-type': [415, 'Unsupported media type', 'The body must be application/json, in UTF-8.'],
  'idempotency-key-reused': [422, 'Idempotency key reused', 'This Idempotency-Key was used for another request.'],
  'join-request-cooldown': [429, 'Join request cooldown', 'The player must wait before asking this party again.'],
  'too-many-requests': [429, 'Too many requests', 'The party has too many open invites or join requests.'],
  'internal-error': [500, 'Internal error', 'Something went wrong. The log has the cause under this traceId.'],
  'lock-timeout': [503, 'Lock timeout', 'The party is busy.'],
  unavailable: [503, 'Service unavailable', 'The store is out of reach.'],
} as const satisfies Record<ProblemCode, readonly [status: number, title: string, detail: string]>;

export const PROBLEMS_PAGE = '/docs/problems.md';

export interface Problem {
  readonly refused: ProblemCode;
  readonly reason?: string;
  readonly retryAfterMs?: number;
  readonly errors?: Schemas['FieldError'][];
}

export const newTraceId = (): string => currentSpan()?.traceId ?? randomUUID().replaceAll('-', '');

/** Needs nothing of Express, so that an overloaded replica can refuse before it. */
export function sendProblem(
  req: IncomingMessage & { originalUrl?: string },
  res: ServerResponse & { locals?: { problemCode?: string } },
  problem: Problem,
  traceId = newTraceId(),
): void {
  const { refused: code, reason, retryAfterMs, errors } = problem;
  const [status, title, detail] = PROBLEMS[code];
  if (res.locals) res.locals.problemCode = code;
  const document: Schemas['Problem'] = {
    type: `${PROBLEMS_PAGE}#${code}`,
    title,
    status,
    detail: reason ?? detail,
    instance: (req.originalUrl ?? req.url ?? '').split('?')[0] as string,
    code,
    traceId,
    errors,
  };
  const body = JSON.stringify(document);
  const headers = {
    'Content-Type': 'application/problem+json; charset=utf-8',
    'Content-Length': Buffer.byteLength(body),
  };
  res
    .writeHead(
      status,
      retryAfterMs === undefined ? headers : { ...headers, 'Retry-After': Math.ceil(retryAfterMs / 1000) },
    )
    .end(body);
}
