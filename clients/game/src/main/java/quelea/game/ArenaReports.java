package quelea.game;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import quelea.client.api.GamesApi;
import quelea.client.model.ArenaReport;
import quelea.common.Backoff;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Failure;
import quelea.common.Service;

/** Reports this server's latest arenas, one request at a time. A server that has never had an arena sends nothing. */
final class ArenaReports implements Runnable {
  static final int MAX_ARENAS = 1000;

  private final CompletableFuture<Void> withdrawn = new CompletableFuture<>();
  private final Backoff backoff = Service.newBackoff();
  private final PendingChanges pending = new PendingChanges();
  /** Tells the service that the server has restarted, which ends a drain that was meant for the previous run. */
  private final String runId = UUID.randomUUID().toString();
  private final Drain drain;
  private final Service service;
  private final GamesApi games;
  private final String server;
  private final Duration heartbeat;
  private final LongSupplier clockMs;
  private final ErrorReporter errorReporter;
  private Map<String, List<Arena>> byOwner = Map.of();
  /** When the next report is due. Null until the first arena is offered. */
  private Deadline due;
  private boolean hasOffered;
  private boolean isClosed;
  private long sequence;

  ArenaReports(Service service, String server, Duration heartbeat, LongSupplier clockMs, ErrorReporter errorReporter) {
    this.service = service;
    this.server = server;
    this.heartbeat = heartbeat;
    this.clockMs = clockMs;
    this.errorReporter = errorReporter;
    games = new GamesApi(service.client);
    drain = new Drain(service, server);
  }

  synchronized void set(String owner, List<Arena> arenas) {
    if (isClosed || arenas.equals(byOwner.getOrDefault(owner, List.of()))) return;
    var next = new TreeMap<>(byOwner);
    if (arenas.isEmpty()) next.remove(owner);
    else next.put(owner, List.copyOf(arenas));

    var ids = next.values().stream().flatMap(List::stream).map(Arena::id).toList();
    if (ids.size() > MAX_ARENAS) throw new IllegalArgumentException("a server may have " + MAX_ARENAS + " arenas");
    if (ids.stream().distinct().count() < ids.size()) throw new IllegalArgumentException("two arenas have one id");
    byOwner = next;
    hasOffered = true;
    repeat();
  }

  void setDrained(boolean isDrained) {
    drain.set(isDrained);
    repeat();
  }

  synchronized void repeat() {
    if (!hasOffered) return;
    pending.add();
    reportNow();
  }

  /** Completes once the service has the latest arenas and drain. Fails if it rejects them, or at the deadline. */
  CompletableFuture<Void> accepted(Deadline deadline) {
    return pending.accepted(deadline);
  }

  /** Whether the latest arenas have any of these players in a running match. */
  synchronized boolean hasInMatch(List<UUID> playerIds) {
    return arenas().anyMatch(arena ->
        arena.state() == Arena.State.PLAYING && playerIds.stream().anyMatch(arena.playerIds()::contains));
  }

  /**
   * Stops reporting, and completes when the attempt to withdraw the arenas has ended. The withdrawal waits for any
   * report in flight, which could otherwise arrive later and offer the arenas again.
   */
  synchronized CompletableFuture<Void> close() {
    isClosed = true;
    notifyAll();
    return hasOffered ? withdrawn : completedFuture(null);
  }

  @Override
  public void run() {
    try {
      while (awaitTurn()) report();
      if (hasOffered) withdraw();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } finally {
      withdrawn.complete(null);
    }
  }

  /**
   * Waits until a report is due, and returns false once closed. A change of arenas does not shorten the backoff, or a
   * busy server would flood a service that is down.
   */
  private synchronized boolean awaitTurn() throws InterruptedException {
    while (!isClosed) {
      var next = due != null && due.isBefore(backoff.end()) ? backoff.end() : due;
      if (next == null) wait();
      else if (next.hasPassed()) return true;
      else TimeUnit.NANOSECONDS.timedWait(this, next.nanos() - System.nanoTime());
    }
    return false;
  }

  private void report() throws InterruptedException {
    long change = beginTurn();
    try {
      drain.beforeReport(() -> send(Models::arenaWithoutSeats));
      send(Models::arena);
      drain.afterReport();
      backoff.reset();
      pending.answered(change, null);
    } catch (ExecutionException error) {
      var failure = Failure.of(error.getCause());
      errorReporter.failed("Reporting arenas", failure);
      backoff.begin(failure.retryAfter);
      if (failure.isPassing || failure.status == 429 || failure.status >= 500) reportNow();
      else pending.answered(change, failure);
    }
  }

  /** Returns the number of the latest change, which whatever is sent from now on contains. */
  private synchronized long beginTurn() {
    due = Deadline.in(heartbeat);
    return pending.latest();
  }

  private void send(Function<Arena, quelea.client.model.Arena> convert)
      throws ExecutionException, InterruptedException {
    var report = new ArenaReport().arenas(arenas().map(convert).toList()).sequence(nextSequence()).runId(runId);
    service.once(headers -> games.reportArenas(server, report, headers)).get();
  }

  private synchronized void reportNow() {
    due = Deadline.now();
    notifyAll();
  }

  private synchronized Stream<Arena> arenas() {
    return byOwner.values().stream().flatMap(List::stream);
  }

  /**
   * The sequence number comes from the system clock, so that it increases across restarts. Within one run it increases
   * even if the clock is set back.
   */
  private long nextSequence() {
    sequence = Math.max(sequence + 1, clockMs.getAsLong());
    return sequence;
  }

  private void withdraw() throws InterruptedException {
    try {
      var deadline = Deadline.in(GameServer.FAREWELL);
      // With a sequence number, a report that has timed out here but is still on its way cannot undo the withdrawal.
      long last = nextSequence();
      service.until(deadline, Service.newBackoff(), headers -> games.withdrawArenas(server, last, headers)).get();
    } catch (ExecutionException error) {
      errorReporter.failed("Withdrawing arenas", error.getCause());
    }
  }
}
