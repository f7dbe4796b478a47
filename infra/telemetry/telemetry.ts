// Starts what the settings ask for. The SDK and its exporters are not even loaded otherwise.
import { hostname } from 'node:os';
import { context, type Meter, type Tracer } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { VERSION } from '../assets.ts';
import type { Logger } from '../logger.ts';
import type { Settings } from '../settings/settings.ts';

/** Short enough that a collector that is down does not hold up a shutdown. */
const EXPORT_TIMEOUT_MS = 2000;

export interface Telemetry {
  readonly tracer?: Tracer;
  readonly meter?: Meter;
  /** Sends what is left. */
  close(): Promise<void>;
}

async function resourceOf({ serviceName, instanceId = hostname() }: Settings) {
  const { detectResources, envDetector, resourceFromAttributes } = await import('@opentelemetry/resources');
  const own = { 'service.name': serviceName, 'service.version': VERSION, 'service.instance.id': instanceId };
  return detectResources({ detectors: [envDetector] }).merge(resourceFromAttributes(own));
}

async function startTraces(settings: Settings) {
  const { BasicTracerProvider, BatchSpanProcessor } = await import('@opentelemetry/sdk-trace-base');
  const { OTLPTraceExporter } = await import('@opentelemetry/exporter-trace-otlp-grpc');
  const exporter = new OTLPTraceExporter({ url: settings.tracesUrl, timeoutMillis: EXPORT_TIMEOUT_MS });
  return new BasicTracerProvider({
    resource: await resourceOf(settings),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
}

async function startMetrics(settings: Settings) {
  const { MeterProvider, PeriodicExportingMetricReader } = await import('@opentelemetry/sdk-metrics');
  const { OTLPMetricExporter } = await import('@opentelemetry/exporter-metrics-otlp-proto');
  const exporter = new OTLPMetricExporter({ url: settings.metricsUrl, timeoutMillis: EXPORT_TIMEOUT_MS });
  const reader = new PeriodicExportingMetricReader({ exporter, exportIntervalMillis: settings.metricsStepMs });
  return new MeterProvider({ resource: await resourceOf(settings), readers: [reader] });
}

export async function startTelemetry(settings: Settings, logger: Logger): Promise<Telemetry> {
  // The one thing that replicas in a process share. It costs nothing until a request brings or starts a trace.
  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  const traces = settings.tracesExporter === 'otlp' ? await startTraces(settings) : undefined;
  const metrics = settings.metricsEnabled ? await startMetrics(settings) : undefined;
  if (traces || metrics) {
    const { setGlobalErrorHandler } = await import('@opentelemetry/core');
    setGlobalErrorHandler((err) => logger.warn({ err }, 'Telemetry could not be exported'));
  }
  return {
    tracer: traces?.getTracer('quelea', VERSION),
    meter: metrics?.getMeter('quelea', VERSION),
    close: async () => void (await Promise.allSettled([traces?.shutdown(), metrics?.shutdown()])),
  };
}
