package quelea.game;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Calls that depend on a report, and must not overtake it. */
class PlayingAgainTest extends ServerTest {
  private void startWithAdaAndBoInAMatch() {
    start();
    network.formParty(ada, bo);
    ada.movesTo(here);
    bo.movesTo(here);
    awaitParty(ada, "Ada", "Bo");
    parties.reportArenas("test", List.of(new Arena("castle", game, 2, Arena.State.PLAYING, Set.of(ada.id, bo.id))));
    awaitGame(1, 0);
  }

  private void assertBothArePlaced(CompletableFuture<PlayResult> result) {
    assertThat(result.join()).isInstanceOfSatisfying(PlayResult.Placed.class, placed ->
        assertThat(placed.playerIds()).containsExactlyInAnyOrder(ada.id, bo.id));
  }

  private void assertStaysUnsent(String request) {
    await().during(ofMillis(300)).until(() -> gateway.seen(request).isEmpty());
  }

  @Test
  void a_party_plays_again_together_although_the_report_that_ends_its_match_is_slow() {
    startWithAdaAndBoInAMatch();
    var release = gateway.hold(REPORT);
    parties.reportArenas("test", List.of(open("castle", 2)));
    var result = parties.play(ada.id, game);
    assertStaysUnsent(PLAY);
    release.run();

    assertBothArePlaced(result);
  }

  @Test
  void a_party_plays_again_together_although_that_report_fails_at_first() {
    startWithAdaAndBoInAMatch();
    gateway.onNext(REPORT, request -> request.answerBusy("1"));
    parties.reportArenas("test", List.of(open("castle", 2)));

    assertBothArePlaced(parties.play(ada.id, game));
  }

  @Test
  void a_party_plays_again_together_although_the_game_reports_just_after_it_has_asked() {
    startWithAdaAndBoInAMatch();
    var result = parties.play(ada.id, game);
    parties.reportArenas("test", List.of(open("castle", 2)));

    assertBothArePlaced(result);
  }

  @Test
  void the_answer_to_an_earlier_report_does_not_end_the_wait() throws Exception {
    start();
    var answerFirst = delayAnswer(REPORT, () -> parties.reportArenas("test", List.of(open("castle", 2))));
    var releaseSecond = gateway.hold(REPORT);
    parties.reportArenas("test", List.of(open("castle", 3)));
    var games = parties.games();
    answerFirst.run();
    await().until(() -> gateway.seen(REPORT).size() == 2);
    assertStaysUnsent("GET /v1/games");
    releaseSecond.run();

    assertThat(games.join()).contains(new Game(game, 1, 3));
  }

  @Test
  void a_report_that_hangs_delays_a_play_by_a_third_of_its_time() {
    start(new Timing(NEVER, ofSeconds(6), NEVER, NEVER, NEVER, NEVER, NEVER));
    offer(open("castle", 2));
    var release = gateway.hold(REPORT);
    parties.reportArenas("test", List.of(open("castle", 3)));

    assertThat(parties.play(ada.id, game)).succeedsWithin(ofSeconds(5)).isInstanceOf(PlayResult.Placed.class);
    release.run();
  }

  @Test
  void a_report_that_is_rejected_delays_no_play() {
    start(new Timing(NEVER, NEVER, NEVER, NEVER, NEVER, NEVER, NEVER));
    offer(open("castle", 2));
    gateway.on(REPORT, request -> request.answer(403, ""));
    parties.reportArenas("test", List.of(open("castle", 3)));

    assertThat(parties.play(ada.id, game).join()).isInstanceOf(PlayResult.Placed.class);
    assertThat(parties.play(bo.id, game).join()).isInstanceOf(PlayResult.Placed.class);
  }
}
