package quelea.plugin;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Failure;

/**
 * Sends this proxy's heartbeats. They bypass the report queue and ignore {@code Retry-After}, since the service
 * declares a silent proxy dead.
 */
final class Heartbeats {
  private static final long SHORTEST_PAUSE_MS = 1000;
  private static final long LONGEST_PAUSE_MS = 3000;

  private final ProxyService service;
  private final Duration period;
  private final ScheduledExecutorService clock;
  private final ErrorReporter errorReporter;

  Heartbeats(ProxyService service, Duration period, ScheduledExecutorService clock, ErrorReporter errorReporter) {
    this.service = service;
    this.period = period;
    this.clock = clock;
    this.errorReporter = errorReporter;
  }

  /** Sends a heartbeat. After a transient failure, a 429 or a 5xx, it is retried until the next heartbeat is due. */
  void send() {
    attempt(Deadline.in(period));
  }

  private void attempt(Deadline nextDue) {
    if (nextDue.hasPassed()) return;
    service.once(headers -> service.proxies.proxyHeartbeat(service.proxyId, headers)).exceptionally(error -> {
      var failure = Failure.of(error);
      errorReporter.failed("Sending a heartbeat", failure);
      if (failure.isPassing || failure.status == 429 || failure.status >= 500) {
        long pauseMs = ThreadLocalRandom.current().nextLong(SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS);
        clock.schedule(() -> attempt(nextDue), pauseMs, TimeUnit.MILLISECONDS);
      }
      return null;
    });
  }
}
