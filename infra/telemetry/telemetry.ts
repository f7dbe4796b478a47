// Starts tracing and metrics if the settings enable them. Otherwise the SDK and its exporters are not even loaded.
import { hostname } from 'node:os';
import { context, type Meter, type Tracer } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import type { MetricReader } from '@opentelemetry/sdk-metrics';
import { VERSION } from '../assets.ts';
import type { Logger } from '../logger.ts';
import type { Settings } from '../settings/table.ts';

/** Short enough that a collector that is down does not hold up a shutdown. */
const EXPORT_TIMEOUT_MS = 2000;

export interface Telemetry {
  readonly tracer?: Tracer;
  readonly meter?: Meter;
  /** Flushes pending spans and metrics. */
  close(): Promise<void>;
}

async function resourceOf({ serviceName, instanceId = hostname() }: Settings) {
  const { detectResources, envDetector, resourceFromAttributes } = await import('@opentelemetry/resources');
  const own = { 'service.name': serviceName, 'service.version': VERSION, 'service.instance.id': instanceId };
  return detectResources({ detectors: [envDetector] }).merge(resourceFromAttributes(own));
}

async function otlpExporter({ tracesUrl, tracesProtocol }: Settings, logger: Logger) {
  if (tracesProtocol.toLowerCase() !== 'grpc')
    logger.warn({ protocol: tracesProtocol }, 'Traces go over gRPC, whatever OTEL_EXPORTER_OTLP_PROTOCOL says');
  const { OTLPTraceExporter } = await import('@opentelemetry/exporter-trace-otlp-grpc');
  return new OTLPTraceExporter({ url: tracesUrl, timeoutMillis: EXPORT_TIMEOUT_MS });
}

async function startTraces(settings: Settings, logger: Logger) {
  const names = settings.tracesExporters.filter((name) => name !== 'none');
  if (names.length === 0) return undefined;
  const { BasicTracerProvider, BatchSpanProcessor, ConsoleSpanExporter } = await import(
    '@opentelemetry/sdk-trace-base'
  );
  const exporters = [];
  for (const name of names) {
    if (name === 'otlp') exporters.push(await otlpExporter(settings, logger));
    else if (name === 'console' || name === 'logging') exporters.push(new ConsoleSpanExporter());
    // Not an error: a platform sets these variables for all its services alike.
    else logger.warn({ exporter: name }, 'OTEL_TRACES_EXPORTER names an exporter other than otlp, console or none');
  }
  if (exporters.length === 0) return undefined;
  return new BasicTracerProvider({
    resource: await resourceOf(settings),
    spanProcessors: exporters.map((exporter) => new BatchSpanProcessor(exporter)),
  });
}

async function pushingReader({ metricsUrl, metricsStepMs }: Settings) {
  const { PeriodicExportingMetricReader } = await import('@opentelemetry/sdk-metrics');
  const { OTLPMetricExporter } = await import('@opentelemetry/exporter-metrics-otlp-proto');
  const exporter = new OTLPMetricExporter({ url: metricsUrl, timeoutMillis: EXPORT_TIMEOUT_MS });
  return new PeriodicExportingMetricReader({ exporter, exportIntervalMillis: metricsStepMs });
}

async function startScraping({ metricsAddress, mode }: Settings) {
  if (!metricsAddress) return undefined;
  const { serveMetrics } = await import('./scrape-server.ts');
  return serveMetrics(mode === 'dev' ? { ...metricsAddress, host: '127.0.0.1' } : metricsAddress);
}

async function startMetrics(settings: Settings, scraped: MetricReader | undefined) {
  const pushed = settings.metricsEnabled ? await pushingReader(settings) : undefined;
  const readers = [pushed, scraped].filter((reader) => reader !== undefined);
  if (readers.length === 0) return undefined;
  const { AggregationTemporality, InstrumentType, MeterProvider } = await import('@opentelemetry/sdk-metrics');
  // Without DELTA, a replica that has lost the store would repeat its last gauge values, and pin the network's `max`.
  for (const reader of readers) {
    const usual = reader.selectAggregationTemporality.bind(reader);
    reader.selectAggregationTemporality = (type) =>
      type === InstrumentType.OBSERVABLE_GAUGE ? AggregationTemporality.DELTA : usual(type);
  }
  return new MeterProvider({ resource: await resourceOf(settings), readers });
}

export async function startTelemetry(settings: Settings, logger: Logger): Promise<Telemetry> {
  // The only state shared by replicas in one process. It costs nothing until a request carries or starts a trace.
  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  const traces = await startTraces(settings, logger);
  const scraping = await startScraping(settings);
  const metrics = await startMetrics(settings, scraping?.reader);
  if (traces || metrics) {
    const { setGlobalErrorHandler } = await import('@opentelemetry/core');
    setGlobalErrorHandler((err) => logger.warn({ err }, 'Telemetry could not be exported'));
  }
  return {
    tracer: traces?.getTracer('quelea', VERSION),
    meter: metrics?.getMeter('quelea', VERSION),
    async close() {
      scraping?.close();
      await Promise.allSettled([traces?.shutdown(), metrics?.shutdown()]);
    },
  };
}
