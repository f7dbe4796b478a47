// What waits for each game, for operators and autoscalers.
import type { Meter } from '@opentelemetry/api';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { TICKET } from '../../actors/kinds/ticket.ts';
import { games } from '../../actors/queries/games.ts';
import { readClasses } from '../../actors/records/queue-index.ts';
import { ifReadable } from '../../actors/records/reads.ts';
import type { Instruments } from '../../infra/telemetry/instruments.ts';

/** Game servers choose the names, so one that invents names must not fill Prometheus. */
export const MOST_GAMES_LABELLED = 200;
/** No game can have this name. */
const OTHER_GAMES = '(other)';

/** The games with most players who wait, and then with most who play. It reads one ticket of each class, not all. */
async function busiestGames(tx: Transaction) {
  const busiest = (await games(tx))
    .toSorted((a, b) => b.waitingPlayers - a.waitingPlayers || b.players - a.players)
    .slice(0, MOST_GAMES_LABELLED);
  const names = new Set(busiest.map(({ game }) => game));
  const classes = (await tx.read(readClasses())).filter(({ game, isWaiting }) => isWaiting && names.has(game));
  // A class's rank would save these reads, but it includes the head start.
  const oldest = await tx.read(classes.map(({ ticketId }) => ifReadable(TICKET.read({ id: ticketId }))));
  return busiest.map((each) => {
    const waitsMs = oldest.map((ticket) => (ticket?.game === each.game ? tx.now - ticket.since : 0));
    return { ...each, oldestSeconds: Math.max(0, ...waitsMs) / 1000 };
  });
}

export function measureQueues(meter: Meter, metrics: Instruments, dispatcher: Dispatcher): void {
  // Unlike a gauge, a counter keeps each of its labels until the process ends.
  const counted = new Set<string>();
  function labelOf(game: string): string {
    if (counted.size < MOST_GAMES_LABELLED) counted.add(game);
    return counted.has(game) ? game : OTHER_GAMES;
  }

  dispatcher.on('committed', (tx) => {
    for (const { before, after, now } of tx.changesOf(TICKET)) {
      if (before.calls === 0 && after.calls > 0)
        metrics.queueWait.record(Math.max(now - after.since, 0) / 1000, { game: labelOf(after.game) });
      if (after.ending && !before.ending)
        metrics.ticketsEnded.add(1, { game: labelOf(after.game), reason: after.ending });
    }
  });

  const gauges = {
    players: metrics.gamePlayers,
    waitingPlayers: metrics.waitingPlayers,
    waitingParties: metrics.waitingParties,
    arenasWanted: metrics.arenasWanted,
    oldestSeconds: metrics.oldestTicket,
  };
  meter.addBatchObservableCallback(async (result) => {
    for (const { game, ...values } of await dispatcher.run(busiestGames).catch(() => [])) {
      for (const [field, gauge] of Object.entries(gauges))
        result.observe(gauge, values[field as keyof typeof gauges], { game });
      // Prometheus sees no increase in a counter that first appears at 1, and would take the queue to stand still.
      if (values.waitingParties > 0) metrics.ticketsEnded.add(0, { game: labelOf(game), reason: 'placed' });
    }
  }, Object.values(gauges));
}
