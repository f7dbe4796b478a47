// What every operation has in common: its input typed by the OpenAPI document, and the way that its answer is sent.
import type { Request, RequestHandler, Response } from 'express';
import type { Once } from '../../actors/idempotency.ts';
import type { operations } from '../../infra/protocol.gen.ts';
import { isRefusal } from '../../machines/outcomes.ts';
import { clientOf } from '../access.ts';
import type { OperationId } from '../document.ts';
import { type Problem, sendProblem } from '../problems.ts';
import { allowedVersions, etagOf } from './etags.ts';

type Json<Part> = Part extends { content: { 'application/json': infer Body } } ? Body : undefined;

type Responses<Id extends OperationId> = operations[Id]['responses'];

/** One of the answers that the document lists for the operation. */
export type Answer<Id extends OperationId> = {
  [Status in Exclude<keyof Responses<Id>, 'default'>]: Json<Responses<Id>[Status]> extends undefined
    ? { status: Status; version?: number }
    : { status: Status; body: Json<Responses<Id>[Status]> };
}[Exclude<keyof Responses<Id>, 'default'>];

export interface Call<Id extends OperationId> {
  readonly params: NonNullable<operations[Id]['parameters']['path']>;
  readonly body: Json<operations[Id]['requestBody']>;
  readonly query: () => NonNullable<operations[Id]['parameters']['query']>;
  readonly ifMatch: number[] | undefined;
  readonly once: Once | undefined;
  readonly req: Request;
  readonly res: Response;
}

/** Gives nothing if it has answered by itself. */
export type Operation<Id extends OperationId> = (call: Call<Id>) => Promise<Answer<Id> | Problem | undefined>;

export type Operations<Ids extends OperationId = OperationId> = { [Id in Ids]: Operation<Id> };

const ID_FIELDS = ['partyId', 'playerId', 'leaderId', 'actorId', 'targetId'];

/** Ids come in either letter case. From here on they are in lower case. */
function lowerIds(fields: Record<string, unknown> | undefined): void {
  for (const name of ID_FIELDS) {
    const id = fields?.[name];
    if (fields && typeof id === 'string') fields[name] = id.toLowerCase();
  }
}

/** The same request may come with its fields in another order, or with fields that we ignore. */
function onceOf(id: OperationId, fields: readonly string[], req: Request, res: Response): Once | undefined {
  const key = req.headers['idempotency-key'];
  if (req.method !== 'POST' || typeof key !== 'string') return undefined;
  const request = JSON.stringify([id, req.params, fields.map((name) => req.body[name]), req.headers['if-match']]);
  return { clientId: clientOf(res).id, key, request, isAbandoned: () => !req.socket.writable };
}

interface AnyAnswer {
  status: number;
  body?: unknown;
  version?: number;
}

function send(res: Response, { status, body, version = (body as AnyAnswer | undefined)?.version }: AnyAnswer): void {
  if (version !== undefined) res.setHeader('ETag', etagOf(version));
  if (body === undefined) res.status(status).end();
  else res.status(status).json(body);
}

/** `fields` are those of the operation's body. */
export function handlerOf<Id extends OperationId>(
  id: Id,
  fields: readonly string[],
  operation: Operation<Id>,
): RequestHandler {
  return async (req, res) => {
    lowerIds(req.params);
    lowerIds(req.body);
    const answer = await operation({
      params: req.params as Call<Id>['params'],
      body: req.body,
      query: () => req.query as ReturnType<Call<Id>['query']>,
      ifMatch: allowedVersions(req.headers['if-match']),
      once: onceOf(id, fields, req, res),
      req,
      res,
    });
    if (!answer) return;
    if (isRefusal(answer)) sendProblem(req, res, answer as Problem);
    else send(res, answer as AnyAnswer);
  };
}
