package quelea.game;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import quelea.client.ApiException;
import quelea.client.PlayApi;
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
  private static final PlayResult.Refused UNKNOWN_GAME = new PlayResult.Refused("unknown-game");
  private static final String NOT_QUEUED = "not-queued";

  private interface KeyedRequest<T> {
    CompletableFuture<T> send(String idempotencyKey, Map<String, String> headers) throws ApiException;
  }

  private final Map<UUID, CompletableFuture<?>> lastTicketChanges = new ConcurrentHashMap<>();
  private final Semaphore open = new Semaphore(MAX_OPEN);
  private final Backoff backoff = Service.newBackoff();
  private final Service service;
  private final GamesApi games;
  private final PlayApi plays;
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
    plays = new PlayApi(service.client);
    players = new PlayersApi(service.client);
  }

  CompletableFuture<PlayResult> play(UUID playerId, List<UUID> memberIds, String game) {
    if (!Arena.isGame(game)) return completedFuture(UNKNOWN_GAME);
    var request = new PlayRequest().game(game);
    return call("Sending players into a game", deadline -> endOfMatchReported(memberIds)
        .thenCompose(reported -> onlyOnce(deadline, (key, headers) -> games.play(playerId, request, key, headers)))
        .thenApply(Models::placed)
        .exceptionallyCompose(Calls::asRefusal));
  }

  CompletableFuture<QueueResult> queue(UUID playerId, List<UUID> memberIds, String game, List<QueueOption> options) {
    if (!Arena.isGame(game)) return completedFuture(UNKNOWN_GAME);
    var request = new PlayRequest().game(game).wait(true);
    if (options.contains(QueueOption.NOW)) request.now(true);
    if (options.contains(QueueOption.PRIVATE)) request._private(true);
    return changeTicket("Queueing players for a game", playerId, deadline -> endOfMatchReported(memberIds)
        .thenCompose(reported -> onlyOnce(deadline, (key, headers) -> plays.play(playerId, request, key, headers)))
        .thenApply(Models::queueResult)
        .exceptionallyCompose(error -> asRefusal(error).thenApply(QueueResult.class::cast)));
  }

  CompletableFuture<Optional<Ticket>> ticket(UUID playerId) {
    return call("Reading a ticket", deadline -> emptyIf(NOT_QUEUED,
        service.until(deadline, backoff, headers -> games.getTicket(playerId, headers)).thenApply(Models::ticket)));
  }

  /** Having no ticket counts as success, since that is also what a retry finds after a lost response. */
  CompletableFuture<Void> cancelTicket(UUID playerId) {
    return changeTicket("Cancelling a ticket", playerId, deadline -> emptyIf(NOT_QUEUED,
        service.until(deadline, backoff, headers -> games.cancelTicket(playerId, headers))).thenApply(gone -> null));
  }

  CompletableFuture<Optional<Ticket>> comeAlong(UUID playerId) {
    return call("Taking a member along", deadline -> emptyIf(NOT_QUEUED,
        onlyOnce(deadline, (key, headers) -> games.comeAlong(playerId, key, headers)).thenApply(Models::ticket)));
  }

  CompletableFuture<PlayResult> rejoin(UUID playerId) {
    return call("Taking a player back into their match", deadline ->
        onlyOnce(deadline, (key, headers) -> games.rejoin(playerId, key, headers))
            .thenApply(Models::placed)
            .exceptionallyCompose(Calls::asRefusal));
  }

  CompletableFuture<Optional<Game>> game(String name) {
    if (!Arena.isGame(name)) return completedFuture(Optional.empty());
    return call("Reading a game", deadline -> emptyIf(UNKNOWN_GAME.code(), pendingReport()
        .thenCompose(reported -> service.until(deadline, backoff, headers -> games.getGame(name, headers)))
        .thenApply(Models::game)));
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

  /**
   * Waits for the report that ends the party's last match, since the service gives no seat to members who are in a
   * match. A game may make that report just after its call: BedWars' arenas, for one, are only read every few ticks.
   */
  private CompletableFuture<Void> endOfMatchReported(List<UUID> memberIds) {
    var pause = arenas.hasInMatch(memberIds) ? LATE_REPORT : Duration.ZERO;
    return Deadline.in(pause).reached().thenCompose(paused -> pendingReport());
  }

  /** All retries use one idempotency key. Otherwise a retry after a lost response would move the players twice. */
  private <T> CompletableFuture<T> onlyOnce(Deadline deadline, KeyedRequest<T> request) {
    var key = UUID.randomUUID().toString();
    return service.until(deadline, backoff, headers -> request.send(key, headers));
  }

  /**
   * Sends one player's changes of their ticket one at a time, in order. Otherwise a cancellation could overtake the
   * request that it is meant to undo, and the party would be placed after all.
   */
  private synchronized <T> CompletableFuture<T> changeTicket(
      String task, UUID playerId, Function<Deadline, CompletableFuture<T>> send) {
    return call(task, deadline -> {
      var earlier = lastTicketChanges.getOrDefault(playerId, completedFuture(null));
      var change = earlier.handle((result, error) -> deadline).thenCompose(send);
      lastTicketChanges.put(playerId, change);
      change.whenComplete((result, error) -> lastTicketChanges.remove(playerId, change));
      return change;
    });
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

  private static <T> CompletableFuture<Optional<T>> emptyIf(String refusalCode, CompletableFuture<T> answer) {
    return answer.thenApply(Optional::ofNullable).exceptionallyCompose(error ->
        refusalCode.equals(Failure.of(error).refusalCode) ? completedFuture(Optional.empty()) : failedFuture(error));
  }

  private static CompletableFuture<PlayResult> asRefusal(Throwable error) {
    var code = Failure.of(error).refusalCode;
    return code != null ? completedFuture(new PlayResult.Refused(code)) : failedFuture(error);
  }
}
