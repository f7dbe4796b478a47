import express, { type Request, type RequestHandler } from 'express';
import PQueue from 'p-queue';
import { Outage } from '../../infra/errors.ts';
import { tooLarge } from '../errors.ts';
import { sendProblem } from '../problems.ts';
import { excessIn } from './json-shape.ts';

const BODY_LIMIT = 16 * 1024;
const LARGER_LIMITS = [
  [/^\/v1\/players\/[^/]+\/preferences\/?$/i, 64 * 1024],
  [/^\/v1\/players\/lookup\/?$/i, 256 * 1024],
  [/^\/v1\/(servers\/[^/]+|proxies\/[^/]+\/reports)\/?$/i, 512 * 1024],
] as const;
const SNAPSHOT_LIMIT = 32 * 1024 * 1024;
const SNAPSHOT_PLAYERS = 100_000;
const SNAPSHOT_PATH = /^\/v1\/proxies\/[^/]+\/players\/?$/i;
const ACCEPT_PATH = /^\/v1\/players\/[^/]+\/invites\/[^/]+\/accept\/?$/i;
/** Limits concurrent decompression: a few compressed kilobytes can expand to the whole snapshot limit. */
const UNPACKED_AT_ONCE = 2;
const MAX_WAITING_TO_UNPACK = 200;

export const isSnapshot = ({ method, path }: Request): boolean => method === 'PUT' && SNAPSHOT_PATH.test(path);

function parserOf(options: NonNullable<Parameters<typeof express.json>[0]> & { limit: number }): RequestHandler {
  const parse = express.json({ ...options, strict: false });
  // Check Content-Length first: express.json has the same limit, but reads the whole body before it refuses.
  return (req, res, next) =>
    Number(req.headers['content-length']) > options.limit
      ? sendProblem(req, res, tooLarge(options.limit))
      : parse(req, res, next);
}

function refuseCostlyJson(_req: unknown, _res: unknown, json: Buffer, charset: string): void {
  if (charset !== 'utf-8') throw Object.assign(new Error('The body is not in UTF-8'), { status: 415 });
  const message = excessIn(json, SNAPSHOT_PLAYERS);
  if (message) throw Object.assign(new Error(message), { status: 400, errors: [{ path: '/body', message }] });
}

/** For a route whose body is optional: some clients send `null` or an empty form when they mean no body. */
function dropUnlessObject(req: Request): void {
  if (req.body?.constructor === Object) return;
  req.body = undefined;
  req.headers['content-type'] = undefined;
}

export function parseBodies(): RequestHandler {
  const parseOrdinary = parserOf({ limit: BODY_LIMIT });
  const larger = LARGER_LIMITS.map(([path, limit]) => ({ path, parse: parserOf({ limit }) }));
  const parseSnapshot = parserOf({ limit: SNAPSHOT_LIMIT, verify: refuseCostlyJson });
  const unpacking = new PQueue({ concurrency: UNPACKED_AT_ONCE });

  return (req, res, next) => {
    if (ACCEPT_PATH.test(req.path))
      return parseOrdinary(req, res, (error) => {
        dropUnlessObject(req);
        next(error);
      });
    if (!isSnapshot(req))
      return (larger.find(({ path }) => path.test(req.path))?.parse ?? parseOrdinary)(req, res, next);
    if (!req.headers['content-encoding']) return parseSnapshot(req, res, next);
    if (unpacking.size >= MAX_WAITING_TO_UNPACK)
      throw new Outage('unavailable', 'Too many bodies wait to be unpacked.');
    void unpacking.add(async () => {
      if (res.closed) return;
      const error = await new Promise((settle) => parseSnapshot(req, res.once('close', settle), settle));
      if (!res.closed) next(error);
    });
  };
}
