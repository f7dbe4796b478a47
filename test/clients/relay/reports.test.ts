import { PrometheusExporter, PrometheusSerializer } from '@opentelemetry/exporter-prometheus';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import { expect, test } from 'vitest';
import { memoryTransport } from '../../../clients/relay/index.ts';
import { inbox, NOTICE, networkOn } from '../../support/relay.ts';

test('diagnostics and subscriptions describe the node in plain data', async () => {
  const relay = networkOn(memoryTransport()).start('lobby-1', { namespace: 'eu', role: 'paper' });
  inbox(relay);
  inbox(relay);
  relay.subscribeToAll(() => {});

  expect(relay.subscriptions()).toStrictEqual([
    { topic: 'chat:notice', contentType: 'text/plain; charset=utf-8', handlers: 2 },
    { topic: '*', contentType: '*/*', handlers: 1 },
  ]);
  expect(JSON.parse(JSON.stringify(relay.diagnostics()))).toStrictEqual({
    connected: true,
    nodeId: 'lobby-1',
    subscriptions: 3,
    queued: 0,
    busyHandlers: 0,
    role: 'paper',
    namespace: 'eu',
    channels: ['relay:eu:broadcast', 'relay:eu:paper', 'relay:eu:node:lobby-1'],
    endpoint: 'memory',
    problem: null,
    metrics: relay.metrics(),
  });
});

test('Prometheus sees the nine metrics under the names that Java nodes use', async () => {
  const exporter = new PrometheusExporter({ preventServerStart: true });
  const meter = new MeterProvider({ readers: [exporter] }).getMeter('test');
  const { join, stranger } = networkOn(memoryTransport());
  const [relay, send] = await Promise.all([join('a', { meter }), stranger()]);
  for (const to of ['broadcast', 'node:a', 'paper']) await relay.publish(NOTICE, to, 'hi');
  await send('junk');

  const page = new PrometheusSerializer().serialize((await exporter.collect()).resourceMetrics);

  const samples = page.matchAll(/^# TYPE (relay_\w+) (\w+)\n\1\S* (\d+)$/gm);
  expect(Array.from(samples, ([, name, type, value]) => `${type} ${name} ${value}`)).toEqual([
    'counter relay_messages_published_total 3',
    'counter relay_messages_received_total 2',
    'counter relay_messages_rejected_total 1',
    'counter relay_dispatch_queue_drops_total 0',
    'counter relay_handler_failures_total 0',
    'counter relay_redis_reconnects_total 0',
    'gauge relay_dispatch_queue_size 0',
    'gauge relay_redis_publisher_connected 1',
    'gauge relay_redis_subscriber_connected 1',
  ]);
});
