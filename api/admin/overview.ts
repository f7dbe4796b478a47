// The state of the network.

import type { Request } from 'express';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Proxies } from '../../actors/presence/proxies.ts';
import { readLoadOf } from '../../actors/presence/proxy-records.ts';
import { PAGE_SIZE, serverDeaths, serverList, serversThatAre } from '../../actors/queries/arenas.ts';
import { readCensus } from '../../actors/queries/census.ts';
import * as queries from '../../actors/queries/games.ts';
import { readIncidents } from '../../actors/records/incidents.ts';
import { readFrom } from '../../actors/records/reads.ts';
import type { Store } from '../../infra/store/store.ts';
import { TIMER_KINDS } from '../../infra/timer-kinds.ts';
import type { Timers } from '../../infra/timers.ts';
import { clashesAmong } from '../../machines/proxy/clashes.ts';
import { explainDeath, serverRow, silenceSince } from './explain-arenas.ts';
import { pagerOf } from './pager.ts';
import { TIMER_PURPOSES } from './queue-board.ts';
import { gameLink } from './tables.ts';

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

export async function overviewOf(parts: OverviewParts, req: Request) {
  const [serverPager, proxyPager] = [pagerOf(req, 'servers'), pagerOf(req, 'proxies')];
  const { store, dispatcher, proxies } = parts;
  const [[census, incidents], { lives, nowUs }, timers, games, { servers, offering }, silent, deaths] =
    await Promise.all([
      dispatcher.run((tx) => tx.read([readCensus, readIncidents(store.roughNow)])),
      proxies.list(),
      timerStates(parts),
      dispatcher.run(queries.games),
      dispatcher.run((tx) => serverList(tx, serverPager.from)),
      dispatcher.run((tx) => serversThatAre(tx, ['silent'])),
      dispatcher.run(serverDeaths),
    ]);
  const [now, { timeoutMs }] = [nowUs / 1000, proxies];
  const all = lives.map((life) => ({ ...life, ...silenceSince(life.seenUs / 1000, now, timeoutMs) }));
  // A silent proxy is on every page.
  const shown = all.filter(({ isSilent }, i) => isSilent || (i >= proxyPager.from && i < proxyPager.from + PAGE_SIZE));
  const loads = await readFrom(
    store,
    shown.map(({ proxyId }) => readLoadOf(proxyId)),
  );
  const dead = deaths.filter(({ isDead }) => isDead);
  // A game whose servers are all silent or dead has no arena in the index, and must not vanish from the page.
  const lostGames = new Set([
    ...silent.flatMap(({ arenas }) => arenas.map(({ game }) => game)),
    ...dead.flatMap((each) => each.games),
  ]);
  for (const { game } of games) lostGames.delete(game);
  const { usedBytes = 0, maxBytes = 0 } = store.connection.headroom.memory ?? {};
  return {
    now,
    timeoutMs,
    census,
    timers,
    incidents: [
      ...incidents.map((each) => ({ ...each, isOver: false })),
      ...deaths.map((each) => ({ at: each.at, text: explainDeath(each), isOver: !each.isDead })),
    ].sort((a, b) => b.at - a.at),
    games,
    gamesTable: [
      ['Game', 'Arenas', 'Free seats', 'Waiting players', 'Waiting parties', 'Arenas wanted'],
      ...games.map((each) => [
        gameLink(each.game),
        each.arenas,
        each.freeSeats,
        each.waitingPlayers,
        each.waitingParties,
        each.arenasWanted,
      ]),
      ...[...lostGames].sort().map((game) => [gameLink(game), 0, 0, 0, 0, 0]),
    ],
    dead,
    memory: {
      usedBytes,
      share: maxBytes > 0 ? usedBytes / maxBytes : undefined,
      isFull: store.connection.headroom.isFull,
    },
    proxies: shown.map((life, i) => ({ ...life, players: 0, isDead: false, ...loads[i] })),
    proxyPages: proxyPager.linksFor(all.length),
    clashes: clashesAmong(lives),
    serverPages: serverPager.linksFor(offering),
    servers: servers.map((server) => serverRow(server, now, timeoutMs)),
  };
}

export type Overview = Awaited<ReturnType<typeof overviewOf>>;
