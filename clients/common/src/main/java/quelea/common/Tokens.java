package quelea.common;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static quelea.client.ApiClient.urlEncode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Turns credentials into request headers. All requests share one cached token, and one fetch of the next token. */
final class Tokens {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  /** The least time between two requests to the token issuer, however many requests to the service fail. */
  private static final Duration REST = Duration.ofSeconds(2);
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(4);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Token(Map<String, String> headers, Deadline renewal, Deadline expiry) {}

  private final Credentials credentials;
  private final HttpClient http;
  private final ErrorReporter errorReporter;
  private Token token;
  private CompletableFuture<Map<String, String>> fetch = completedFuture(Map.of());
  private Deadline restUntil = Deadline.now();
  /** The service has rejected a token, and has accepted none since. Until this time, no other is thrown away. */
  private Deadline keepUntil = Deadline.now();
  private Duration pause = FIRST_PAUSE;

  Tokens(Credentials credentials, HttpClient http, ErrorReporter errorReporter) {
    this.credentials = credentials;
    this.http = http;
    this.errorReporter = errorReporter;
  }

  /** Whether the text is safe in a header. Java's HTTP client quotes an invalid header value in its exception. */
  static boolean isToken(String text) {
    return text.matches("[!-~]+");
  }

  /**
   * Returns the headers for the next request. A token is renewed before it expires and stays in use meanwhile, so a
   * short outage of the issuer fails no request.
   */
  synchronized CompletableFuture<Map<String, String>> headers() {
    if (credentials instanceof Credentials.ApiKey api) return completedFuture(bearer(api.key().value()));
    if (!(credentials instanceof Credentials.Client client)) return completedFuture(Map.of());

    if ((token == null || token.renewal.hasPassed()) && fetch.isDone()) {
      if (restUntil.hasPassed()) fetch = fetch(client);
      // Too soon for another fetch. If the last fetch failed, requests fail with its error. If its token has already
      // expired or been rejected, they wait for the next fetch.
      else if (!fetch.isCompletedExceptionally()) fetch = restUntil.reached().thenCompose(rested -> fetch(client));
    }
    return token == null || token.expiry.hasPassed() ? fetch : completedFuture(token.headers);
  }

  /**
   * Discards the token in headers that the service has rejected. Returns whether another token is worth a try. If a
   * fresh token is rejected too, more are unlikely to help, and issuers ration them: the pause doubles, up to an hour.
   */
  synchronized boolean discard(Map<String, String> rejected) {
    if (!(credentials instanceof Credentials.Client)) return false;
    if (token == null || !token.headers.equals(rejected)) return true;
    if (!keepUntil.hasPassed()) return false;
    token = null;
    keepUntil = Deadline.in(pause);
    pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    return true;
  }

  synchronized void noteAccepted() {
    keepUntil = Deadline.now();
    pause = FIRST_PAUSE;
  }

  private synchronized CompletableFuture<Map<String, String>> fetch(Credentials.Client client) {
    restUntil = Deadline.in(REST);
    var form = "grant_type=client_credentials&client_id=" + urlEncode(client.id())
        + "&client_secret=" + urlEncode(client.secret().value())
        + (client.scope() == null ? "" : "&scope=" + urlEncode(client.scope()))
        + (client.audience() == null ? "" : "&audience=" + urlEncode(client.audience()));
    var request = HttpRequest.newBuilder(client.tokenUrl())
        .header("Content-Type", "application/x-www-form-urlencoded")
        .timeout(TIMEOUT)
        .POST(BodyPublishers.ofString(form))
        .build();
    return http.sendAsync(request, BodyHandlers.ofString())
        .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(error -> {
          throw Failure.passing("the token issuer gave " + Failure.of(error).getMessage());
        })
        .thenApply(this::keep)
        .whenComplete((headers, error) -> {
          if (error != null) errorReporter.failed("Fetching a token", error);
        });
  }

  private synchronized Map<String, String> keep(HttpResponse<String> response) {
    var body = jsonOf(response.body());
    var value = body.path("access_token").asText("");
    if (!isToken(value)) {
      var code = body.path("error").asText("");
      int status = response.statusCode();
      var message = "the token issuer answered " + status + " " + (code.matches("[a-z_]{1,30}") ? code : "without one");
      throw status >= 500 || status == 429 ? Failure.passing(message) : Failure.incident(message);
    }
    var life = Duration.ofSeconds(body.path("expires_in").asInt(300));
    token = new Token(bearer(value), Deadline.in(life.multipliedBy(4).dividedBy(5)), Deadline.in(life));
    return token.headers;
  }

  private static JsonNode jsonOf(String body) {
    try {
      return JSON.readTree(body);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  private static Map<String, String> bearer(String token) {
    return Map.of("Authorization", "Bearer " + token);
  }
}
