package quelea.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quelea.common.Credentials;
import quelea.common.Secret;

/** What Sentry's own library sends to a server that stands in for Sentry. */
class ErrorReporterTest extends NetworkTest {
  private static final String API_KEY = "the-api-key";
  private static final String DSN_KEY = "thedsnkey";

  private final List<String> reports = new CopyOnWriteArrayList<>();
  private HttpServer sentry;
  private TestPlayer ada;

  @BeforeEach
  void startWithSentry() throws IOException {
    sentry = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    sentry.createContext("/", exchange -> {
      try (exchange) {
        reports.add(new String(new GZIPInputStream(exchange.getRequestBody()).readAllBytes(), UTF_8));
        exchange.sendResponseHeaders(200, -1);
      }
    });
    sentry.start();
    var dsn = new Secret("http://" + DSN_KEY + "@127.0.0.1:" + sentry.getAddress().getPort() + "/1");
    var timing = new Timing(ofHours(1), ofHours(1), ofSeconds(15), ofHours(1), ofMillis(1500));
    start(timing, new Credentials.ApiKey(new Secret(API_KEY)), dsn);
    awaitStart();
    ada = login("Ada_Lovelace");
  }

  @AfterEach
  void stopSentry() {
    sentry.stop(0);
  }

  /** Stopping the plugin sends whatever Sentry's library still holds. */
  private List<String> allReports() {
    gateway.mend();
    stopPlugin();
    assertThat(reports + " " + log.lines()).doesNotContain(ada.name(), ada.id().toString(), API_KEY, "my words");
    assertThat(log.lines().toString()).doesNotContain(DSN_KEY);
    return reports;
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      500 | {"code":"internal-error","instance":"%s"} | the answer was 500 internal-error
      401 | {"code":"unauthorized","instance":"%s"}   | the answer was 401 unauthorized; check the credentials
      404 | <html>No %s here</html>                   | the answer was 404 without a problem document
      200 | <html>Welcome to %s</html>                | the answer is not the JSON that was expected
      """)
  void an_answer_that_should_not_be_is_reported_without_anything_about_the_player(int status, String body, String why) {
    gateway.on(COMMAND, request -> request.answer(status, body.formatted(request.line() + " my words")));
    ada.types("/party chat my words");
    ada.reads(UNAVAILABLE);

    assertThat(allReports()).singleElement().asString()
        .contains(why, "\"environment\":\"test\"", "quelea-plugin@1.2.3");
  }

  @Test
  void a_documented_problem_is_no_incident() {
    gateway.on(COMMAND, request -> request.answer(400, "{\"code\":\"validation-failed\"}"));
    ada.types("/party list");
    ada.reads(UNAVAILABLE);

    assertThat(allReports()).isEmpty();
  }

  @Test
  void a_refusal_with_the_status_403_is_no_incident_and_is_not_blamed_on_the_credentials() {
    gateway.on(COMMAND, request -> request.answer(403, "{\"code\":\"rank-too-low\"}"));
    ada.types("/party list");
    ada.reads(UNAVAILABLE);

    assertThat(allReports()).isEmpty();
    assertThat(log.lines()).contains("Running a command failed: the answer was 403 rank-too-low");
  }

  @Test
  void an_unexpected_exception_is_reported_with_its_place_but_not_its_message() {
    ada.isAllowed = permission -> {
      throw new IllegalStateException("Nothing is known of " + ada.name());
    };
    ada.locale = Locale.GERMAN;
    ada.connection.settingsChanged();
    await().until(() -> !reports.isEmpty());

    assertThat(allReports().get(0)).contains("unexpected java.lang.IllegalStateException", "ErrorReporterTest.java");
  }

  @Test
  void a_stream_that_stays_down_is_reported_once() throws IOException {
    gateway.on(STREAM, request -> request.exchange().close());
    gateway.cutStreams();
    await().until(() -> !reports.isEmpty());
    int attempts = gateway.seen(STREAM).size();
    await().until(() -> gateway.seen(STREAM).size() > attempts);

    assertThat(allReports()).singleElement().asString().contains("the stream has been down");
  }
}
