package quelea.plugin;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Failure;

/** Heartbeats wait for no report and heed no Retry-After: a proxy that keeps quiet is declared dead. */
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

  /** One that fails is tried again until the next is due. */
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
