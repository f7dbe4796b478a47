package quelea.plugin;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import quelea.api.Parties;

/**
 * The player connections on a proxy. They are keyed by the proxy's player object and not by UUID: a disconnect event
 * can come without a login, or after the same player's next login.
 *
 * @param <P> the proxy's type for one connection of a player
 */
public final class Connections<P> {
  private final Map<P, Connection> connections = new IdentityHashMap<>();
  /** Hidden flags that were set before the login. The keys are weak, since a login can fail without any event. */
  private final Map<P, Boolean> hiddenAtLogin = new WeakHashMap<>();
  private final Plugin plugin;
  private final Parties<P> parties;

  public Connections(Plugin plugin) {
    this.plugin = plugin;
    parties = plugin.parties(this::setHidden);
  }

  /** The API for other plugins. */
  public Parties<P> parties() {
    return parties;
  }

  public synchronized Optional<Connection> of(P player) {
    return Optional.ofNullable(connections.get(player));
  }

  /** Registers a connection and reports its login. Does nothing if the connection is already registered. */
  public synchronized void login(P player, GamePlayer adapted) {
    connections.computeIfAbsent(player, key -> plugin.login(adapted, hiddenAtLogin.remove(player)));
  }

  public void rankChanged(P player) {
    of(player).ifPresent(Connection::rankChanged);
  }

  public synchronized void ended(P player) {
    var connection = connections.remove(player);
    if (connection != null) connection.ended();
  }

  private synchronized CompletableFuture<Void> setHidden(P player, boolean isHidden) {
    var connection = connections.get(player);
    if (connection != null) return connection.setHidden(isHidden);
    hiddenAtLogin.put(player, isHidden);
    return CompletableFuture.completedFuture(null);
  }
}
