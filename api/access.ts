import { hash, timingSafeEqual } from 'node:crypto';
import basicAuth from 'basic-auth';
import type { RequestHandler, Response } from 'express';
import type { Authenticator, Client } from '../infra/auth/authenticator.ts';
import { isLoopback } from '../infra/loopback.ts';
import { sendProblem } from './problems.ts';

const ANYONE: Client = { id: 'dev' };

export const clientOf = (res: Response): Client => res.locals.client ?? ANYONE;

export const requireToken =
  (authenticator: Authenticator): RequestHandler =>
  async (req, res, next) => {
    if (req.path === '/health') return next();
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

/** Browsers send stored passwords, and reach loopback, on behalf of any site. Other clients send neither header. */
export const refuseOtherSites: RequestHandler = (req, res, next) => {
  const { origin, host, 'sec-fetch-site': site } = req.headers;
  const isOurs = site ? site === 'same-origin' : origin === undefined || origin.split('://')[1] === host;
  if (isOurs || req.method === 'GET' || req.method === 'HEAD') return next();
  sendProblem(req, res, { refused: 'forbidden', reason: 'Another site may not change anything here.' });
};

const digest = (text: string) => hash('sha256', text, 'buffer');

export const requireAdmin =
  (password: string): RequestHandler =>
  (req, res, next) => {
    const given = basicAuth(req);
    if (given?.name === 'admin' && timingSafeEqual(digest(given.pass), digest(password))) return next();
    res.set('WWW-Authenticate', 'Basic realm="Quelea", charset="UTF-8"');
    sendProblem(req, res, { refused: 'unauthorized', reason: 'Log in as admin, with QUELEA_ADMIN_PASSWORD.' });
  };
