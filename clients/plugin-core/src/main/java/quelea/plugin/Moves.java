package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import quelea.common.Backoff;
import quelea.common.Deadline;

/**
 * Moves players to the servers that the service names. Only one move per player runs at a time, and a newer request
 * replaces any that is still waiting.
 */
final class Moves {
  /**
   * The timeout of a move. It is longer than Velocity's timeout for a server, and shorter than the time for which the
   * service attributes an arrival to the party's move.
   */
  static final Duration LONGEST_MOVE = Duration.ofSeconds(35);
  private static final long LONGEST_PAUSE_MS = 500;

  private record Wish(String server, Deadline deadline, Backoff backoff) {}

  /** The latest requested move of each player who is being moved. Other players have no entry. */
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
    var move = presence.connect(wish.server);
    move.copy().orTimeout(LONGEST_MOVE.toMillis(), TimeUnit.MILLISECONDS).whenComplete((result, tooSlow) -> {
      settle(presence, wish, tooSlow == null ? result : MoveResult.UNREACHABLE);
      // The proxy is still connecting after our timeout. If that fails, the player may be left on no server.
      if (tooSlow != null) move.thenAccept(late -> bringBack(presence, wish, late));
    });
  }

  private void settle(Presence presence, Wish wish, MoveResult result) {
    if (!reports.isOnline(presence)) {
      wishes.remove(presence);
    } else if (result instanceof MoveResult.Busy && !wish.deadline.hasPassed()) {
      wish.backoff.pause().thenRun(() -> attempt(presence));
    } else if (wishes.get(presence) != wish) {
      attempt(presence);
    } else {
      // Report the failure before returning the player to a server. If that arrival were reported first, the service
      // would take it for the member's own choice, and would not tell the leader of the failure.
      if (result instanceof MoveResult.Failed failed) reports.moveFailed(presence, wish.server, failed);
      bringBack(presence, wish, result).whenComplete((back, error) -> {
        if (!wishes.remove(presence, wish)) attempt(presence);
      });
    }
  }

  private CompletableFuture<Void> bringBack(Presence presence, Wish wish, MoveResult result) {
    return result instanceof MoveResult.Failed failed && reports.isOnline(presence)
        ? completedFuture(failed).thenCompose(why -> WayBack.take(presence, wish.server, why))
        : completedFuture(null);
  }
}
