import type { RequestHandler, Response } from 'express';
import type { Authenticator, Client } from '../infra/auth/authenticator.ts';
import { SCOPE_NAMES, type Scope } from '../infra/auth/scopes.ts';
import { isLoopback } from '../infra/loopback.ts';
import { OUTSIDER, SEES_ALL, type Viewer } from '../machines/hiding/viewer.ts';
import { HEALTH_PATH, type OperationId } from './document.ts';
import { type Problem, sendProblem } from './problems.ts';

const ANYONE: Client = { id: 'dev', scopes: new Set(SCOPE_NAMES) };

export const clientOf = (res: Response): Client => res.locals.client ?? ANYONE;

export const lackOf = (res: Response, oneOf: readonly Scope[]): Problem | undefined =>
  oneOf.length === 0 || oneOf.some((scope) => clientOf(res).scopes.has(scope))
    ? undefined
    : { refused: 'forbidden', detail: `This client lacks the scope \`${oneOf.join('` or `')}\`.` };

/** Every client that is not listed has the scope `proxy`, and a caller of these may well be a public scoreboard. */
const SHOW_HIDDEN_TO_STAFF_ONLY: readonly OperationId[] = ['lookUpPlayers', 'streamServerParties'];

/** A proxy must see hidden players, since it serves their own party. */
export function viewerOf(res: Response, operationId: OperationId): Viewer {
  const { scopes } = clientOf(res);
  const asProxy = scopes.has('proxy') && !SHOW_HIDDEN_TO_STAFF_ONLY.includes(operationId);
  return asProxy || scopes.has('staff') ? SEES_ALL : OUTSIDER;
}

export const requireToken =
  (authenticator: Authenticator): RequestHandler =>
  async (req, res, next) => {
    if (HEALTH_PATH.test(req.path)) return next();
    const token = /^Bearer +(.+)$/i.exec(req.headers.authorization ?? '')?.[1];
    if (!token) return sendProblem(req, res.set('WWW-Authenticate', 'Bearer'), { refused: 'unauthorized' });

    const verdict = await authenticator.identify(token);
    if ('refused' in verdict) {
      if (verdict.refused === 'unauthorized') res.set('WWW-Authenticate', 'Bearer error="invalid_token"');
      return sendProblem(req, res, verdict);
    }
    res.locals.client = verdict;
    // Other routes are checked after routing. A roster may have 32 MB, and a late refusal ends its proxy's stream.
    const lack = /^\/v1\/proxies\//i.test(req.path) && lackOf(res, ['proxy']);
    return lack ? sendProblem(req, res, lack) : next();
  };

/** Against DNS rebinding: without tokens, only this stops a web page whose own host name resolves to loopback. */
export const requireLoopbackHost: RequestHandler = (req, res, next) => {
  if (isLoopback(req.hostname ?? 'localhost')) return next();
  sendProblem(req, res, { refused: 'forbidden', detail: '`quelea dev` answers only as localhost or 127.0.0.1.' });
};

/** Refuses cross-site requests, to which browsers add stored passwords. Only browsers send these headers. */
export const refuseOtherSites: RequestHandler = (req, res, next) => {
  const { origin, host, 'sec-fetch-site': site } = req.headers;
  const isOurs = site ? site === 'same-origin' : origin === undefined || origin.split('://')[1] === host;
  if (isOurs || req.method === 'GET' || req.method === 'HEAD') return next();
  sendProblem(req, res, { refused: 'forbidden', detail: 'Another site may not change anything here.' });
};
