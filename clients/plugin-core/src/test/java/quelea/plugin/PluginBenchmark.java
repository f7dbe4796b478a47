package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import quelea.api.PartyChat;

/** What the plugin costs its proxy. It runs only when it is named, as by {@code npm run bench -- plugin}. */
class PluginBenchmark extends NetworkTest {
  private static final int WARM_UP_ROUNDS = 6;
  private static final OperatingSystemMXBean PROCESS = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private final Semaphore shown = new Semaphore(0);

  /** Does nothing with what it is shown, since the proxy would parse and send the messages of any other plugin too. */
  private final class Player implements GamePlayer {
    private final UUID id = UUID.randomUUID();
    private final String name = id.toString().substring(0, 13);
    private Connection connection;

    @Override
    public UUID id() {
      return id;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public Locale locale() {
      return Locale.US;
    }

    @Override
    public boolean hasPermission(String permission) {
      return false;
    }

    @Override
    public String prefix() {
      return null;
    }

    @Override
    public CompletableFuture<PartyChat> announceChat(String message) {
      return completedFuture(new PartyChat(message));
    }

    @Override
    public void show(String miniMessage) {
      shown.release();
    }

    @Override
    public CompletableFuture<MoveResult> connect(String server) {
      return completedFuture(MoveResult.ARRIVED);
    }
  }

  private static void print(String figure, double value, String unit) {
    System.out.printf(Locale.ROOT, "FIGURE\t%s\t%f\t%s%n", figure, value, unit);
  }

  private static long usedHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private void awaitLine() {
    try {
      assertThat(shown.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
    } catch (InterruptedException stopped) {
      throw new IllegalStateException(stopped);
    }
  }

  /** {@code act} is what the proxy's own thread calls, and {@code settle} waits until the service has answered. */
  private record Cost(double cpuUs, double callUs) {
    static Cost of(List<Player> players, Consumer<Player> act, Consumer<Player> settle) {
      long before = PROCESS.getProcessCpuTime();
      long callNs = 0;
      for (var player : players) {
        long start = System.nanoTime();
        act.accept(player);
        callNs += System.nanoTime() - start;
        settle.accept(player);
      }
      return new Cost((PROCESS.getProcessCpuTime() - before) / 1e3 / players.size(), callNs / 1e3 / players.size());
    }

    void print(String what) {
      PluginBenchmark.print(what + ": the proxy's CPU", cpuUs, "us");
      PluginBenchmark.print("  of which on the thread of the proxy's event", callUs, "us");
    }
  }

  @Test
  @Timeout(value = 10, unit = TimeUnit.MINUTES)
  void measure() {
    var proxy = anotherProxy();
    Consumer<Player> reported = player -> proxy.reports.find(player.id).orElseThrow().reported.join();
    for (int round = 0; round <= WARM_UP_ROUNDS; round++) {
      var players = IntStream.range(0, 2000).mapToObj(n -> new Player()).toList();
      var last = players.get(players.size() - 1);
      Consumer<Player> atTheEnd = player -> {
        if (player == last) reported.accept(player);
      };
      long empty = usedHeap();
      var login = Cost.of(players, player -> player.connection = proxy.login(player, null), reported);
      double bytesEach = (usedHeap() - empty) / (double) players.size();
      var move = Cost.of(players, player -> player.connection.arrived("lobby", false), reported);
      var burst = Cost.of(players, player -> player.connection.arrived("game", false), atTheEnd);
      var line = Cost.of(players, player -> player.connection.typed("/party list"), player -> awaitLine());
      // The report waits behind the roster, and so ends when the roster has been delivered.
      var roster = Cost.of(players.subList(0, 50), player -> proxy.reports.outbox.sendRoster(), player -> {
        player.connection.arrived("game", false);
        reported.accept(player);
      });
      var digest = Cost.of(players.subList(0, 50), player -> proxy.reports.sendRosterIfNeeded(), player -> {
        player.connection.arrived("game", false);
        reported.accept(player);
      });
      for (var player : players) player.connection.ended();
      proxy.reports.outbox.add(headers -> completedFuture(null)).join();
      if (round < WARM_UP_ROUNDS) continue;

      login.print("A login");
      move.print("A move");
      burst.print("One of 2,000 moves at once");
      line.print("A typed line and its answer");
      print("A roster of 2,000 players: the proxy's CPU", roster.cpuUs / 1e3, "ms");
      print("Their digest in its place", digest.cpuUs / 1e3, "ms");
      print("The proxy's heap for each player", bytesEach, "B");
    }
  }
}
