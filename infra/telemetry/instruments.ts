import type { Meter } from '@opentelemetry/api';

const LATENCY_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** Every metric, under its Prometheus name. No instrument has a unit, which a collector would append to the name. */
export function instrumentsOf(meter: Meter) {
  const counter = (name: string, description: string) => meter.createCounter(name, { description });
  const gauge = (name: string, description: string) => meter.createObservableGauge(name, { description });
  const histogram = (name: string, description: string, explicitBucketBoundaries = LATENCY_SECONDS) =>
    meter.createHistogram(name, { description, advice: { explicitBucketBoundaries } });

  return {
    operations: counter('quelea_party_operations_total', 'Requests, by operation and result'),
    duration: histogram('quelea_command_duration_seconds', 'The time to answer a request, by operation'),
    lockWait: histogram(
      'quelea_lock_wait_seconds',
      "The time from asking for a party's lock to having it or giving up",
    ),
    timerLateness: histogram('quelea_timer_lateness_seconds', 'How long after its deadline a timer rang, by kind'),
    timersOverdue: gauge('quelea_timers_overdue_seconds', 'How long ago the longest-waiting timer was due, by kind'),
    shed: counter('quelea_requests_shed_total', 'Requests refused because this replica was overloaded, by kind'),
    failedCommits: counter('quelea_commits_failed_total', 'Commits that the store stopped, by whether they were torn'),

    created: counter('quelea_parties_created_total', 'Parties created'),
    disbanded: counter('quelea_parties_disbanded_total', 'Parties disbanded, by reason'),
    lifetime: histogram(
      'quelea_party_lifetime_seconds',
      'The time from creation to disband, by reason',
      [10, 60, 300, 900, 1800, 3600, 7200, 14_400, 43_200],
    ),
    size: histogram('quelea_party_size', 'Members after each join', [2, 3, 4, 5, 6, 8, 12, 16, 20, 50]),

    published: counter('quelea_events_published_total', 'Events published, by type'),
    unpublished: counter('quelea_events_failed_total', 'Events that reached the log but not the channel, by type'),
    streamsEnded: counter('quelea_sse_disconnects_total', 'Streams ended, by reason'),
    streams: gauge('quelea_sse_streams', 'Open streams on this replica'),
    storeUp: gauge('quelea_store_up', '1 while this replica reaches the store, else 0'),
    storeFull: gauge('quelea_store_full', '1 while the store is full, and commands that add data are refused'),
    storeFill: gauge('quelea_store_memory_ratio', "The share of the store's memory limit that is in use"),

    parties: gauge('quelea_parties_active', 'Parties in the network'),
    players: gauge('quelea_players_online', 'Players in the network'),
    proxies: gauge('quelea_proxies_online', 'Living proxies in the network'),
    skippedServers: gauge(
      'quelea_game_server_skipped',
      '1 for each game server that is skipped for turning parties away',
    ),

    gamePlayers: gauge('quelea_game_players', 'Players in the arenas of a game'),
    waitingPlayers: gauge('quelea_queue_waiting_players', 'Players in the queue, by game'),
    waitingParties: gauge('quelea_queue_waiting_parties', 'Parties and solo players in the queue, by game'),
    arenasWanted: gauge('quelea_queue_arenas_wanted', 'The empty arenas that would seat all who wait, by game'),
    oldestTicket: gauge('quelea_queue_oldest_seconds', 'The age of the oldest ticket that waits for seats, by game'),
    queueWait: histogram(
      'quelea_queue_wait_seconds',
      "The time from asking to play to a ticket's first call, by game",
      [1, 5, 10, 20, 30, 60, 120, 180, 300, 600, 900, 1800],
    ),
    ticketsEnded: counter('quelea_queue_tickets_ended_total', 'Tickets ended, by game and reason'),
  };
}

export type Instruments = ReturnType<typeof instrumentsOf>;
