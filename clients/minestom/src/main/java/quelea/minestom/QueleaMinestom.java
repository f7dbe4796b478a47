package quelea.minestom;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.player.AsyncPlayerPreLoginEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import org.slf4j.LoggerFactory;
import quelea.game.GameServer;
import quelea.game.Parties;

/** Connects a Minestom server to the party service, until the server stops. */
public final class QueleaMinestom {
  private QueleaMinestom() {}

  /** Starts with the settings in the process's environment and in {@code quelea/config.properties}. */
  public static Optional<Parties> start() {
    return start(Path.of("quelea"), System.getenv());
  }

  /**
   * Starts connecting, without waiting for the service. Call this once, after {@code MinecraftServer.init} and before
   * the server starts. If the settings are invalid, logs why and returns empty.
   *
   * @param folder the folder of {@code config.properties}, which is created if it is missing
   */
  public static Optional<Parties> start(Path folder, Map<String, String> environment) {
    var log = LoggerFactory.getLogger("Quelea");
    return GameServer.start(folder, environment, MinecraftServer.getSchedulerManager(), log).map(QueleaMinestom::wire);
  }

  private static Parties wire(GameServer server) {
    var events = MinecraftServer.getGlobalEventHandler();
    var scheduler = MinecraftServer.getSchedulerManager();
    // Blocking is safe here: each login has a virtual thread of its own.
    events.addListener(AsyncPlayerPreLoginEvent.class, event -> server.loggingIn(event.getGameProfile().uuid()).join());
    events.addListener(PlayerSpawnEvent.class, event -> {
      if (event.isFirstSpawn()) server.joined(event.getPlayer().getUuid());
    });
    // Wait for the next tick, so that the game's own listeners of this event can still ask for the player's party.
    events.addListener(PlayerDisconnectEvent.class, event ->
        scheduler.execute(() -> server.left(event.getPlayer().getUuid())));
    server.parties().listen(new PartyEvents(events));
    // Minestom runs shutdown tasks before it kicks the players, also on SIGTERM.
    scheduler.buildShutdownTask(server::close);
    return server.parties();
  }
}
