package quelea.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import quelea.client.RunningService;
import quelea.common.Credentials;
import quelea.common.Gateway;
import quelea.common.Log;
import quelea.game.Network.Player;

/** The stage for a test: the real service, three players, and a game server that reaches it through a gateway. */
public abstract class ServerTest {
  protected static final String STREAM = "GET .*/parties";
  protected static final String REPORT = "PUT /v1/servers/[^/]*";
  static final String WITHDRAWAL = "DELETE /v1/servers/[^/]*";
  static final String LOOKUP = "POST .*/lookup";
  static final String PLAY = "POST .*/play";
  static final String STANDING = "PUT .*/standing";
  static final Duration NEVER = ofHours(1);
  /** No clock comes to the rescue. */
  static final Timing CALM = new Timing(NEVER, ofSeconds(15), NEVER, ofSeconds(15), NEVER, NEVER, NEVER);

  @RegisterExtension
  protected static final RunningService service = new RunningService();

  /** With a capital, a space and an umlaut, which the service folds and the path must escape. */
  protected final String here = "Süd " + UUID.randomUUID();
  protected final String game = "g" + UUID.randomUUID().toString().substring(0, 8);
  protected final Log log = new Log();
  final AtomicLong clockMs = new AtomicLong(1_800_000_000_000L);
  Executor mainThread = Runnable::run;
  Optional<Arena> dropIn = Optional.empty();
  protected Gateway gateway;
  protected Network network;
  protected GameServer server;
  protected Parties parties;
  protected Player ada;
  protected Player bo;
  protected Player cy;

  @BeforeEach
  void openStage() throws IOException {
    Awaitility.setDefaultPollInterval(ofMillis(10));
    Awaitility.setDefaultTimeout(ofSeconds(20));
    gateway = new Gateway(service.url());
    network = new Network(service.url());
    ada = network.login("Ada");
    bo = network.login("Bo");
    cy = network.login("Cy");
  }

  @AfterEach
  void closeStage() throws IOException {
    gateway.mend();
    if (server != null) server.close();
    network.leave();
    gateway.close();
  }

  protected void start() {
    start(CALM);
  }

  void start(Timing timing) {
    var features = new Features(true, true, game);
    var settings = new Settings(gateway.url(), here, new Credentials.None(), features, dropIn);
    server = new GameServer(settings, timing, clockMs::get, mainThread, log.logger);
    parties = server.parties();
    await().until(() -> !parties.isStale());
  }

  /** Lasts until the gateway is mended. */
  protected void loseStream() throws IOException {
    gateway.on(STREAM, request -> request.answer(503, ""));
    gateway.cutStreams();
    await().until(parties::isStale);
  }

  /** The service answers the next such request at once. Returns when it has, with what lets that answer through. */
  Runnable delayAnswer(String pattern, Runnable send) throws InterruptedException {
    var answered = new CountDownLatch(1);
    var released = new CountDownLatch(1);
    gateway.onNext(pattern, request -> {
      var response = gateway.deliver(request);
      var body = new String(response.body().readAllBytes(), UTF_8);
      answered.countDown();
      released.await();
      request.answer(response.statusCode(), body);
    });
    send.run();
    answered.await();
    return released::countDown;
  }

  protected Arena open(String id, int seats, Player... players) {
    var ids = Arrays.stream(players).map(player -> player.id).collect(Collectors.toSet());
    return new Arena(id, game, seats, Arena.State.OPEN, ids);
  }

  /** Returns once the service has them. */
  protected void offer(Arena... arenas) {
    parties.reportArenas("test", List.of(arenas));
    awaitGame(arenas.length, Arrays.stream(arenas).mapToInt(arena -> arena.seats() - arena.playerIds().size()).sum());
  }

  protected void awaitGame(int arenas, int freeSeats) {
    await().until(() -> network.games(game), List.of(new Game(game, arenas, freeSeats))::equals);
  }

  List<String> namesWith(Player player) {
    return parties.membersOf(player.id).stream().map(Party.Member::name).toList();
  }

  protected void awaitParty(Player player, String... names) {
    await().until(() -> namesWith(player), List.of(names)::equals);
  }
}
