// Whatever is thrown on the way through Express ends here, as a problem document.
import type { ErrorRequestHandler, RequestHandler } from 'express';
import { Outage } from '../infra/errors.ts';
import type { Logger } from '../infra/logger.ts';
import { PATTERN_MEANINGS } from './document.ts';
import { newTraceId, type Problem, sendProblem } from './problems.ts';

/** What the validator and the body parser throw. */
interface HttpError extends Error {
  status?: number;
  type?: string;
  limit?: number;
  headers?: Record<string, string>;
  errors?: { path: string; message: string }[];
}

export const tooLarge = (limit: number | undefined): Problem => ({
  refused: 'payload-too-large',
  detail: `The body is over this route's limit of ${limit} bytes.`,
});

export function invalid(errors: { field: string; message: string }[]): Problem {
  const detail = `${errors.map(({ field, message }) => `${field} ${message}`).join('; ')}.`;
  return { refused: 'validation-failed', detail, errors };
}

function fieldError({ path, message }: { path: string; message: string }) {
  // "/body/3/name" is "[3].name".
  const field = path
    .replace(/^\/(body|params|query|headers)\/?/, '')
    .replaceAll(/(^|\/)(\d+)/g, '[$2]')
    .replaceAll('/', '.');
  const meaning = PATTERN_MEANINGS.get(/^must match pattern "(.*)"$/.exec(message)?.[1] ?? '');
  const plain = message.startsWith('must have required property') ? 'is required' : message.replace('NOT', 'not');
  return { field: field || 'body', message: meaning ? `must be ${meaning}` : plain };
}

function badRequest(error: HttpError): Problem {
  if (error.errors) return invalid(error.errors.map(fieldError));
  const message = error.type === 'entity.parse.failed' ? 'is not valid JSON' : 'could not be read';
  return invalid([{ field: 'body', message: `${message} (${error.message})` }]);
}

function problemOf(error: HttpError): Problem {
  if (error instanceof Outage) return { refused: error.code, detail: error.message, retryAfterMs: 1000 };
  switch (error.status) {
    case 400:
      return badRequest(error);
    case 404:
      return { refused: 'not-found' };
    case 405:
      return { refused: 'method-not-allowed', detail: `This route takes ${error.headers?.Allow} only.` };
    case 412:
      return { refused: 'precondition-failed', detail: 'The file is not the one that the request asks for.' };
    case 413:
      return tooLarge(error.limit);
    case 415:
      return { refused: 'unsupported-media-type' };
    default:
      return { refused: 'internal-error' };
  }
}

/** The query parser would accept bad percent-encoding, and quietly turn it into another proxy's or connection's id. */
export const requireSoundUrl: RequestHandler = (req, res, next) => {
  if (!req.url.includes('%')) return next();
  for (const [i, part] of req.url.split('?').entries()) {
    try {
      decodeURIComponent(part);
    } catch {
      return sendProblem(
        req,
        res,
        invalid([{ field: i === 0 ? 'path' : 'query', message: 'has bad percent-encoding' }]),
      );
    }
  }
  next();
};

export const answerErrors =
  (logger: Logger): ErrorRequestHandler =>
  (err: HttpError, req, res, _next) => {
    const problem = problemOf(err);
    const traceId = newTraceId();
    // The path only: a query string may hold anything.
    const fields = { err, traceId, method: req.method, path: req.path };
    if (problem.refused === 'internal-error') logger.error(fields, 'A request failed');
    else if (err instanceof Outage) logger.debug(fields, 'A request met an outage');

    if (res.headersSent) res.destroy();
    else sendProblem(req, res.set(err.headers ?? {}), problem, traceId);
  };
