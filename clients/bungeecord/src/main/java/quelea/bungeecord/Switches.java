package quelea.bungeecord;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import net.md_5.bungee.api.ProxyServer;
import net.md_5.bungee.api.ServerConnectRequest;
import net.md_5.bungee.api.config.ServerInfo;
import net.md_5.bungee.api.connection.ProxiedPlayer;
import net.md_5.bungee.api.connection.Server;
import net.md_5.bungee.api.event.ServerConnectEvent;
import net.md_5.bungee.api.event.ServerConnectEvent.Reason;
import net.md_5.bungee.api.event.ServerKickEvent;
import net.md_5.bungee.chat.ComponentSerializer;
import quelea.common.Deadline;
import quelea.plugin.MoveResult;

/**
 * Tracks one player's server switches. BungeeCord reports a connect as successful as soon as the socket is open, so the
 * real outcome has to be read from the events that follow.
 */
final class Switches {
  private static final Set<Reason> FALLBACKS =
      Set.of(Reason.KICK_REDIRECT, Reason.SERVER_DOWN_REDIRECT, Reason.LOBBY_FALLBACK);
  /** How long a connect that we did not start counts as in progress. No event fires if its server is unreachable. */
  private static final Duration LONGEST_LOGIN = Duration.ofSeconds(5);

  private final ProxyServer proxy;
  private final ProxiedPlayer player;
  /** The latest connect that this plugin started. It is in progress until {@link #result} is complete. */
  private ServerConnectRequest request;
  private CompletableFuture<MoveResult> result = completedFuture(MoveResult.ARRIVED);
  /** The server of the latest connect, whether this plugin or anything else started it. */
  private ServerInfo target;
  private boolean isFallback;
  private Deadline busyUntil = Deadline.now();
  private Server joined;
  private boolean isStaying;

  Switches(ProxyServer proxy, ProxiedPlayer player) {
    this.proxy = proxy;
    this.player = player;
  }

  synchronized CompletableFuture<MoveResult> connect(String name) {
    var server = proxy.getServerInfo(name);
    if (server == null) return completedFuture(MoveResult.UNKNOWN_SERVER);
    // BungeeCord would run two connects at once, and leave the player on whichever server answers last.
    if (isBetweenServers() || !busyUntil.hasPassed()) return completedFuture(MoveResult.BUSY);
    if (isOn(server)) return completedFuture(MoveResult.ARRIVED);
    // BungeeCord checks access only in /server, so a plugin's connect would take anybody to a restricted server.
    if (!server.canAccess(player)) return completedFuture(MoveResult.refused(null));

    var outcome = new CompletableFuture<MoveResult>();
    result = outcome;
    request = ServerConnectRequest.builder().target(server).reason(Reason.PLUGIN).callback((status, error) -> {
      switch (status) {
        case SUCCESS -> {}
        case ALREADY_CONNECTED -> outcome.complete(MoveResult.ARRIVED);
        case ALREADY_CONNECTING -> outcome.complete(MoveResult.BUSY);
        case EVENT_CANCEL -> outcome.complete(MoveResult.refused(null));
        case FAIL -> outcome.complete(MoveResult.UNREACHABLE);
      }
    }).build();
    player.connect(request);
    return outcome;
  }

  synchronized void connecting(ServerConnectEvent event) {
    if (isStaying && event.getReason() == Reason.KICK_REDIRECT) {
      isStaying = false;
      event.setCancelled(true);
    }
    if (event.isCancelled() || isOn(event.getTarget())) return;

    boolean hasLostTarget = event.getReason() == Reason.SERVER_DOWN_REDIRECT && isOn(target);
    target = event.getTarget();
    isFallback = FALLBACKS.contains(event.getReason());
    if (event.getRequest() == request) return;
    busyUntil = Deadline.in(LONGEST_LOGIN);
    result.complete(hasLostTarget ? MoveResult.UNREACHABLE : MoveResult.BUSY);
  }

  /**
   * Handles a kick by the server that the player is moving to. If the kick comes during the login, the player stays on
   * the old server and reads the reason once. After the login, the old connection is closed, and BungeeCord cannot move
   * a client in the configuration phase, so the kick is left to proceed.
   */
  synchronized void kicked(ServerKickEvent event) {
    if (!event.getKickedFrom().equals(target)) return;
    busyUntil = Deadline.now();
    if (result.isDone()) return;
    if (event.getState() == ServerKickEvent.State.CONNECTING) {
      // Only a redirect stops BungeeCord from showing the reason too. connecting() then cancels that redirect.
      event.setCancelled(true);
      event.setCancelServer(target);
      isStaying = true;
    }
    var reason = event.getReason();
    result.complete(MoveResult.refused(reason == null ? null : ComponentSerializer.toString(reason)));
  }

  /** Whether the proxy started the latest connect as a fallback, for a player who had lost their server. */
  synchronized boolean isFallback() {
    return isFallback;
  }

  synchronized void joined(Server server) {
    joined = server;
    busyUntil = Deadline.now();
    result.complete(MoveResult.ARRIVED);
  }

  synchronized void ended() {
    result.complete(MoveResult.UNREACHABLE);
  }

  private boolean isOn(ServerInfo server) {
    var current = player.getServer();
    return current != null && current.getInfo().equals(server);
  }

  /** From Minecraft 1.20.2 on, {@code getServer()} returns the new server before the player has joined its world. */
  private boolean isBetweenServers() {
    return joined == null || player.getServer() != joined;
  }
}
