import { once } from 'node:events';
import { createServer } from 'node:http';
import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { SetupError } from '../errors.ts';
import type { Address } from '../settings/values.ts';

/** Connections are limited because each scrape reads the store and needs no token. */
const MAX_CONNECTIONS = 16;

/** Serves `/metrics`. The exporter's own server answers 400 on any IPv6 address, and has no connection limit. */
export async function serveMetrics({ host, port }: Address) {
  const reader = new PrometheusExporter({ preventServerStart: true, withoutScopeInfo: true });
  const server = createServer({ requestTimeout: 5000, connectionsCheckingInterval: 5000 }, (req, res) => {
    if (req.url?.split('?')[0] === '/metrics') reader.getMetricsRequestHandler(req, res);
    else res.writeHead(404).end('The metrics are at /metrics.\n');
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen({ host, port }), 'listening').catch(({ code }) => {
    throw new SetupError(`Cannot serve metrics on ${host}, port ${port} (${code}). Change QUELEA_METRICS_LISTEN.`);
  });
  return { reader, close: () => server.close().closeAllConnections() };
}
