package quelea.game;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import quelea.client.api.PlayersApi;
import quelea.client.model.LookupRequest;
import quelea.common.Backoff;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Failure;
import quelea.common.Service;

/** Fills the cache for a player who is logging in. The stream includes a player only after they have joined. */
final class Lookups {
  private static final int MAX_OPEN = 256;
  private static final String TASK = "Looking up a player who logs in";

  private final Semaphore open = new Semaphore(MAX_OPEN);
  private final Backoff backoff = Service.newBackoff();
  private final Service service;
  private final PlayersApi players;
  private final String server;
  private final Cache cache;
  private final Timing timing;
  private final ErrorReporter errorReporter;

  Lookups(Service service, String server, Cache cache, Timing timing, ErrorReporter errorReporter) {
    this.service = service;
    this.server = server;
    this.cache = cache;
    this.timing = timing;
    this.errorReporter = errorReporter;
    players = new PlayersApi(service.client);
  }

  /**
   * Never fails, and completes within {@code loginWait}, since an outage must not block logins. A response that arrives
   * later still goes into the cache.
   */
  CompletableFuture<Void> fill(UUID playerId) {
    if (!open.tryAcquire()) return tooMany();
    var login = cache.asking(playerId);
    if (login.isEmpty()) {
      open.release();
      return tooMany();
    }
    var deadline = Deadline.in(timing.loginWait());
    var request = new LookupRequest().ids(List.of(playerId));
    return service.until(deadline, backoff, headers -> players.lookUpPlayers(request, headers))
        .thenApply(lookup -> Models.answer(lookup, server))
        .exceptionally(error -> {
          errorReporter.failed(TASK, error);
          return Optional.empty();
        })
        .thenAccept(answer -> {
          open.release();
          cache.answered(login.get(), answer);
        })
        .applyToEither(deadline.reached(), first -> null);
  }

  private CompletableFuture<Void> tooMany() {
    errorReporter.failed(TASK, Failure.passing("too many logins are under way"));
    return completedFuture(null);
  }
}
