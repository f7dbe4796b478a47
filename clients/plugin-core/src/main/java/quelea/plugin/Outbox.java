package quelea.plugin;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import quelea.common.Backoff;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Failure;
import quelea.common.Service;

/**
 * A queue that sends reports to the service in order, one request at a time. Logins, moves and disconnects of different
 * players that have piled up behind a request go together in the next. A report is dropped if it gets too old or the
 * queue is full, and a roster (the list of all players on this proxy) is sent instead. A move that is reported late
 * would warp the party to a server that its leader has already left.
 */
final class Outbox implements Runnable {
  static final int CAPACITY = 20_000;
  static final int LARGEST_BATCH = 50;

  /** {@code presence} is null for a report that cannot be part of a batch. */
  private record Report(
      Service.Request<Void> request,
      PresenceReport presence,
      Runnable onLeaving,
      Deadline deadline,
      CompletableFuture<Void> settled) {}

  private final Queue<Report> waiting = new ArrayDeque<>();
  private final Backoff backoff = Service.newBackoff();
  private final ProxyService service;
  private final Service.Request<Void> roster;
  private final Duration patience;
  private final ErrorReporter errorReporter;
  private boolean isRosterDue;
  private boolean isFinished;

  Outbox(ProxyService service, Service.Request<Void> roster, Duration patience, ErrorReporter errorReporter) {
    this.service = service;
    this.roster = roster;
    this.patience = patience;
    this.errorReporter = errorReporter;
  }

  /** Queues a report. The future completes on delivery, and fails if the report is refused or dropped. */
  CompletableFuture<Void> add(Service.Request<Void> request) {
    return add(reportOf(request));
  }

  /** Queues a report. {@code onLeaving} runs in queue order when the report is taken out, to be sent or dropped. */
  CompletableFuture<Void> add(PresenceReport report, Runnable onLeaving) {
    return add(new Report(report.alone(), report, onLeaving, Deadline.in(patience), new CompletableFuture<>()));
  }

  private synchronized CompletableFuture<Void> add(Report report) {
    if (isFinished) return CompletableFuture.failedFuture(stopping());
    if (waiting.size() == CAPACITY) giveUpOldest();
    waiting.add(report);
    notifyAll();
    return report.settled;
  }

  /**
   * Sends a roster ahead of all queued reports. That reorders no moves, since a roster lists each player's
   * {@link Presence#reportedServer}, which queued moves have not changed yet.
   */
  synchronized void sendRoster() {
    isRosterDue = true;
    notifyAll();
  }

  /** Drops all queued reports, sends a last roster, and accepts no further reports. */
  synchronized CompletableFuture<Void> finish() {
    while (!waiting.isEmpty()) waiting.remove().settled.completeExceptionally(stopping());
    var farewell = add(roster);
    isFinished = true;
    return farewell.exceptionally(givenUp -> null);
  }

  /** Sends reports until the thread is interrupted. */
  @Override
  public void run() {
    try {
      while (true) {
        // Wait out the backoff before taking the next report. A roster's deadline starts when it is taken, and could
        // otherwise pass during a pause that an earlier report caused.
        backoff.end().sleep();
        var reports = next();
        try {
          if (!sendTogether(reports)) for (var report : reports) send(report);
        } catch (InterruptedException stopped) {
          for (var report : reports) report.settled.completeExceptionally(stopping());
          throw stopped;
        }
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized List<Report> next() throws InterruptedException {
    while (waiting.isEmpty() && !isRosterDue) wait();
    while (!waiting.isEmpty() && waiting.peek().deadline.hasPassed()) giveUpOldest();
    if (isRosterDue) {
      isRosterDue = false;
      return List.of(reportOf(roster));
    }
    var batch = new ArrayList<>(List.of(takeOldest()));
    while (mayJoin(batch, waiting.peek())) batch.add(takeOldest());
    return batch;
  }

  /** A batch has one report for each player. With two moves of one player, its retry would repeat the first move. */
  private static boolean mayJoin(List<Report> batch, Report next) {
    return next != null && next.presence != null && batch.size() < LARGEST_BATCH && batch.stream().allMatch(
        report -> report.presence != null && !report.presence.playerId().equals(next.presence.playerId()));
  }

  /**
   * Returns whether the reports were delivered. A batch is retried only for a fifth of the reports' time. After that
   * each report is tried by itself, so that one that the service cannot apply holds up no report before it.
   */
  private boolean sendTogether(List<Report> reports) throws InterruptedException {
    if (reports.size() == 1) return false;
    var batch = PresenceReport.together(service, reports.stream().map(Report::presence).toList());
    try {
      var soon = Deadline.in(patience.dividedBy(5));
      var oldest = reports.get(0).deadline;
      service.until(soon.isBefore(oldest) ? soon : oldest, backoff, batch).get();
    } catch (ExecutionException refused) {
      return false;
    }
    for (var report : reports) report.settled.complete(null);
    return true;
  }

  private void send(Report report) throws InterruptedException {
    try {
      service.until(report.deadline, backoff, report.request).get();
      report.settled.complete(null);
    } catch (ExecutionException error) {
      var failure = Failure.of(error.getCause());
      errorReporter.failed("Reporting players", failure);
      // A failed roster triggers no new one: the next is sent when the stream reconnects, or within a minute.
      if (failure.isPassing && report.request != roster) sendRoster();
      report.settled.completeExceptionally(failure);
    }
  }

  private Report reportOf(Service.Request<Void> request) {
    return new Report(request, null, () -> {}, Deadline.in(patience), new CompletableFuture<>());
  }

  private Report takeOldest() {
    var report = waiting.remove();
    report.onLeaving.run();
    return report;
  }

  private void giveUpOldest() {
    isRosterDue = true;
    takeOldest().settled.completeExceptionally(Failure.passing("its turn came too late"));
  }

  private static Failure stopping() {
    return Failure.passing("the proxy is stopping");
  }
}
