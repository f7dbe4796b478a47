import type { RequestHandler, Response } from 'express';
import type { Authenticator, Client } from '../infra/auth/authenticator.ts';
import { isLoopback } from '../infra/loopback.ts';
import { sendProblem } from './problems.ts';

const ANYONE: Client = { id: 'dev' };

export const clientOf = (res: Response): Client => res.locals.client ?? ANYONE;

export const requireToken =
  (authenticator: Authenticator): RequestHandler =>
  async (req, res, next) => {
    const token = /^Bearer +(.+)$/i.exec(req.headers.authorization ?? '')?.[1];
    if (!token) return sendProblem(req, res.set('WWW-Authenticate', 'Bearer'), { refused: 'unauthorized' });

    const verdict = await authenticator.identify(token);
    if ('refused' in verdict) {
      if (verdict.refused === 'unauthorized') res.set('WWW-Authenticate', 'Bearer error="invalid_token"');
      return sendProblem(req, res, verdict);
    }
    res.locals.client = verdict;
    next();
  };

/** Without tokens, only this stops a web page from reaching us under a name of its own that resolves to loopback. */
export const requireLoopbackHost: RequestHandler = (req, res, next) => {
  if (isLoopback(req.hostname ?? 'localhost')) return next();
  sendProblem(req, res, { refused: 'forbidden', reason: '`quelea dev` answers only as localhost or 127.0.0.1.' });
};
