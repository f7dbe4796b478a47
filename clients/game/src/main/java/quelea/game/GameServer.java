package quelea.game;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static quelea.client.ApiClient.urlEncode;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import quelea.common.BadSettings;
import quelea.common.Daemons;
import quelea.common.ErrorReporter;
import quelea.common.EventStream;
import quelea.common.Service;

/**
 * One game server's connection to the service. The code that starts it must report logins, joins and quits, and gives
 * {@link #parties} to the games.
 */
public final class GameServer implements AutoCloseable {
  static final Duration FAREWELL = Duration.ofSeconds(3);
  private static final long SWEEP_MS = 100;

  /** One thread for arena reports, one for the stream, and one for periodic tasks. */
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(3, Daemons::thread);
  private final Features features;
  private final Cache cache;
  private final Listeners listeners;
  private final ArenaReports arenas;
  private final Calls calls;
  private final Lookups lookups;
  private final EventStream stream;
  private final Parties parties;
  private final Optional<DropIn> dropIn;

  /**
   * Starts connecting, without waiting for the service. If the settings are invalid, logs why and returns empty.
   *
   * @param folder the folder of {@code config.properties}, which is created if it is missing
   * @param mainThread the executor on which listeners are called
   */
  public static Optional<GameServer> start(
      Path folder, Map<String, String> environment, Executor mainThread, Logger log) {
    try {
      var settings = Settings.load(folder, environment, log);
      return Optional.of(new GameServer(settings, Timing.USUAL, System::currentTimeMillis, mainThread, log));
    } catch (BadSettings bad) {
      log.error("Quelea is disabled: {}", bad.getMessage());
      return Optional.empty();
    }
  }

  GameServer(Settings settings, Timing timing, LongSupplier clockMs, Executor mainThread, Logger log) {
    var errorReporter = new ErrorReporter(log);
    var service = new Service(settings.url(), settings.credentials(), errorReporter);
    features = settings.features();
    cache = new Cache(timing);
    listeners = new Listeners(cache::view, mainThread, errorReporter);
    arenas = new ArenaReports(service, settings.server(), timing.heartbeat(), clockMs, errorReporter);
    calls = new Calls(service, arenas, timing.patience(), errorReporter);
    lookups = new Lookups(service, settings.server(), cache, timing, errorReporter);
    parties = new CachedParties(cache, listeners, arenas, calls);
    dropIn = settings.dropIn().map(arena -> new DropIn(arena, arenas));
    var path = "/v1/servers/" + urlEncode(settings.server()) + "/parties?holds=changes";
    var options = new EventStream.Options(path, PartyStream.MAX_LINE_BYTES, timing.silence(), Timing.ALARM);
    stream = new EventStream(service, options, new PartyStream(cache, listeners, arenas), errorReporter, log);

    log.info("This is server {} of the party service at {}", settings.server(), settings.url());
    threads.execute(arenas);
    threads.execute(stream);
    threads.scheduleWithFixedDelay(this::sweep, SWEEP_MS, SWEEP_MS, MILLISECONDS);
    // The main thread runs this once the server has started. A player who was called earlier could not get in.
    dropIn.ifPresent(arena -> mainThread.execute(arena::report));
  }

  public Parties parties() {
    return parties;
  }

  public Features features() {
    return features;
  }

  /**
   * Looks up the player's party and held seat. Wait for the result, off the main thread, before the player joins. It
   * takes 2 seconds at most, and never fails.
   */
  public CompletableFuture<Void> loggingIn(UUID playerId) {
    return lookups.fill(playerId);
  }

  public void joined(UUID playerId) {
    cache.joined(playerId);
    dropIn.ifPresent(arena -> arena.joined(playerId));
  }

  public void left(UUID playerId) {
    cache.left(playerId);
    dropIn.ifPresent(arena -> arena.left(playerId));
  }

  /** Withdraws the arenas, and waits 3 seconds at most for the service to confirm that. */
  @Override
  public void close() {
    listeners.close();
    calls.close();
    var withdrawn = arenas.close();
    stream.stop();
    cache.streamEnded();
    withdrawn.completeOnTimeout(null, FAREWELL.toMillis(), MILLISECONDS).join();
    threads.shutdownNow();
  }

  private void sweep() {
    stream.cutIfSilent();
    cache.expire();
    listeners.catchUp();
  }
}
