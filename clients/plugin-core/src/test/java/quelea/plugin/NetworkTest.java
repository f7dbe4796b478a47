package quelea.plugin;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import quelea.client.ApiException;
import quelea.client.Quelea;
import quelea.client.RunningService;
import quelea.client.api.PlayersApi;
import quelea.client.model.Member;
import quelea.client.model.Problem;
import quelea.common.Credentials;
import quelea.common.Gateway;
import quelea.common.Log;
import quelea.common.Secret;

/** The stage for a test: the real service, and a plugin that reaches it through a {@link Gateway}. */
abstract class NetworkTest {
  static final String LOGIN = "PUT .*/players/[^/]+";
  static final String DISCONNECT = "DELETE .*";
  static final String ROSTER = "PUT .*/players";
  static final String DIGEST = "PUT .*/digest";
  static final String BATCH = "PUT .*/reports";
  static final String COMMAND = "POST .*/commands";
  static final String STANDING = "PUT .*/standing";
  static final String STREAM = "GET .*/directives";
  static final String STILL_TRYING = "This is taking longer than usual. Still trying…";
  static final String UNAVAILABLE = "The party service is unavailable.";

  /** No clock comes to the rescue. */
  static final Timing CALM = new Timing(ofHours(1), ofHours(1), ofSeconds(15), ofHours(1), ofHours(1));
  static final Timing IMPATIENT = new Timing(ofHours(1), ofHours(1), ofSeconds(2), ofHours(1), ofHours(1));

  @RegisterExtension
  static final RunningService service = new RunningService();

  final Log log = new Log();
  Gateway gateway;
  Plugin plugin;
  private final List<Plugin> plugins = new ArrayList<>();

  @BeforeEach
  void openGateway() throws IOException {
    Awaitility.setDefaultPollInterval(ofMillis(10));
    Awaitility.setDefaultTimeout(ofSeconds(20));
    gateway = new Gateway(service.url());
  }

  @AfterEach
  void stopAll() throws IOException {
    gateway.mend();
    for (var started : plugins) started.stop().join();
    gateway.close();
  }

  /** Starts {@link #plugin}, and waits until it has its stream and knows which permissions matter. */
  void start(Timing timing) {
    start(timing, new Credentials.None(), null);
    awaitStart();
  }

  /** For a test that watches single reports: whether reports pile up depends on timing. */
  void refuseBatches() {
    gateway.on(BATCH, request -> request.answer(404, ""));
  }

  /** Until the result is run, all reports wait behind a login that the gateway holds. */
  Runnable holdReportsBack() {
    int logins = gateway.seen(LOGIN).size();
    var release = gateway.hold(LOGIN);
    login("Cy");
    await().until(() -> gateway.seen(LOGIN).size() > logins);
    return release;
  }

  void awaitStart() {
    await().until(() -> !gateway.seen(ROSTER).isEmpty());
    awaitLog("Checking these permissions");
  }

  void awaitLog(String start) {
    await().until(log::lines, lines -> lines.stream().anyMatch(line -> line.startsWith(start)));
  }

  void start(Timing timing, Credentials credentials, Secret sentryDsn) {
    plugin = startPlugin(settings(gateway.url(), proxyId(), credentials, sentryDsn), timing, log);
  }

  void stopPlugin() {
    stop(plugin);
  }

  void stop(Plugin proxy) {
    plugins.remove(proxy);
    proxy.stop().join();
  }

  /** A proxy that the gateway cannot trouble. */
  Plugin anotherProxy() {
    return anotherProxy(proxyId(), new Log());
  }

  Plugin anotherProxy(String name, Log itsLog) {
    var other = startPlugin(settings(service.url(), name, new Credentials.None(), null), CALM, itsLog);
    await().until(() -> itsLog.lines().contains("Connected to the party service"));
    return other;
  }

  TestPlayer login(String name) {
    return login(plugin, new TestPlayer(UUID.randomUUID(), name));
  }

  TestPlayer login(Plugin proxy, String name) {
    return login(proxy, new TestPlayer(UUID.randomUUID(), name));
  }

  TestPlayer login(Plugin proxy, TestPlayer player) {
    player.connection = proxy.login(player, player.isHiddenAtLogin);
    player.goTo("lobby");
    return player;
  }

  void formParty(TestPlayer leader, TestPlayer member) {
    member.types("/party list");
    member.reads("You are not in a party.");
    leader.types("/party invite " + member.name());
    member.reads("invites you to a party.");
    member.types("/party accept");
    leader.reads(member.name() + " joined the party.");
  }

  /** The names in that player's party, as the service has them. */
  List<String> partyOf(TestPlayer player) throws ApiException {
    try {
      var party = new PlayersApi(Quelea.client(service.url())).getPartyOfPlayer(player.id(), null).join();
      return party.getMembers().stream().map(Member::getName).toList();
    } catch (CompletionException error) {
      if (Quelea.problemOf(error).map(Problem::getCode).equals(Optional.of("not-in-party"))) return List.of();
      throw error;
    }
  }

  static Settings settings(String url, String proxyId, Credentials credentials, Secret sentryDsn) {
    return new Settings(url, proxyId, credentials, sentryDsn, "test", new Aliases(Map.of(), null));
  }

  private Plugin startPlugin(Settings settings, Timing timing, Log itsLog) {
    var started = new Plugin(settings, timing, "1.2.3", itsLog.logger);
    plugins.add(started);
    return started;
  }

  private static String proxyId() {
    return "próxy " + UUID.randomUUID();
  }
}
