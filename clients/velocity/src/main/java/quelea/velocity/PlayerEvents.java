package quelea.velocity;

import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.connection.DisconnectEvent;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent;
import com.velocitypowered.api.event.player.PlayerSettingsChangedEvent;
import com.velocitypowered.api.event.player.ServerPostConnectEvent;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.util.IdentityHashMap;
import java.util.Map;
import quelea.plugin.Connection;
import quelea.plugin.Connections;
import quelea.plugin.Ranks;

/**
 * Forwards Velocity's events to the plugin's core, on the thread that fires them. That keeps the events in order,
 * unless another plugin makes them asynchronous.
 */
public final class PlayerEvents {
  private final Map<Player, KickedFromServerEvent> kicks = new IdentityHashMap<>();
  private final ProxyServer proxy;
  private final Connections<Player> connections;
  private final Ranks<Player> ranks;

  PlayerEvents(ProxyServer proxy, Connections<Player> connections, Ranks<Player> ranks) {
    this.proxy = proxy;
    this.connections = connections;
    this.ranks = ranks;
  }

  /** Runs last, so that a vanish plugin can hide the player before the login is reported. */
  @Subscribe(async = false, priority = Short.MIN_VALUE)
  public synchronized void onLogin(PostLoginEvent event) {
    login(event.getPlayer());
  }

  @Subscribe(async = false)
  public void onSettings(PlayerSettingsChangedEvent event) {
    connections.of(event.getPlayer()).ifPresent(Connection::settingsChanged);
  }

  /** Stores the event and not its result, since a later listener may still change the result. */
  @Subscribe(async = false)
  public synchronized void onKick(KickedFromServerEvent event) {
    if (connections.of(event.getPlayer()).isPresent()) kicks.put(event.getPlayer(), event);
  }

  @Subscribe(async = false)
  public synchronized void onArrival(ServerPostConnectEvent event) {
    var player = event.getPlayer();
    var kick = kicks.remove(player);
    boolean isAfterKick = kick != null && kick.getResult() instanceof KickedFromServerEvent.RedirectPlayer;
    var server = player.getCurrentServer().map(current -> current.getServerInfo().getName());
    server.ifPresent(name -> connections.of(player).ifPresent(connection -> connection.arrived(name, isAfterKick)));
  }

  @Subscribe(async = false)
  public synchronized void onDisconnect(DisconnectEvent event) {
    var player = event.getPlayer();
    kicks.remove(player);
    if (connections.of(player).isEmpty()) return;
    // If a second login of this player caused the disconnect, report that login first. Velocity has registered the new
    // connection by now, but its login event may be a network round trip away.
    proxy.getPlayer(player.getUniqueId()).ifPresent(this::login);
    connections.ended(player);
  }

  /** Skips a closed connection: its disconnect event may already have fired, so it would never be removed. */
  private void login(Player player) {
    if (player.isActive()) connections.login(player, new VelocityPlayer(proxy, player, ranks));
  }
}
