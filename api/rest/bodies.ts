import express, { type RequestHandler } from 'express';
import { tooLarge } from '../errors.ts';
import { sendProblem } from '../problems.ts';

const BODY_LIMIT = 16 * 1024;
const SNAPSHOT_LIMIT = 32 * 1024 * 1024;
const SNAPSHOT_PATH = /^\/v1\/proxies\/[^/]+\/players\/?$/i;

const parserUpTo = (limit: number): RequestHandler => {
  const parse = express.json({ limit, strict: false });
  // The parser has the same limit, but reads all that was announced before it says so.
  return (req, res, next) =>
    Number(req.headers['content-length']) > limit ? sendProblem(req, res, tooLarge(limit)) : parse(req, res, next);
};

const parseOrdinary = parserUpTo(BODY_LIMIT);
const parseSnapshot = parserUpTo(SNAPSHOT_LIMIT);

export const parseBody: RequestHandler = (req, res, next) =>
  (req.method === 'PUT' && SNAPSHOT_PATH.test(req.path) ? parseSnapshot : parseOrdinary)(req, res, next);
