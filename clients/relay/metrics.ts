import type { BatchObservableCallback, Meter } from '@opentelemetry/api';

const COUNTERS = {
  relay_messages_published_total: 'Publishes that Redis acknowledged',
  relay_messages_received_total: 'Envelopes that passed the checks, with or without a subscriber',
  relay_messages_rejected_total: 'Failed checks and, per subscription, wrong content types and refused payloads',
  relay_dispatch_queue_drops_total: 'Deliveries refused by a full queue',
  relay_handler_failures_total: 'Handlers that threw',
  relay_redis_reconnects_total: 'Successful subscriptions after the first',
};

const GAUGES = {
  relay_dispatch_queue_size: 'Deliveries waiting for a handler',
  relay_redis_publisher_connected: '1 while the node can publish, else 0',
  relay_redis_subscriber_connected: '1 while the node is subscribed, else 0',
};

export type RelayMetrics = Record<keyof typeof COUNTERS | keyof typeof GAUGES, number>;

/** Reports `read()` at each collection, until the returned function is called. */
export function observeMetrics(meter: Meter, read: () => RelayMetrics): () => void {
  // No instrument has a unit, which a collector would append to its Prometheus name.
  const instruments = new Map([
    ...Object.entries(COUNTERS).map(
      ([name, description]) => [name, meter.createObservableCounter(name, { description })] as const,
    ),
    ...Object.entries(GAUGES).map(
      ([name, description]) => [name, meter.createObservableGauge(name, { description })] as const,
    ),
  ]);
  const report: BatchObservableCallback = (result) => {
    const values = read();
    for (const [name, instrument] of instruments) result.observe(instrument, values[name as keyof RelayMetrics]);
  };
  meter.addBatchObservableCallback(report, [...instruments.values()]);
  return () => meter.removeBatchObservableCallback(report, [...instruments.values()]);
}
