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

/** A proxy as the protocol wants one: it reports what happens, and does what it is told. It knows no party rule. */
public final class Plugin {
  private static final long FAREWELL_MS = 3000;

  /** One for the reports, one for the stream, and one for the clocks. */
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(3, Daemons::thread);
  private final WaitingTime completionTime =
      new WaitingTime(Duration.ofMillis(40), Duration.ofMillis(100), Duration.ofSeconds(1));
  private final Aliases aliases;
  private final Timing timing;
  private final ErrorReporter errorReporter;
  private final ProxyService service;
  private final Reports reports;
  private final Permissions permissions;
  private final Prefixes prefixes;
  private final ChatChecks chatChecks;
  private final EventStream stream;

  /** Gives nothing if the settings are bad, and says why in the log. It does not wait for the service. */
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
    every(timing.roster(), reports.outbox::sendRoster);
    every(timing.roster(), permissions::askIfDue);
    every(timing.silence().dividedBy(10), stream::cutIfSilent);
  }

  public Aliases aliases() {
    return aliases;
  }

  /** The API for other plugins. {@code hide} tells a player's {@link Connection}, or keeps it for their login. */
  <P> Parties<P> parties(BiFunction<P, Boolean, CompletableFuture<Void>> hide) {
    return new PartiesApi<>(new PartyLookups(service, timing.patience()), reports, hide);
  }

  /**
   * Takes the place of any earlier connection of that player, whose end then costs them nothing.
   *
   * @param isHidden what another plugin has said of this connection, or null
   */
  Connection login(GamePlayer player, Boolean isHidden) {
    var presence = new Presence(player, permissions, prefixes);
    var commands = new Commands(presence, service, chatChecks, timing.patience(), errorReporter);
    var connection = new Connection(presence, reports, commands, completionTime);
    reports.loggedIn(presence, isHidden);
    return connection;
  }

  /** Tells the service that everybody has left, and completes within seconds whether or not it listens. */
  public CompletableFuture<Void> stop() {
    stream.stop();
    return reports.everybodyLeft().completeOnTimeout(null, FAREWELL_MS, TimeUnit.MILLISECONDS).thenRunAsync(() -> {
      errorReporter.close();
      chatChecks.close();
      threads.shutdownNow();
    });
  }

  /** The service ends the stream whenever it wants a roster, and may have come back with other settings. */
  private void streamOpened() {
    reports.outbox.sendRoster();
    permissions.ask();
  }

  private void every(Duration period, Runnable task) {
    threads.scheduleWithFixedDelay(task, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }
}
