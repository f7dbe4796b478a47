package quelea.example;

import java.net.InetSocketAddress;
import net.minestom.server.MinecraftServer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import quelea.minestom.QueleaMinestom;

/** Starts a King of the Hill server. A server without arenas is a plain lobby. */
public final class Main {
  private static final Logger LOG = LoggerFactory.getLogger("Example");

  private Main() {}

  public static void main(String[] arguments) {
    try {
      start(Settings.read(System.getenv()));
    } catch (RuntimeException error) {
      LOG.error("The server cannot start: {}", error.getMessage());
      System.exit(1);
    }
  }

  private static void start(Settings settings) {
    var server = MinecraftServer.init(settings.auth());
    var parties = QueleaMinestom.start().orElseThrow(() -> new IllegalArgumentException("Quelea's settings are bad"));
    Minigame.install(parties, settings);
    server.start(new InetSocketAddress(settings.host(), settings.port()));
    LOG.info("Listening on {}:{}", settings.host().getHostAddress(), MinecraftServer.getServer().getPort());
  }
}
