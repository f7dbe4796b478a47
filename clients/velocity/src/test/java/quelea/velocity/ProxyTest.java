package quelea.velocity;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.RETURNS_DEEP_STUBS;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.mojang.brigadier.CommandDispatcher;
import com.mojang.brigadier.exceptions.CommandSyntaxException;
import com.velocitypowered.api.command.BrigadierCommand;
import com.velocitypowered.api.command.CommandMeta;
import com.velocitypowered.api.command.CommandSource;
import com.velocitypowered.api.event.Continuation;
import com.velocitypowered.api.event.connection.PostLoginEvent;
import com.velocitypowered.api.event.proxy.ProxyInitializeEvent;
import com.velocitypowered.api.event.proxy.ProxyShutdownEvent;
import com.velocitypowered.api.plugin.PluginDescription;
import com.velocitypowered.api.proxy.ProxyServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.logging.Logger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import quelea.client.RunningService;
import quelea.common.PluginLog;

/** The stage for a test: the adapter on the real core and service, and a pretend Velocity with the real Brigadier. */
abstract class ProxyTest {
  @RegisterExtension
  static final RunningService service = new RunningService();

  @TempDir
  Path folder;

  final ProxyServer proxy = mock(ProxyServer.class, RETURNS_DEEP_STUBS);
  final CommandDispatcher<CommandSource> commands = new CommandDispatcher<>();
  final List<String> logged = new CopyOnWriteArrayList<>();
  volatile Consumer<PartyChatEvent> chatListener = event -> {};
  PlayerEvents events;
  TestPlayer ada;
  TestPlayer bo;
  private QueleaVelocity plugin;

  @BeforeEach
  void openProxy() {
    Awaitility.setDefaultPollInterval(ofMillis(10));
    Awaitility.setDefaultTimeout(ofSeconds(20));
    var eventManager = proxy.getEventManager();
    var commandManager = proxy.getCommandManager();
    doAnswer(call -> events = call.getArgument(1)).when(eventManager).register(any(), any());
    doAnswer(call -> {
      chatListener.accept(call.getArgument(0));
      return completedFuture(call.getArgument(0));
    }).when(eventManager).fire(any());
    doAnswer(call -> {
      commands.getRoot().addChild(call.<BrigadierCommand>getArgument(1).getNode());
      return null;
    }).when(commandManager).register(any(CommandMeta.class), any());
    doAnswer(call -> TestPlayer.server(call.getArgument(0))).when(proxy).getServer(any());
    doAnswer(call -> Optional.empty()).when(proxy).getPlayer(any(UUID.class));
  }

  @AfterEach
  void stopPlugin() {
    var task = plugin.onShutdown(new ProxyShutdownEvent());
    var stopped = new CompletableFuture<Void>();
    if (task == null) return;
    task.execute(mock(Continuation.class, call -> stopped.complete(null)));
    stopped.join();
  }

  void start(String settings) throws IOException {
    Files.writeString(folder.resolve("config.properties"), settings);
    var description = mock(PluginDescription.class);
    when(description.getVersion()).thenReturn(Optional.of("1.2.3"));
    var logger = Logger.getAnonymousLogger();
    logger.setFilter(record -> !logged.add(record.getMessage()));
    plugin = new QueleaVelocity(proxy, description, folder, new PluginLog(logger));
    plugin.onInitialize(new ProxyInitializeEvent());
  }

  /** Ada leads Bo, and both are in the lobby. */
  void startWithParty() throws Exception {
    start("url=" + service.url() + "\npass-through-servers=plots\n");
    await().until(() -> logged.stream().anyMatch(line -> line.startsWith("Checking these permissions: quelea.")));
    ada = login("Ada");
    bo = login("Bo");
    types(ada, "party invite Bo");
    bo.reads("invites you to a party.");
    types(bo, "party accept");
    ada.reads("joined the party.");
  }

  void types(TestPlayer player, String line) throws CommandSyntaxException {
    commands.execute(line, player.proxied);
  }

  private TestPlayer login(String name) throws CommandSyntaxException {
    var player = new TestPlayer(name, events);
    events.onLogin(new PostLoginEvent(player.proxied));
    player.arrivesOn("lobby");
    types(player, "party list");
    player.reads("You are not in a party.");
    return player;
  }
}
