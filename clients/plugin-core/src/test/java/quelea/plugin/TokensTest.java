package quelea.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quelea.common.Credentials;
import quelea.common.Gateway;
import quelea.common.Secret;

/** The gateway plays the issuer, and checks tokens in the service's place. */
class TokensTest extends NetworkTest {
  private static final String TOKEN = "POST /token";
  private static final String SECRET = "s3cr3t~+&=";

  private final AtomicInteger issued = new AtomicInteger();

  private void issueTokensFor(int seconds) {
    gateway.on(TOKEN, request -> request.answer(200,
        "{\"access_token\":\"token-%d\",\"expires_in\":%d}".formatted(issued.incrementAndGet(), seconds)));
  }

  private void acceptOnly(String token) {
    gateway.on("\\w+ /v1/.*", request -> {
      if (("Bearer " + token).equals(request.header("Authorization"))) gateway.pass(request);
      else request.answer(401, "{\"code\":\"unauthorized\"}");
    });
  }

  private void startWithClientCredentials() {
    var tokenUrl = URI.create(gateway.url() + "/token");
    start(CALM, new Credentials.Client(tokenUrl, "proxies", new Secret(SECRET), "api://quelea/.default", null), null);
  }

  private TestPlayer adaWithAParty() {
    var ada = login("Ada");
    ada.types("/party create");
    ada.reads("You started a party.");
    return ada;
  }

  @Test
  void an_API_key_goes_with_every_request() {
    acceptOnly(SECRET);
    start(CALM, new Credentials.ApiKey(new Secret(SECRET)), null);
    await().until(() -> !gateway.seen(ROSTER).isEmpty());

    adaWithAParty().catchesUp();
    assertThat(gateway.seen(".*")).allMatch(request -> request.header("Authorization").equals("Bearer " + SECRET));
  }

  @Test
  void one_token_serves_all_requests() {
    issueTokensFor(3600);
    acceptOnly("token-1");
    startWithClientCredentials();
    adaWithAParty();

    assertThat(gateway.seen(TOKEN)).extracting(Gateway.Request::body).containsExactly(
        "grant_type=client_credentials&client_id=proxies&client_secret=s3cr3t%7E%2B%26%3D"
            + "&scope=api%3A%2F%2Fquelea%2F.default");
  }

  @Test
  void a_provider_that_asks_for_an_audience_gets_that_and_no_scope(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("config.properties"),
        "token-url=" + gateway.url() + "/token\nclient-id=c\nclient-secret=s\naudience=https://quelea.example/");
    issueTokensFor(3600);
    acceptOnly("token-1");
    start(CALM, Settings.load(folder, Map.of(), log.logger).credentials(), null);
    adaWithAParty();

    assertThat(gateway.seen(TOKEN)).extracting(Gateway.Request::body).containsExactly(
        "grant_type=client_credentials&client_id=c&client_secret=s&audience=https%3A%2F%2Fquelea.example%2F");
  }

  @Test
  void a_token_that_the_service_rejects_is_replaced_without_the_player_noticing() {
    issueTokensFor(3600);
    startWithClientCredentials();
    var ada = adaWithAParty();
    acceptOnly("token-2");
    ada.types("/party disband");

    ada.reads("You ended the party.");
    assertThat(issued).hasValue(2);
  }

  @Test
  void when_fresh_tokens_are_rejected_too_one_is_kept_and_the_pauses_double() {
    var issuedAt = new CopyOnWriteArrayList<Long>();
    gateway.on(TOKEN, request -> {
      issuedAt.add(System.nanoTime() / 1_000_000);
      request.answer(200, "{\"access_token\":\"token-%d\",\"expires_in\":3600}".formatted(issuedAt.size()));
    });
    acceptOnly("token-4");
    startWithClientCredentials();
    var ada = login("Ada");

    await().until(() -> ada.connection.suggest("/party ").get() != null && issuedAt.size() == 4);
    assertThat(issuedAt.get(3) - issuedAt.get(2)).isGreaterThan(7000);
    assertThat(gateway.seen("GET /v1/.*")).hasSizeGreaterThan(20);
  }

  @Test
  void a_token_is_renewed_when_its_time_is_nearly_up() {
    issueTokensFor(1);
    startWithClientCredentials();
    var ada = adaWithAParty();

    await().until(() -> {
      ada.connection.suggest("/party ").get();
      return gateway.seen(".*").stream().anyMatch(request -> "Bearer token-2".equals(request.header("Authorization")));
    });
  }

  @Test
  void an_issuer_that_refuses_is_named_in_the_log_without_what_it_echoed() {
    gateway.on(TOKEN, request ->
        request.answer(401, "{\"error\":\"invalid_client\",\"error_description\":\"Not " + SECRET + "\"}"));
    startWithClientCredentials();
    var ada = login("Ada");
    ada.types("/party create");

    ada.reads(UNAVAILABLE);
    assertThat(String.join("\n", log.lines()))
        .contains("the token issuer answered 401 invalid_client")
        .doesNotContain(SECRET);
  }
}
