package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Returns a player to a server after a failed move. From Minecraft 1.20.2 on, Velocity disconnects from the old server
 * as soon as the new one accepts the login. A player who is refused after that is on no server, and would hang until
 * they time out.
 */
final class WayBack {
  private static final String CONNECTION_LOST = "{\"translate\":\"disconnect.lost\"}";

  private WayBack() {}

  /**
   * Tries the player's last server and then the fallback servers, once each, and disconnects the player if all fail.
   * Does nothing if the player is on a server.
   */
  static CompletableFuture<Void> take(Presence presence, String refusedBy, MoveResult.Failed failed) {
    if (!(presence.player instanceof Strandable player) || player.isOnServer()) return completedFuture(null);
    presence.isStranded.set(true);
    var servers = Stream.concat(Stream.ofNullable(presence.lastServer), player.fallbackServers().stream())
        .filter(server -> !server.equalsIgnoreCase(refusedBy))
        .distinct()
        .toList();
    presence.messages.hold();
    var reason = Objects.requireNonNullElse(failed.component(), CONNECTION_LOST);
    return tryNext(presence, player, servers.iterator(), reason)
        .whenComplete((back, error) -> presence.messages.release());
  }

  /**
   * Tries the next server, and goes on only after a definite failure. A player who is already connecting elsewhere, or
   * is slow to load a resource pack, must not be disconnected.
   */
  private static CompletableFuture<Void> tryNext(
      Presence presence, Strandable player, Iterator<String> servers, String reason) {
    if (!servers.hasNext()) {
      player.disconnect(reason);
      return completedFuture(null);
    }
    return presence.connect(servers.next())
        .completeOnTimeout(MoveResult.BUSY, Moves.LONGEST_MOVE.toMillis(), TimeUnit.MILLISECONDS)
        .thenCompose(result -> result instanceof MoveResult.Failed && !player.isOnServer()
            ? tryNext(presence, player, servers, reason)
            : completedFuture(null));
  }
}
