package quelea.game;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quelea.common.Gateway;
import quelea.game.PlayResult.Placed;
import quelea.game.PlayResult.Refused;

class CallsTest extends ServerTest {
  private static void failsWith(CompletableFuture<?> call, String message) {
    assertThatThrownBy(call::join).cause().hasMessage(message)
        .isInstanceOfSatisfying(ServiceException.class, error -> assertThat(error.refusalCode()).isEmpty());
  }

  @Test
  void a_play_whose_answer_was_lost_is_repeated_under_the_same_key() {
    start();
    offer(open("castle", 4));
    network.formParty(ada, bo);
    gateway.onNext(PLAY, request -> {
      gateway.deliver(request);
      request.answer(502, "");
    });

    assertThat(parties.play(ada.id, game).join()).isEqualTo(new Placed(here, "castle", List.of(ada.id, bo.id)));
    assertThat(parties.games().join()).contains(new Game(game, 1, 2));
    parties.play(cy.id, game).join();
    var keys = gateway.seen(PLAY).stream().map(request -> request.header("Idempotency-Key")).toList();
    assertThat(keys).hasSize(3).doesNotContainNull();
    assertThat(keys.get(1)).isEqualTo(keys.get(0)).isNotEqualTo(keys.get(2));
  }

  @Test
  void a_game_that_blocks_on_its_answer_holds_up_no_report() {
    start();
    var gate = new Semaphore(0);
    var release = gateway.hold(PLAY);
    parties.play(ada.id, game).thenRun(gate::acquireUninterruptibly);
    release.run();
    await().until(gate::hasQueuedThreads);

    try {
      offer(open("castle", 2));
      assertThat(parties.games()).succeedsWithin(ofSeconds(10));
    } finally {
      gate.release();
    }
  }

  @Test
  void a_refusal_is_a_result_and_is_not_logged() {
    start();
    offer(open("castle", 1, cy));
    network.formParty(ada, bo);

    assertThat(parties.play(bo.id, game).join()).isEqualTo(new Refused("not-leader"));
    assertThat(parties.play(ada.id, game).join()).isEqualTo(new Refused("party-too-large"));
    assertThat(parties.play(network.login("Di").id, game).join()).isEqualTo(new Refused("no-room"));
    assertThat(parties.play(ada.id, "chess").join()).isEqualTo(new Refused("unknown-game"));
    assertThat(parties.play(ada.id, "bed wars").join()).isEqualTo(new Refused("unknown-game"));
    assertThat(parties.play(UUID.randomUUID(), game).join()).isEqualTo(new Refused("player-not-online"));
    assertThat(log.lines()).noneMatch(line -> line.contains("failed"));
  }

  @Test
  void a_player_who_has_let_a_seat_run_out_is_refused_at_once_and_delays_no_other_call() {
    start();
    offer(open("castle", 2));
    gateway.onNext(PLAY, request -> {
      request.exchange().getResponseHeaders().set("Retry-After", "60");
      request.answer(429, "{\"code\":\"seat-unused\"}");
    });

    assertThat(parties.play(ada.id, game)).succeedsWithin(ofSeconds(5)).isEqualTo(new Refused("seat-unused"));
    assertThat(parties.play(bo.id, game)).succeedsWithin(ofSeconds(5)).isInstanceOf(Placed.class);
  }

