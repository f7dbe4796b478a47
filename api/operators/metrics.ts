// Feeds the metrics from what the parts of a replica say that they have done.
import type { EventEmitter } from 'node:events';
import type { Meter } from '@opentelemetry/api';
import { censusOf } from '../../actors/census.ts';
import type { CommandPath } from '../../actors/command-path.ts';
import { instrumentsOf } from '../../infra/telemetry/instruments.ts';
import type { TimerEvents } from '../../infra/timers.ts';
import type { Turn } from '../../machines/outcomes.ts';
import type { Streams } from '../streams/streams.ts';

export type Instruments = ReturnType<typeof instrumentsOf>;

function countFacts(metrics: Instruments, { facts, now }: Turn, unpublished: number[]): void {
  for (const [i, { type, payload, party }] of facts.entries()) {
    if (type.startsWith('party.')) (unpublished.includes(i) ? metrics.unpublished : metrics.published).add(1, { type });
    if (type === 'party.created') metrics.created.add(1);
    if (type === 'party.joined') metrics.size.record(party.members.length);
    if (type === 'party.disbanded') {
      metrics.disbanded.add(1, { reason: payload.reason });
      metrics.lifetime.record((now - party.createdAt) / 1000, { reason: payload.reason });
    }
  }
}

export function measure(
  meter: Meter,
  path: CommandPath,
  streams: Streams,
  workers: EventEmitter<TimerEvents> | undefined,
): Instruments {
  const metrics = instrumentsOf(meter);
  path.on('committed', (turn, unpublished) => countFacts(metrics, turn, unpublished));
  path.locks.on('waited', (ms) => metrics.lockWait.record(ms / 1000));
  workers?.on('rang', (kind, lateMs) => metrics.timerLateness.record(lateMs / 1000, { kind }));
  streams.on('ended', (reason) => metrics.streamsEnded.add(1, { reason }));
  // Prometheus sees no increase in a counter that first appears at 1, and alerts hang on these.
  for (const reason of ['overflow', 'log-gap']) metrics.streamsEnded.add(0, { reason });

  const { storeUp, players, parties, proxies } = metrics;
  metrics.streams.addCallback((result) => result.observe(streams.size));
  meter.addBatchObservableCallback(
    async (result) => {
      const census = await censusOf(path.store).catch(() => undefined);
      result.observe(storeUp, census && path.store.connection.steadyForMs > 0 ? 1 : 0);
      if (!census) return;
      result.observe(players, census.players);
      result.observe(parties, census.parties);
      result.observe(proxies, census.proxies);
    },
    [storeUp, players, parties, proxies],
  );
  return metrics;
}
