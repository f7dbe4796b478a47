package quelea.velocity;

import com.google.inject.Inject;
import com.velocitypowered.api.event.EventTask;
import com.velocitypowered.api.event.Subscribe;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.event.proxy.ProxyShutdownEvent;
import com.velocitypowered.api.plugin.PluginDescription;
import com.velocitypowered.api.plugin.annotation.DataDirectory;
import com.velocitypowered.api.proxy.ProxyServer;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.Logger;
import quelea.plugin.Plugin;

/** What Velocity loads. With bad settings it registers nothing, and the proxy runs without parties. */
public final class QueleaVelocity {
  private final ProxyServer proxy;
  private final String version;
  private final Path folder;
  private final Logger log;
  private volatile Optional<Plugin> running = Optional.empty();

  @Inject
  public QueleaVelocity(ProxyServer proxy, PluginDescription description, @DataDirectory Path folder, Logger log) {
    this.proxy = proxy;
    this.folder = folder;
    this.log = log;
    version = description.getVersion().orElseThrow();
  }

  @Subscribe
  public void onInitialize(ProxyInitializeEvent event) {
    running = Plugin.start(folder, System.getenv(), version, log);
    running.ifPresent(plugin -> {
      var players = new PlayerEvents(proxy, plugin);
      proxy.getEventManager().register(this, players);
      var commands = proxy.getCommandManager();
      for (var word : plugin.aliases().words()) {
        var command = new Forward(word, plugin.aliases(), players).command();
        commands.register(commands.metaBuilder(command).plugin(this).build(), command);
      }
    });
  }

  @Subscribe
  public EventTask onShutdown(ProxyShutdownEvent event) {
    return running.map(Plugin::stop).map(EventTask::resumeWhenComplete).orElse(null);
  }
}
