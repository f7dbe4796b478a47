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
 * Sends reports one at a time and in order, so that none overtakes another. One that gets too old, or is crowded out,
 * is given up, and a roster makes up for it: a move that is told of late would warp a party to where its leader was.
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

  /** Completes when the report has been delivered, and fails if it is refused or given up. */
  CompletableFuture<Void> add(Service.Request<Void> request) {
    return add(request, () -> {});
  }

  /** {@code onLeaving} runs in the queue's order as the report leaves it, whether to be sent or to be given up. */
  synchronized CompletableFuture<Void> add(Service.Request<Void> request, Runnable onLeaving) {
    if (isFinished) return CompletableFuture.failedFuture(stopping());
    if (waiting.size() == CAPACITY) giveUpOldest();
    var report = reportOf(request, onLeaving);
    waiting.add(report);
    notifyAll();
    return report.settled;
  }

  /** The roster goes ahead of whatever waits. It knows of no move that waits, so it overtakes none. */
  synchronized void sendRoster() {
    isRosterDue = true;
    notifyAll();
  }

  /** Sends a roster in place of all that waits. */
  synchronized CompletableFuture<Void> finish() {
    while (!waiting.isEmpty()) waiting.remove().settled.completeExceptionally(stopping());
    var farewell = add(roster);
    isFinished = true;
    return farewell.exceptionally(givenUp -> null);
  }

  /** Runs until it is interrupted. */
  @Override
  public void run() {
    try {
      while (true) {
        // Before the next is taken, or a roster's time would run out in the pause that an earlier report began.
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
      // A roster that fails is not made up for: the next comes with the stream, or within a minute.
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
