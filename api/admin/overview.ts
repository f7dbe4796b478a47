// The state of the network, and what in it needs an operator.

import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Proxies } from '../../actors/presence/proxies.ts';
import { readCensus } from '../../actors/queries/census.ts';
import * as queries from '../../actors/queries/games.ts';
import { readIncidents } from '../../actors/records/incidents.ts';
import type { Store } from '../../infra/store/store.ts';
import { TIMER_KINDS, type Timers } from '../../infra/timers.ts';
import { isAwaited } from '../../machines/game-server/holds.ts';
import { statusOf } from '../../machines/game-server/skipping.ts';
import { clashesAmong } from '../../machines/proxy/clashes.ts';
import { OVERDUE_MS } from '../health.ts';
import { TIMER_PURPOSES } from './queue-board.ts';
import { exactly, roughly } from './time-spans.ts';

/** A share of the proxy timeout. Three heartbeats fit into a timeout, so by then one is missing. */
const SILENT_FROM = 0.5;
const FILLING_FROM = 0.75;
const FRESH_INCIDENT_MS = 3_600_000;

export interface OverviewParts {
  readonly store: Store;
  readonly dispatcher: Dispatcher;
  readonly proxies: Proxies;
  readonly timers: Timers;
}

async function timerStates({ store, timers }: OverviewParts) {
  const overdueMs = await timers.overdueMs();
  const stateOf = async (kind: (typeof TIMER_KINDS)[number]) => {
    const queue = timers.queues[kind];
    const [{ delayed = 0, waiting = 0, failed = 0 }, isPaused] = await store.connection.call(
      Promise.all([queue.getJobCounts('delayed', 'waiting', 'failed'), queue.isPaused()]),
    );
    return { kind, purpose: TIMER_PURPOSES[kind], delayed, waiting, failed, isPaused, overdueMs: overdueMs[kind] };
  };
  return Promise.all(TIMER_KINDS.map(stateOf));
}

export async function overviewOf(parts: OverviewParts) {
  const { store, dispatcher, proxies } = parts;
  const [[census, incidents], { lives, nowUs }, timers, games, servers] = await Promise.all([
    dispatcher.run((tx) => tx.read([readCensus, readIncidents(store.roughNow)])),
    proxies.list(),
    timerStates(parts),
    dispatcher.run(queries.games),
    dispatcher.run(queries.gameServers),
  ]);
  const [now, { timeoutMs }] = [nowUs / 1000, proxies];
  const silence = (seenAt: number) => ({ silentMs: now - seenAt, isSilent: now - seenAt > SILENT_FROM * timeoutMs });
  const { usedBytes = 0, maxBytes = 0 } = store.connection.headroom.memory ?? {};
  return {
    now,
    timeoutMs,
    census,
    timers,
    incidents,
    games,
    memory: {
      usedBytes,
      share: maxBytes > 0 ? usedBytes / maxBytes : undefined,
      isFull: store.connection.headroom.isFull,
    },
    proxies: lives.map((life) => ({ ...life, ...silence(life.seenUs / 1000) })),
    servers: servers.map((server) => ({
      name: server.name,
      status: statusOf(server),
      isDrained: server.isDrained === true,
      held: server.holds.filter(isAwaited).length,
      ...silence((server.lease?.until ?? 0) - timeoutMs),
    })),
  };
}

export type Overview = Awaited<ReturnType<typeof overviewOf>>;

export interface Trouble {
  readonly text: string;
  /** A button, and the path that it posts to. */
  readonly remedy?: readonly [label: string, path: string];
}

export function* troublesIn({
  now,
  timeoutMs,
  memory,
  proxies,
  servers,
  timers,
  incidents,
}: Overview): Generator<Trouble> {
  if (memory.isFull) yield { text: 'The store is full, and refuses logins, invites and chat. Give it more memory.' };
  else if ((memory.share ?? 0) >= FILLING_FROM)
    yield { text: 'The store is filling up. At 90% it refuses logins, invites and chat.' };

  const limit = exactly(timeoutMs);
  for (const { proxyId, silentMs, isSilent, players } of proxies) {
    const end =
      silentMs < timeoutMs
        ? `At ${limit}, its players are disconnected`
        : 'Its players stay while the fault may be on our side';
    if (isSilent && players > 0)
      yield { text: `Proxy ${proxyId} has been silent for ${roughly(silentMs)}. ${end}: ${players}.` };
  }
  for (const { name, proxyIds } of clashesAmong(proxies))
    yield {
      text: `${proxyIds.length} proxies run under the name ${name}: ${proxyIds.join(', ')}. Give each its own proxy-id.`,
    };
  for (const { name, status, silentMs, isSilent } of servers) {
    const end =
      status === 'silent'
        ? 'It gets no players, and its matches stay protected while the fault may be on our side'
        : `At ${limit}, it gets no more players`;
    if (isSilent) yield { text: `Game server ${name} has been silent for ${roughly(silentMs)}. ${end}.` };
    if (status === 'skipped')
      yield {
        text: `Game server ${name} has turned several parties away, and is skipped until a player gets in. Check that it is up, and that all proxies know it by that name.`,
      };
  }

  for (const { kind, isPaused, overdueMs, failed } of timers) {
    if (isPaused)
      yield { text: `The ${kind} timers are paused.`, remedy: ['Resume them', `/admin/timers/${kind}/resume`] };
    else if (overdueMs > OVERDUE_MS)
      yield { text: `The ${kind} timers are ${roughly(overdueMs)} overdue. See the replicas' logs.` };
    if (failed > 0)
      yield {
        text: `Some ${kind} timers were given up: ${failed}.`,
        remedy: ['Try them again', `/admin/timers/${kind}/retry`],
      };
  }
  for (const { at, text } of incidents.filter((each) => now - each.at < FRESH_INCIDENT_MS).slice(0, 3))
    yield { text: `${roughly(now - at)} ago: ${text}` };
}
