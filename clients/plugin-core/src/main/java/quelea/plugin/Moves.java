package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Sends players where the service wants them. A proxy makes one move of a player at a time; the latest wish wins. */
final class Moves {
  /** More than Velocity gives a server, and less than the time in which an arrival counts as the party's doing. */
  private static final Duration LONGEST_MOVE = Duration.ofSeconds(35);
  private static final long LONGEST_PAUSE_MS = 500;

  private record Wish(String server, Deadline deadline, Backoff backoff) {}

  /** Has an entry for exactly those players who are being moved. */
  private final Map<Presence, Wish> wishes = new ConcurrentHashMap<>();
  private final Reports reports;

  Moves(Reports reports) {
    this.reports = reports;
  }

  void send(Presence presence, String server) {
    var wish = new Wish(server, Deadline.in(LONGEST_MOVE), new Backoff(LONGEST_PAUSE_MS));
    if (wishes.put(presence, wish) == null) attempt(presence);
  }

  private void attempt(Presence presence) {
    var wish = wishes.get(presence);
    completedFuture(wish.server)
        .thenCompose(presence.player::connect)
        .orTimeout(LONGEST_MOVE.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(error -> MoveResult.UNREACHABLE)
        .thenAccept(result -> settle(presence, wish, result));
  }

  private void settle(Presence presence, Wish wish, MoveResult result) {
    if (!reports.isOnline(presence)) {
      wishes.remove(presence);
    } else if (result instanceof MoveResult.Busy && !wish.deadline.hasPassed()) {
      wish.backoff.pause().thenRun(() -> attempt(presence));
    } else if (!wishes.remove(presence, wish)) {
      attempt(presence);
    } else if (result instanceof MoveResult.Failed failed) {
      reports.moveFailed(presence, wish.server, failed);
    }
  }
}
