import {
  type Context,
  context,
  defaultTextMapGetter,
  defaultTextMapSetter,
  ROOT_CONTEXT,
  type Span,
  type SpanOptions,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';

const propagator = new W3CTraceContextPropagator();

/** The context that a W3C `traceparent` stands for; an empty one, if it is absent or malformed. */
export const contextOf = (traceparent: string | undefined): Context =>
  propagator.extract(ROOT_CONTEXT, { traceparent }, defaultTextMapGetter);

export const currentSpan = () => trace.getSpanContext(context.active());

/** The `traceparent` that events, jobs and announcements carry, so that their handling joins the current trace. */
export function currentTraceparent(): string | undefined {
  const carrier: { traceparent?: string } = {};
  propagator.inject(context.active(), carrier, defaultTextMapSetter);
  return carrier.traceparent;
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
