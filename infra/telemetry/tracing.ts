import {
  type Context,
  context,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  type SpanOptions,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';

const TRACEPARENT = /^[\da-f]{2}-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})/;

/** The context that a W3C `traceparent` stands for; an empty one, if it is absent or malformed. */
export function contextOf(traceparent: string | undefined): Context {
  const [, traceId = '', spanId = '', flags = ''] = TRACEPARENT.exec(traceparent ?? '') ?? [];
  const remote = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: true };
  return isSpanContextValid(remote) ? trace.setSpanContext(ROOT_CONTEXT, remote) : ROOT_CONTEXT;
}

export const currentSpan = () => trace.getSpanContext(context.active());

/** What events, jobs and announcements carry, so that their part joins the trace. */
export function currentTraceparent(): string | undefined {
  const span = currentSpan();
  return span && `00-${span.traceId}-${span.spanId}-${span.traceFlags.toString(16).padStart(2, '0')}`;
}

/**
 * Runs `work` in a span, or just runs it while there is no tracer. Spans are made by hand, and hold ids and codes
 * only: automatic instrumentation would record the scripts' arguments, which are names and chat.
 */
export function traced<T>(
  tracer: Tracer | undefined,
  name: string,
  work: (span?: Span) => Promise<T>,
  options: SpanOptions = {},
  parent?: Context,
): Promise<T> {
  if (!tracer) return work();
  return tracer.startActiveSpan(name, options, parent ?? context.active(), async (span) => {
    try {
      return await work(span);
    } catch (error) {
      span
        .setStatus({ code: SpanStatusCode.ERROR })
        .setAttribute('error.type', error instanceof Error ? error.name : 'unknown');
      throw error;
    } finally {
      span.end();
    }
  });
}
