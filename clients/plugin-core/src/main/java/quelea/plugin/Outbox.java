package quelea.plugin;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import quelea.common.Backoff;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Failure;
import quelea.common.Service;

/**
 * A queue that sends reports to the service one at a time, in order. A report is dropped if it gets too old or the
 * queue is full, and a roster (the list of all players on this proxy) is sent instead. A move that is reported late
 * would warp the party to a server that its leader has already left.
 */
final class Outbox implements Runnable {
  static final int CAPACITY = 20_000;

  private record Report(
      Service.Request<Void> request, Runnable onLeaving, Deadline deadline, CompletableFuture<Void> settled) {}

  private final Queue<Report> waiting = new ArrayDeque<>();
  private final Backoff backoff = Service.newBackoff();
  private final Service service;
  private final Service.Request<Void> roster;
  private final Duration patience;
  private final ErrorReporter errorReporter;
  private boolean isRosterDue;
  private boolean isFinished;

  Outbox(Service service, Service.Request<Void> roster, Duration patience, ErrorReporter errorReporter) {
    this.service = service;
    this.roster = roster;
    this.patience = patience;
    this.errorReporter = errorReporter;
  }

  /** Queues a report. The future completes on delivery, and fails if the report is refused or dropped. */
  CompletableFuture<Void> add(Service.Request<Void> request) {
    return add(request, () -> {});
  }

  /** Queues a report. {@code onLeaving} runs in queue order when the report is taken out, to be sent or dropped. */
  synchronized CompletableFuture<Void> add(Service.Request<Void> request, Runnable onLeaving) {
    if (isFinished) return CompletableFuture.failedFuture(stopping());
    if (waiting.size() == CAPACITY) giveUpOldest();
    var report = reportOf(request, onLeaving);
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
        send(next());
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized Report next() throws InterruptedException {
    while (waiting.isEmpty() && !isRosterDue) wait();
    while (!waiting.isEmpty() && waiting.peek().deadline.hasPassed()) giveUpOldest();
    if (!isRosterDue) return takeOldest();
    isRosterDue = false;
    return reportOf(roster, () -> {});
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
    } catch (InterruptedException stopped) {
      report.settled.completeExceptionally(stopping());
      throw stopped;
    }
  }

  private Report reportOf(Service.Request<Void> request, Runnable onLeaving) {
    return new Report(request, onLeaving, Deadline.in(patience), new CompletableFuture<>());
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
