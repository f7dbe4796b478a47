package quelea.bungeecord;

import java.util.Optional;
import net.md_5.bungee.api.ProxyServer;
import net.md_5.bungee.api.connection.ProxiedPlayer;
import quelea.api.Parties;
import quelea.common.PluginLog;
import quelea.plugin.Connections;
import quelea.plugin.Plugin;
import quelea.plugin.Ranks;

/** The plugin's main class. With invalid settings it registers nothing, and the proxy runs without parties. */
public final class QueleaBungee extends net.md_5.bungee.api.plugin.Plugin {
  private volatile Optional<Plugin> running = Optional.empty();
  private volatile Parties<ProxiedPlayer> parties;

  /**
   * Returns the party API, or empty if Quelea is disabled. A plugin that depends on {@code Quelea} may call this from
   * its {@code onEnable} on.
   */
  public static Optional<Parties<ProxiedPlayer>> parties(ProxyServer proxy) {
    return Optional.ofNullable((QueleaBungee) proxy.getPluginManager().getPlugin("Quelea")).map(found -> found.parties);
  }

  @Override
  public void onEnable() {
    var log = new PluginLog(getLogger());
    running = Plugin.start(getDataFolder().toPath(), System.getenv(), getDescription().getVersion(), log);
    running.ifPresent(plugin -> {
      var proxy = getProxy();
      var plugins = proxy.getPluginManager();
      var connections = new Connections<ProxiedPlayer>(plugin);
      var ranks = Ranks.find(plugins.getPlugin("LuckPerms") != null, ProxiedPlayer.class, log);
      ranks.watch(id -> Optional.ofNullable(proxy.getPlayer(id)), proxy::getPlayers, connections::rankChanged);
      plugins.registerListener(this, new PlayerEvents(proxy, connections, ranks));
      parties = connections.parties();
      var aliases = plugin.aliases();
      for (var word : aliases.words()) {
        var command = new Forward(word, aliases, connections);
        if (aliases.isShared(word)) plugins.registerListener(this, new SharedCommand(command, aliases));
        else plugins.registerCommand(this, command);
      }
    });
  }

  @Override
  public void onDisable() {
    running.ifPresent(plugin -> plugin.stop().join());
  }
}
