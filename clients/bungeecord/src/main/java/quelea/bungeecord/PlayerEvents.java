package quelea.bungeecord;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import net.md_5.bungee.api.ProxyServer;
import net.md_5.bungee.api.connection.ProxiedPlayer;
import net.md_5.bungee.api.event.PlayerDisconnectEvent;
import net.md_5.bungee.api.event.ServerConnectEvent;
import net.md_5.bungee.api.event.ServerConnectedEvent;
import net.md_5.bungee.api.event.ServerKickEvent;
import net.md_5.bungee.api.event.SettingsChangedEvent;
import net.md_5.bungee.api.plugin.Listener;
import net.md_5.bungee.event.EventHandler;
import quelea.plugin.Connection;
import quelea.plugin.Connections;
import quelea.plugin.Ranks;

/** Forwards BungeeCord's events to the plugin's core. One player's events fire on one thread, and so in order. */
public final class PlayerEvents implements Listener {
  /** The priority that runs after other plugins' listeners. */
  private static final byte LAST = Byte.MAX_VALUE;

  private final Map<ProxiedPlayer, Switches> switches = new ConcurrentHashMap<>();
  private final ProxyServer proxy;
  private final Connections<ProxiedPlayer> connections;
  private final Ranks<ProxiedPlayer> ranks;

  PlayerEvents(ProxyServer proxy, Connections<ProxiedPlayer> connections, Ranks<ProxiedPlayer> ranks) {
    this.proxy = proxy;
    this.connections = connections;
    this.ranks = ranks;
  }

  /**
   * Treats the first server connect as the login, since a vanish plugin may handle {@code PostLoginEvent} until then.
   */
  @EventHandler(priority = LAST)
  public void onConnect(ServerConnectEvent event) {
    var player = event.getPlayer();
    // The disconnect event may already have fired, and a player registered after it would never be removed.
    if (!player.isConnected()) return;
    var theirs = switches.computeIfAbsent(player, key -> new Switches(proxy, player));
    connections.login(player, new BungeePlayer(proxy, player, ranks, theirs));
    theirs.connecting(event);
  }

  @EventHandler
  public void onSettings(SettingsChangedEvent event) {
    connections.of(event.getPlayer()).ifPresent(Connection::settingsChanged);
  }

  @EventHandler(priority = LAST)
  public void onKick(ServerKickEvent event) {
    switchesOf(event.getPlayer()).ifPresent(theirs -> theirs.kicked(event));
  }

  /** Uses this event and not {@code ServerSwitchEvent}, after which the server may still refuse the player. */
  @EventHandler
  public void onArrival(ServerConnectedEvent event) {
    var name = event.getServer().getInfo().getName();
    switchesOf(event.getPlayer()).ifPresent(theirs -> {
      connections.of(event.getPlayer()).ifPresent(connection -> connection.arrived(name, theirs.isFallback()));
      theirs.joined(event.getServer());
    });
  }

  @EventHandler
  public void onDisconnect(PlayerDisconnectEvent event) {
    connections.ended(event.getPlayer());
    Optional.ofNullable(switches.remove(event.getPlayer())).ifPresent(Switches::ended);
  }

  private Optional<Switches> switchesOf(ProxiedPlayer player) {
    return Optional.ofNullable(switches.get(player));
  }
}
