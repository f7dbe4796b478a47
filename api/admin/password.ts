// The password of the admin pages. Wrong guesses are limited, in a way that does not lock the operator out.
import { hash, randomUUID, scryptSync, timingSafeEqual } from 'node:crypto';
import basicAuth from 'basic-auth';
import cookieParser from 'cookie-parser';
import type { RequestHandler } from 'express';
import { LRUCache } from 'lru-cache';
import proxyAddr from 'proxy-addr';
import type { Logger } from '../../infra/logger.ts';
import { sendProblem } from '../problems.ts';

const GUESS_WINDOW_MS = 60_000;
const GUESSES_PER_CLIENT = 10;
/** This limit also holds for a guesser who has many addresses, or who forges `X-Forwarded-For` from a private one. */
const GUESSES_OF_STRANGERS = 100;
const ALL_STRANGERS = '*';

/** Marks a browser that has given the right password. It opens nothing: the browser only gets a limit of its own. */
const KNOWN_BROWSER = 'quelea_browser';
const COOKIE_OPTIONS = {
  signed: true,
  httpOnly: true,
  sameSite: 'lax',
  path: '/admin',
  maxAge: 365 * 86_400_000,
} as const;

const isGateway = proxyAddr.compile(['loopback', 'uniquelocal']);

const digest = (text: string) => hash('sha256', text, 'buffer');

export function requireAdmin(password: string, logger: Logger): RequestHandler[] {
  const guesses = new LRUCache<string, number>({ max: 1000, ttl: GUESS_WINDOW_MS, noUpdateTTL: true });

  const checkPassword: RequestHandler = (req, res, next) => {
    const [address, browser] = [proxyAddr(req, isGateway), req.signedCookies[KNOWN_BROWSER]];
    const client = browser ? `browser ${browser}` : `address ${address}`;
    const limits = new Map([[client, GUESSES_PER_CLIENT]]);
    if (!browser) limits.set(ALL_STRANGERS, GUESSES_OF_STRANGERS);
    // The right password is refused too, or the answer would still reveal whether a guess was right.
    const [spent] = [...limits].find(([key, limit]) => (guesses.get(key) ?? 0) >= limit) ?? [];
    if (spent !== undefined) {
      const retryAfterMs = guesses.getRemainingTTL(spent);
      return sendProblem(req, res, { refused: 'too-many-requests', detail: 'Too many wrong passwords.', retryAfterMs });
    }

    const given = basicAuth(req);
    if (given?.name === 'admin' && timingSafeEqual(digest(given.pass), digest(password))) {
      if (!browser) res.cookie(KNOWN_BROWSER, randomUUID(), COOKIE_OPTIONS);
      return next();
    }
    if (given) {
      for (const key of limits.keys()) guesses.set(key, (guesses.get(key) ?? 0) + 1);
      logger.warn({ address, guesses: guesses.get(client) }, 'A wrong password was tried for /admin');
    }
    res.set('WWW-Authenticate', 'Basic realm="Quelea", charset="UTF-8"');
    sendProblem(req, res, { refused: 'unauthorized', detail: 'Log in as admin, with QUELEA_ADMIN_PASSWORD.' });
  };

  // Every replica derives the same key. The slow hash keeps a stolen cookie from being a quick test for passwords.
  return [cookieParser(scryptSync(password, KNOWN_BROWSER, 32).toString('hex')), checkPassword];
}
