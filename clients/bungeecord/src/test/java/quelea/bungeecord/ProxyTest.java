package quelea.bungeecord;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.awaitility.Awaitility.await;
import static quelea.bungeecord.TestProxy.PROXY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import net.md_5.bungee.api.connection.ProxiedPlayer;
import net.md_5.bungee.api.event.ServerConnectEvent.Reason;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import quelea.client.RunningService;
import quelea.common.PluginLog;
import quelea.plugin.Connections;
import quelea.plugin.Plugin;
import quelea.plugin.Ranks;

/** The stage for a test: the adapter on the real core and service, with Ada leading Bo in the lobby. */
abstract class ProxyTest {
  @RegisterExtension
  static final RunningService service = new RunningService();

  Plugin plugin;
  Connections<ProxiedPlayer> connections;
  PlayerEvents events;
  TestPlayer ada;
  TestPlayer bo;

  @BeforeEach
  void formParty(@TempDir Path folder) throws IOException {
    Awaitility.setDefaultPollInterval(ofMillis(10));
    Awaitility.setDefaultTimeout(ofSeconds(20));
    List<String> logged = new CopyOnWriteArrayList<>();
    var logger = Logger.getAnonymousLogger();
    logger.setFilter(record -> !logged.add(record.getMessage()));
    var log = new PluginLog(logger);
    var settings = "\uFEFFurl=" + service.url() + "\r\npass-through-servers=plots\r\n";
    Files.writeString(folder.resolve("config.properties"), settings);
    plugin = Plugin.start(folder, Map.of(), "1.2.3", log).orElseThrow();
    await().until(() -> logged.stream().anyMatch(line -> line.startsWith("Checking these permissions: quelea.")));
    connections = new Connections<>(plugin);
    events = new PlayerEvents(PROXY, connections, Ranks.find(false, ProxiedPlayer.class, log));

    ada = login("Ada");
    bo = login("Bo");
    types(ada, "invite Bo");
    bo.reads("Ada invites you to a party.");
    types(bo, "accept");
    ada.reads("Bo joined the party.");
  }

  @AfterEach
  void stopPlugin() {
    plugin.stop().join();
  }

  TestPlayer login(String name) {
    var player = new TestPlayer(name, events);
    player.goesTo("lobby", Reason.JOIN_PROXY);
    types(player, "list");
    player.reads("You are not in a party.");
    return player;
  }

  Forward command(String word) {
    return new Forward(word, plugin.aliases(), connections);
  }

  void types(TestPlayer player, String arguments) {
    command("party").execute(player.proxied, arguments.split(" "));
  }
}
