import { context, ROOT_CONTEXT, SpanKind, SpanStatusCode, type Tracer, trace } from '@opentelemetry/api';
import type { RequestHandler } from 'express';
import { contextOf } from '../../infra/telemetry/tracing.ts';
import { matchOf } from '../document.ts';
import type { Instruments } from './metrics.ts';

/** A stream's duration is not a latency, and health probes would outnumber all other requests. */
const UNOBSERVED =
  /^\/(health(\/\w+)?|v1\/(events|proxies\/[^/]+\/directives|servers\/[^/]+\/parties|staff\/players\/[^/]+\/spy))\/?$/;

/** Counts, times and traces requests. Without a tracer, a caller's `traceparent` still reaches events and logs. */
export const observeRequests =
  (tracer: Tracer | undefined, metrics: Instruments | undefined): RequestHandler =>
  (req, res, next) => {
    const traceparent = req.headers.traceparent as string | undefined;
    if (!(tracer || metrics || traceparent) || UNOBSERVED.test(req.path)) return next();

    const started = performance.now();
    const caller = contextOf(traceparent);
    const span = tracer?.startSpan(req.method, { kind: SpanKind.SERVER }, caller);
    res.on('close', () => {
      const match = matchOf(req);
      const operation = match?.schema.operationId ?? 'unknown';
      const result: string = res.locals.problemCode ?? (res.writableEnded ? 'ok' : 'abandoned');
      metrics?.operations.add(1, { operation, result });
      metrics?.duration.record((performance.now() - started) / 1000, { operation });
      if (!span) return;
      // Record the route template, never the path or the query, which contain players' ids and what they type.
      const attributes = {
        'http.request.method': req.method,
        'http.route': match?.openApiRoute,
        'http.response.status_code': res.statusCode,
      };
      span.setAttributes({ ...attributes, 'quelea.result': result });
      if (match) span.updateName(`${req.method} ${match.openApiRoute}`);
      if (res.statusCode >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
    });

    const own = span ? trace.setSpan(caller, span) : caller;
    return own === ROOT_CONTEXT ? next() : context.with(own, next);
  };
