package quelea.minestom;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.GlobalEventHandler;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.timer.TaskSchedule;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import quelea.game.Network.Player;
import quelea.game.ServerTest;

/** Adds a real Minestom server with the adapter to the stage. */
public abstract class MinestomTest extends ServerTest {
  @TempDir
  Path folder;

  final Map<String, String> settings = new HashMap<>();
  protected GlobalEventHandler events;

  /** @param setUp installs the game, which must give players an instance to spawn in */
  protected void startMinestom(Runnable setUp) {
    var minestom = MinecraftServer.init();
    events = MinecraftServer.getGlobalEventHandler();
    // A TestClient does not answer the question that comes before the registries.
    events.addListener(AsyncPlayerConfigurationEvent.class, event -> event.setSendRegistryData(false));
    settings.putAll(Map.of("QUELEA_URL", gateway.url(), "QUELEA_SERVER", here));
    parties = QueleaMinestom.start(folder, settings).orElseThrow();
    setUp.run();
    minestom.start("127.0.0.1", 0);
    await().until(() -> !parties.isStale());
  }

  /** Stops on the tick thread, which could otherwise run on into the next test's server. */
  @AfterEach
  protected void stopMinestom() throws InterruptedException {
    if (events == null) return;
    events = null;
    var stopped = new CountDownLatch(1);
    MinecraftServer.getSchedulerManager().scheduleEndOfTick(() -> {
      MinecraftServer.stopCleanly();
      stopped.countDown();
    });
    stopped.await();
  }

  /** Connects the player, and lets their proxy say so. */
  protected TestClient arrives(Player player) {
    var client = TestClient.connect(player);
    player.movesTo(here);
    return client;
  }

  /** Returns when the server has run this many more ticks. */
  protected void ticks(int count) throws InterruptedException {
    var passed = new CountDownLatch(1);
    MinecraftServer.getSchedulerManager().buildTask(passed::countDown).delay(TaskSchedule.tick(count)).schedule();
    passed.await();
  }
}
