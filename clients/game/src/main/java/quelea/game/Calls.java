package quelea.game;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import quelea.client.api.GamesApi;
import quelea.client.api.PlayersApi;
import quelea.client.model.PlayRequest;
import quelea.client.model.Standing;
import quelea.common.Backoff;
import quelea.common.Callbacks;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Failure;
import quelea.common.Service;

/** Sends a game's calls to the service. Each is retried after transient failures, until {@code patience} runs out. */
final class Calls {
  static final int MAX_OPEN = 256;
  /** How long a game may take to report the end of a match for which it has called {@code play} already. */
  private static final Duration LATE_REPORT = Duration.ofMillis(500);

  private final Semaphore open = new Semaphore(MAX_OPEN);
  private final Backoff backoff = Service.newBackoff();
  private final Service service;
  private final GamesApi games;
  private final PlayersApi players;
  private final ArenaReports arenas;
  private final Duration patience;
  private final ErrorReporter errorReporter;
  private CompletableFuture<Void> lastStanding = completedFuture(null);
  private volatile boolean isClosed;

  Calls(Service service, ArenaReports arenas, Duration patience, ErrorReporter errorReporter) {
    this.service = service;
    this.arenas = arenas;
    this.patience = patience;
    this.errorReporter = errorReporter;
    games = new GamesApi(service.client);
    players = new PlayersApi(service.client);
  }

  /**
   * Waits for the report that ends the party's last match, since the service leaves out members who are in a match. A
   * game may make that report just after this call: BedWars' arenas, for one, are only read every few ticks.
   */
  CompletableFuture<PlayResult> play(UUID playerId, List<UUID> memberIds, String game) {
    if (!Arena.isGame(game)) return completedFuture(new PlayResult.Refused("unknown-game"));
    var pause = arenas.hasInMatch(memberIds) ? LATE_REPORT : Duration.ZERO;
    return call("Sending players into a game", deadline -> Deadline.in(pause).reached()
        .thenCompose(paused -> pendingReport())
        .thenCompose(reported -> place(playerId, game, deadline)));
  }

  CompletableFuture<List<Game>> games() {
    return call("Listing games", deadline -> pendingReport()
        .thenCompose(reported -> service.until(deadline, backoff, games::listGames))
        .thenApply(list -> list.stream().map(Models::game).toList()));
  }

  /** The wish is noted first, since it must last even if this call fails. */
  CompletableFuture<Void> setDrained(boolean isDrained) {
    arenas.setDrained(isDrained);
    return call(isDrained ? "Draining this server" : "Lifting the drain", arenas::accepted);
  }

  /** Sends mute and hide changes one at a time, in order. Otherwise a retried "hide" could undo a later "show". */
  synchronized CompletableFuture<Void> change(UUID playerId, Standing standing) {
    return call("Reporting a player's standing", deadline -> {
      lastStanding = lastStanding.exceptionally(earlier -> null).thenComposeAsync(turn ->
          service.until(deadline, backoff, headers -> players.setStanding(playerId, standing, headers)));
      return lastStanding;
    });
  }

  void close() {
    isClosed = true;
  }

  /** Never fails, and takes a third of a call's time at most: a report that is stuck must not stop players playing. */
  private CompletableFuture<Void> pendingReport() {
    return arenas.accepted(Deadline.in(patience.dividedBy(3))).exceptionally(unreported -> null);
  }

  /** All retries use one idempotency key. Otherwise a retry after a lost response would move the players twice. */
  private CompletableFuture<PlayResult> place(UUID playerId, String game, Deadline deadline) {
    var key = UUID.randomUUID().toString();
    return service.until(deadline, backoff, headers -> games.play(playerId, new PlayRequest().game(game), key, headers)
        .<PlayResult>thenApply(placed ->
            new PlayResult.Placed(placed.getServer(), placed.getArena(), List.copyOf(placed.getPlayerIds())))
        .exceptionallyCompose(Calls::asRefusal));
  }

  private <T> CompletableFuture<T> call(String task, Function<Deadline, CompletableFuture<T>> send) {
    if (isClosed) return failedFuture(new ServiceException("the server is stopping"));
    if (!open.tryAcquire()) return failedFuture(new ServiceException("too many calls are open"));
    return send.apply(Deadline.in(patience)).handleAsync((result, error) -> {
      open.release();
      if (error == null) return result;
      errorReporter.failed(task, error);
      throw new ServiceException(Failure.of(error));
    }, Callbacks.EXECUTOR);
  }

  private static CompletableFuture<PlayResult> asRefusal(Throwable error) {
    var code = Failure.of(error).refusalCode;
    return code != null ? completedFuture(new PlayResult.Refused(code)) : failedFuture(error);
  }
}
