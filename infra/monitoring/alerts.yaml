# Prometheus rules for metrics that are scraped or pushed at least every 60 s.
# docs/monitoring.md says what to do about each.
groups:
  - name: quelea
    rules:
      - alert: QueleaSilent
        expr: absent_over_time(quelea_store_up[5m])
        labels: { severity: critical }
        annotations: { summary: No metrics have come from any replica for five minutes. }

      - alert: QueleaReplicaDown
        # Matches any target that has exported Quelea's metrics in the last day, whatever its job is called.
        expr: up == 0 and on (job, instance) max_over_time(quelea_store_up[1d])
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} cannot be scraped." }

      - alert: QueleaStoreOutOfReach
        expr: quelea_store_up == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.instance }} cannot write to the store." }

      - alert: QueleaStoreFilling
        expr: max(quelea_store_memory_ratio) > 0.8
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The store is over 80% full. At 90%, commands are refused." }

      - alert: QueleaStoreFull
        expr: max(quelea_store_full) == 1
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "The store is full. Logins, invites and chat are refused." }

      - alert: QueleaCommitsFailing
        expr: sum(increase(quelea_commits_failed_total[10m])) > 0
        labels: { severity: warning }
        annotations: { summary: The store stopped a commit. }

      - alert: QueleaOverloaded
        expr: sum(rate(quelea_requests_shed_total[5m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations: { summary: Replicas refuse requests that they have no time for. }

      - alert: QueleaRequestsFailing
        expr: |
          sum(rate(quelea_party_operations_total{result=~"internal-error|unavailable|lock-timeout"}[5m]))
            / sum(rate(quelea_party_operations_total[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations: { summary: More than 1% of requests fail. }

      - alert: QueleaCommandsSlow
        expr: |
          histogram_quantile(0.99, sum by (le) (
            rate(quelea_command_duration_seconds_bucket{operation!="replaceProxyPlayers"}[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations: { summary: One command in a hundred takes over 250 ms. }

      - alert: QueleaTimersLate
        expr: histogram_quantile(0.99, sum by (le, kind) (rate(quelea_timer_lateness_seconds_bucket[5m]))) > 2.5
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.kind }} timers ring over 2.5 s late." }

      - alert: QueleaTimersOverdue
        expr: max by (kind) (quelea_timers_overdue_seconds) > 30
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.kind }} timers do not ring." }

      - alert: QueleaStreamsOverflowing
        expr: sum(increase(quelea_sse_disconnects_total{reason="overflow"}[15m])) > 3
        labels: { severity: warning }
        annotations: { summary: Clients fall too far behind on their streams. }

      - alert: QueleaEventsLost
        expr: sum(increase(quelea_sse_disconnects_total{reason="log-gap"}[10m])) > 0
        labels: { severity: warning }
        annotations: { summary: A replica lost its place in the event log. }

      - alert: QueleaGameServerSkipped
        expr: max by (server) (quelea_game_server_skipped) == 1
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.server }} turns parties away, and gets no players." }

      - alert: QueleaQueueStuck
        expr: |
          max by (game) (quelea_queue_oldest_seconds) > 600
            unless sum by (game) (increase(quelea_queue_tickets_ended_total{reason="placed"}[10m])) > 0
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "Players wait for {{ $labels.game }}, and its queue has not moved for ten minutes." }
