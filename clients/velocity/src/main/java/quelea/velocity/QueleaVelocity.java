package quelea.velocity;

import com.google.inject.Inject;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.event.proxy.ProxyShutdownEvent;
import com.velocitypowered.api.plugin.PluginContainer;
import com.velocitypowered.api.plugin.PluginDescription;
import com.velocitypowered.api.plugin.annotation.DataDirectory;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import quelea.api.Parties;
import quelea.plugin.Connections;
import quelea.plugin.Plugin;
import quelea.plugin.Ranks;

/** The plugin's main class. With invalid settings it registers nothing, and the proxy runs without parties. */
public final class QueleaVelocity {
  private final ProxyServer proxy;
  private final String version;
  private final Path folder;
  private final Logger log;
  private volatile Optional<Plugin> running = Optional.empty();
  private volatile Parties<Player> parties;

  @Inject
  public QueleaVelocity(ProxyServer proxy, PluginDescription description, @DataDirectory Path folder, Logger log) {
    this.proxy = proxy;
    this.folder = folder;
    this.log = log;
    version = description.getVersion().orElseThrow();
  }

  /**
   * Returns the party API, or empty if Quelea is disabled. A plugin that depends on {@code quelea} may call this from
   * its {@code ProxyInitializeEvent} on.
   */
  public static Optional<Parties<Player>> parties(ProxyServer proxy) {
    return proxy.getPluginManager().getPlugin("quelea")
        .flatMap(PluginContainer::getInstance)
        .map(quelea -> ((QueleaVelocity) quelea).parties);
  }

  @Subscribe
  public void onInitialize(ProxyInitializeEvent event) {
    running = Plugin.start(folder, System.getenv(), version, log);
    running.ifPresent(plugin -> {
      warnOfForwardedCommands();
      var connections = new Connections<Player>(plugin);
      var ranks = Ranks.find(proxy.getPluginManager().isLoaded("luckperms"), Player.class, log);
      ranks.watch(proxy::getPlayer, proxy::getAllPlayers, connections::rankChanged);
      proxy.getEventManager().register(this, new PlayerEvents(proxy, connections, ranks));
      parties = connections.parties();
      var commands = proxy.getCommandManager();
      for (var word : plugin.aliases().words()) {
        var command = new Forward(word, plugin.aliases(), connections).command();
        commands.register(commands.metaBuilder(command).plugin(this).build(), command);
      }
    });
  }

  @Subscribe
  public EventTask onShutdown(ProxyShutdownEvent event) {
    return running.map(Plugin::stop).map(EventTask::resumeWhenComplete).orElse(null);
  }

  /** Velocity forwards such a command before any event fires, so no plugin can keep it from the game server. */
  private void warnOfForwardedCommands() {
    var config = proxy.getConfiguration();
    if (config.getCommandRatelimit() <= 0 || !config.isForwardCommandsIfRateLimited()) return;
    log.warn("A command within {} ms of the player's last one skips Quelea and goes to their game server, which logs it,"
        + " party chat included. Set forward-commands-if-rate-limited = false in velocity.toml",
        config.getCommandRatelimit());
  }
}
