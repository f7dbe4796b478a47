// What every operation has in common: its input typed by the OpenAPI document, and the way that its answer is sent.
import type { Request, RequestHandler, Response } from 'express';
import type { IdempotentRequest } from '../../actors/dispatch/idempotency.ts';
import type { operations } from '../../infra/protocol.gen.ts';
import type { Viewer } from '../../machines/hiding/viewer.ts';
import { clientOf, lackOf, viewerOf } from '../access.ts';
import { type Match, matchOf, OPERATIONS, type OperationId } from '../document.ts';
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
  readonly idempotency: IdempotentRequest | undefined;
  readonly viewer: Viewer;
  readonly req: Request;
  readonly res: Response;
}

/** Gives nothing if the operation has written the response by itself. */
export type Operation<Id extends OperationId> = (call: Call<Id>) => Promise<Answer<Id> | Problem | undefined>;

export type Operations<Ids extends OperationId = OperationId> = { [Id in Ids]: Operation<Id> };

export const noted = () => ({ status: 204 }) as const;

/** The same request may come with its fields in another order, or with fields that we ignore. */
function idempotencyOf(
  { schema: { operationId }, pathParams }: Match,
  req: Request,
  res: Response,
): IdempotentRequest | undefined {
  const key = req.headers['idempotency-key'];
  if (req.method !== 'POST' || typeof key !== 'string') return undefined;
  const fields = OPERATIONS.get(operationId)?.essenceOf(req.body);
  const request = JSON.stringify([operationId, pathParams, fields, req.headers['if-match']]);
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

/** Runs the operation that the validator has matched, so that routes are looked up once, and in the document alone. */
export const dispatchTo =
  (operations: Operations): RequestHandler =>
  async (req, res) => {
    const match = matchOf(req);
    if (!match) return sendProblem(req, res, { refused: 'not-found' });
    const {
      pathParams: params,
      schema: { operationId: id },
    } = match;
    const lack = lackOf(res, OPERATIONS.get(id)?.scopes ?? []);
    if (lack) return sendProblem(req, res, lack);
    OPERATIONS.get(id)?.lowerIds(params, req.body);
    const answer = await (operations[id] as Operation<OperationId>)({
      params,
      body: req.body,
      query: () => req.query,
      ifMatch: allowedVersions(req.headers['if-match']),
      idempotency: idempotencyOf(match, req, res),
      viewer: viewerOf(res, id),
      req,
      res,
    } as Call<OperationId>);
    if (!answer) return;
    if ('refused' in answer) sendProblem(req, res, answer);
    else send(res, answer as AnyAnswer);
  };
