// Feeds the metrics from the events that the parts of a replica emit.
import type { EventEmitter } from 'node:events';
import type { Meter } from '@opentelemetry/api';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import { PARTY } from '../../actors/kinds/party.ts';
import { readCensus } from '../../actors/queries/census.ts';
import { readServersThatAre } from '../../actors/queries/games.ts';
import { readFrom } from '../../actors/records/reads.ts';
import type { Store } from '../../infra/store/store.ts';
import { type Instruments, instrumentsOf } from '../../infra/telemetry/instruments.ts';
import type { TimerEvents, Timers } from '../../infra/timers.ts';
import type { PartyEvent } from '../../machines/party/events.ts';
import type { Admission } from '../admission.ts';
import type { Streams } from '../streams/streams.ts';
import { measureQueues } from './queue-metrics.ts';

export type { Instruments };

function countEvents(metrics: Instruments, { events, now }: { events: readonly PartyEvent[]; now: number }): void {
  for (const { type, payload, party } of events) {
    if (type === 'party.created') metrics.created.add(1);
    if (type === 'party.joined') metrics.size.record(party.members.length);
    if (type === 'party.disbanded') {
      metrics.disbanded.add(1, { reason: payload.reason });
      metrics.lifetime.record((now - party.createdAt) / 1000, { reason: payload.reason });
    }
  }
}

export interface Measured {
  readonly store: Store;
  readonly dispatcher: Dispatcher;
  readonly timers: Timers;
  readonly streams: Streams;
  readonly admission: Admission;
  readonly workers: EventEmitter<TimerEvents> | undefined;
}

export function measure(
  meter: Meter,
  { store, dispatcher, timers, streams, admission, workers }: Measured,
): Instruments {
  const metrics = instrumentsOf(meter);
  dispatcher.on('committed', (tx) => {
    for (const change of tx.changesOf(PARTY)) countEvents(metrics, change);
  });
  measureQueues(meter, metrics, dispatcher);
  store.channel.on('published', (type, isAccepted) =>
    metrics[isAccepted ? 'published' : 'unpublished'].add(1, { type }),
  );
  store.on('failed', ({ isTorn }) => metrics.failedCommits.add(1, { torn: String(isTorn) }));
  admission.on('refused', (kind) => metrics.shed.add(1, { kind }));
  dispatcher.locks.on('waited', (ms) => metrics.lockWait.record(ms / 1000));
  workers?.on('rang', (kind, lateMs) => metrics.timerLateness.record(lateMs / 1000, { kind }));
  streams.on('ended', (reason) => metrics.streamsEnded.add(1, { reason }));
  // Prometheus sees no increase in a counter that first appears at 1, and alerts depend on these counters.
  for (const reason of ['overflow', 'log-gap']) metrics.streamsEnded.add(0, { reason });
  for (const torn of ['true', 'false']) metrics.failedCommits.add(0, { torn });
  metrics.unpublished.add(0, { type: 'party.created' });
  for (const kind of ['command', 'report']) metrics.shed.add(0, { kind });

  metrics.timersOverdue.addCallback(async (result) => {
    const overdue = await timers.overdueMs().catch(() => ({}));
    for (const [kind, ms] of Object.entries<number>(overdue)) result.observe(ms / 1000, { kind });
  });
  metrics.skippedServers.addCallback(async (result) => {
    const skipped = await readFrom(store, readServersThatAre('skipped')).catch(() => []);
    for (const server of skipped) result.observe(1, { server });
  });
  metrics.storeFill.addCallback((result) => {
    const { memory } = store.connection.headroom;
    if (memory?.maxBytes) result.observe(memory.usedBytes / memory.maxBytes);
  });

  const { storeUp, storeFull, players, parties, proxies } = metrics;
  metrics.streams.addCallback((result) => result.observe(streams.size));
  meter.addBatchObservableCallback(
    async (result) => {
      const census = await readFrom(store, readCensus).catch(() => undefined);
      result.observe(storeUp, Number(await store.connection.isUp()));
      result.observe(storeFull, Number(store.connection.headroom.isFull));
      if (!census) return;
      result.observe(players, census.players);
      result.observe(parties, census.parties);
      result.observe(proxies, census.proxies);
    },
    [storeUp, storeFull, players, parties, proxies],
  );
  return metrics;
}
