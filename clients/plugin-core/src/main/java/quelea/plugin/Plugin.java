package quelea.plugin;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import quelea.api.Parties;
import quelea.common.BadSettings;
import quelea.common.Daemons;
import quelea.common.ErrorReporter;
import quelea.common.EventStream;

/**
 * The core of the proxy plugin: it reports players' logins, moves and commands to the service, and carries out the
 * service's directives. It contains no party rules.
 */
public final class Plugin {
  private static final long FAREWELL_MS = 3000;

  /** One thread for reports, one for the stream, and one for periodic tasks. */
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(3, Daemons::thread);
  private final WaitingTime completionTime =
      new WaitingTime(Duration.ofMillis(40), Duration.ofMillis(100), Duration.ofSeconds(1));
  private final Aliases aliases;
  private final Timing timing;
  private final ErrorReporter errorReporter;
  private final ProxyService service;
  final Reports reports;
  private final Permissions permissions;
  private final Prefixes prefixes;
  private final ChatChecks chatChecks;
  private final EventStream stream;

  /** Starts the plugin, without waiting for the service. If the settings are invalid, logs why and returns empty. */
  public static Optional<Plugin> start(Path folder, Map<String, String> environment, String version, Logger log) {
    try {
      return Optional.of(new Plugin(Settings.load(folder, environment, log), Timing.USUAL, version, log));
    } catch (BadSettings bad) {
      log.error("Quelea is disabled: {}", bad.getMessage());
      return Optional.empty();
    }
  }

  Plugin(Settings settings, Timing timing, String version, Logger log) {
    this.timing = timing;
    aliases = settings.aliases();
    errorReporter = new ErrorReporter(log, SentryIncidents.of(settings, version));
    service = new ProxyService(settings, errorReporter);
    reports = new Reports(service, timing, errorReporter);
    var directives = new Directives(reports, errorReporter, log);
    permissions = new Permissions(service, reports::everybodyChanged, timing.patience(), errorReporter, log);
    prefixes = new Prefixes(log);
    chatChecks = new ChatChecks(Daemons::thread, Timing.CHAT_CHECK, errorReporter);
    stream = new DirectiveStream(this::streamOpened, directives).on(service, timing, errorReporter, log);

    log.info("This is proxy {} of the party service at {}", service.proxyId, settings.url());
    threads.execute(reports.outbox);
    threads.execute(stream);
    every(timing.heartbeat(), new Heartbeats(service, timing.heartbeat(), threads, errorReporter)::send);
    every(timing.roster(), reports::sendRosterIfNeeded);
    every(timing.roster(), permissions::askIfDue);
    every(timing.silence().dividedBy(10), stream::cutIfSilent);
  }

  public Aliases aliases() {
    return aliases;
  }

  /**
   * Creates the API for other plugins. {@code hide} passes the hidden flag to the player's {@link Connection}, or
   * stores it until the login.
   */
  <P> Parties<P> parties(BiFunction<P, Boolean, CompletableFuture<Void>> hide) {
    return new PartiesApi<>(new PartyLookups(service, timing.patience()), reports, hide);
  }

  /**
   * Reports a login. It replaces any earlier connection of the same player, so the end of that connection does not take
   * the player offline.
   *
   * @param isHidden the hidden flag that another plugin has set for this connection, or null
   */
  Connection login(GamePlayer player, Boolean isHidden) {
    var presence = new Presence(player, permissions, prefixes);
    var commands = new Commands(presence, service, chatChecks, aliases.chatCommand(), timing.patience(), errorReporter);
    var connection = new Connection(presence, reports, commands, completionTime);
    reports.loggedIn(presence, isHidden);
    return connection;
  }

  /** Tells the service that all players have left. Completes within seconds, even if the service is unreachable. */
  public CompletableFuture<Void> stop() {
    stream.stop();
    return reports.everybodyLeft().completeOnTimeout(null, FAREWELL_MS, TimeUnit.MILLISECONDS).thenRunAsync(() -> {
      errorReporter.close();
      chatChecks.close();
      threads.shutdownNow();
    });
  }

  /**
   * Sends a roster, since the service requests one by closing the stream. Also fetches the permission names again,
   * since the service may have restarted with other settings.
   */
  private void streamOpened() {
    reports.outbox.sendRoster();
    permissions.ask();
  }

  private void every(Duration period, Runnable task) {
    threads.scheduleWithFixedDelay(task, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }
}