  @ParameterizedTest
  @CsvSource({"400, same-game", "403, rank-too-low", "404, map-not-found", "409, 1v1-only", "429, play-cooldown"})
  void a_refusal_that_a_newer_service_has_added_is_a_result_too(int status, String code) {
    start();
    gateway.on(PLAY, request -> request.answer(status, "{\"code\":\"" + code + "\"}"));

    assertThat(parties.play(ada.id, game).join()).isEqualTo(new Refused(code));
    assertThat(log.lines()).noneMatch(line -> line.contains("failed"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      400 | {"code":"validation-failed"}      | validation-failed
      401 | {"code":"token-revoked"}          | token-revoked; check the credentials
      404 | {"code":"not-found"}              | not-found
      405 | {"code":"method-not-allowed"}     | method-not-allowed
      413 | {"code":"payload-too-large"}      | payload-too-large
      415 | {"code":"unsupported-media-type"} | unsupported-media-type
      422 | {"code":"idempotency-key-reused"} | idempotency-key-reused
      500 | {"code":"disk-full"}              | disk-full
      404 | <html>Not found</html>            | without a problem document
      429 | {"code":429}                      | without a problem document
      """)
  void a_fault_of_the_caller_the_service_or_a_gateway_is_no_refusal(int status, String body, String reason) {
    start();
    gateway.on(PLAY, request -> request.answer(status, body));

    failsWith(parties.play(ada.id, game), "the answer was " + status + " " + reason);
  }

  @Test
  void a_refused_call_that_has_no_result_fails_with_the_code_of_the_refusal() {
    start();
    gateway.on(STANDING, request -> request.answer(403, "{\"code\":\"cannot-mute-staff\"}"));

    assertThatThrownBy(parties.mute(ada.id)::join).cause().isInstanceOfSatisfying(
        ServiceException.class, error -> assertThat(error.refusalCode()).hasValue("cannot-mute-staff"));
  }

  @Test
  void a_play_that_is_still_in_progress_is_retried_and_not_taken_for_a_refusal() {
    start();
    offer(open("castle", 4));
    gateway.onNext(PLAY, request -> request.answer(409, "{\"code\":\"request-in-progress\"}"));

    assertThat(parties.play(ada.id, game).join()).isEqualTo(new Placed(here, "castle", List.of(ada.id)));
  }

  @Test
  void an_outage_a_missing_scope_and_a_closed_server_each_fail_with_their_reason() {
    start(new Timing(NEVER, ofSeconds(1), NEVER, NEVER, NEVER, NEVER, NEVER));
    gateway.on(PLAY, request -> request.answer(403, "{\"code\":\"forbidden\"}"));
    failsWith(parties.play(ada.id, game), "the answer was 403 forbidden; check the credentials");
    gateway.on(PLAY, request -> request.answerBusy("5"));
    failsWith(parties.play(ada.id, game), "the answer was 503 unavailable");
    server.close();
    failsWith(parties.play(ada.id, game), "the server is stopping");
  }

  @Test
  void calls_beyond_the_limit_fail_at_once() {
    start();
    var release = gateway.hold(STANDING);
    for (int i = 0; i < Calls.MAX_OPEN; i++) parties.unmute(ada.id);

    failsWith(parties.games(), "too many calls are open");
    release.run();
  }

  @Test
  void a_standing_that_is_retried_is_not_overtaken_by_the_next() {
    start();
    gateway.onNext(STANDING, request -> request.answer(503, ""));
    parties.setHidden(ada.id, true);
    parties.setHidden(ada.id, false).join();

    assertThat(gateway.seen(STANDING)).extracting(Gateway.Request::body)
        .containsExactly("{\"hidden\":true}", "{\"hidden\":true}", "{\"hidden\":false}");
    assertThat(ada.isHidden()).isFalse();
  }

  @Test
  void a_plugin_that_names_itself_lifts_only_its_own_mute() {
    start();
    network.formParty(ada, bo);
    parties.mute(bo.id, "bans").join();
    parties.mute(bo.id, Duration.ofHours(1), "filter").join();
    parties.unmute(bo.id, "filter").join();
    parties.unmute(bo.id).join();
    assertThat(bo.file().getMutes()).extracting(mute -> mute.getSource()).containsExactly("bans");
  }

  @Test
  void a_mute_keeps_a_player_out_of_party_chat() {
    start();
    network.formParty(ada, bo);
    parties.mute(bo.id).join();
    assertThat(bo.types("/party chat hello").toString()).contains("muted");
    parties.unmute(bo.id).join();
    assertThat(bo.types("/party chat hello").toString()).doesNotContain("muted");

    parties.mute(bo.id, Duration.ofHours(1)).join();
    assertThat(bo.file().getMutedUntil()).isAfter(OffsetDateTime.now().plusMinutes(59));
  }
}
