package quelea.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quelea.common.Gateway;

/** Ada leads Bo, who is on another proxy. Di and Ed are in no party. */
class BatchesTest extends NetworkTest {
  private TestPlayer ada;
  private TestPlayer bo;
  private TestPlayer di;
  private TestPlayer ed;
  private int earlierBatches;

  @BeforeEach
  void setTheStage() {
    start(CALM);
    di = login("Di");
    ed = login("Ed");
    ada = login("Ada");
    bo = login(anotherProxy(), "Bo");
    formParty(ada, bo);
    earlierBatches = gateway.seen(BATCH).size();
  }

  private List<String> batches() {
    return gateway.seen(BATCH).stream().skip(earlierBatches).map(Gateway.Request::body).toList();
  }

  @Test
  void reports_that_have_piled_up_go_in_one_request_and_each_does_what_it_would_alone() throws Exception {
    var release = holdReportsBack();
    ada.goTo("game");
    di.connection.ended();
    ed.goTo("lobby-2");
    login("Flo");
    release.run();

    await().until(() -> bo.sentTo, List.of("game")::equals);
    await().until(() -> ada.connection.suggest("/party invite F").get(), List.of("Flo")::equals);
    await().until(() -> ada.connection.suggest("/party invite D").get(), List::isEmpty);
    assertThat(batches()).singleElement().asString().contains("\"game\"", "lobby-2", "Flo", di.id().toString());
  }

  @Test
  void a_batch_whose_answer_is_lost_is_sent_again_and_warps_the_party_once_for_each_move() {
    var release = holdReportsBack();
    gateway.onNext(BATCH, request -> {
      gateway.deliver(request);
      request.answer(502, "");
    });
    ada.goTo("lobby-2");
    ed.goTo("game");
    ada.goTo("game");
    release.run();

    ada.catchesUp(bo);
    await().until(() -> bo.sentTo, List.of("lobby-2", "game")::equals);
    assertThat(batches()).hasSize(2).containsOnly(batches().get(0));
  }

  @Test
  void the_reports_of_a_refused_batch_are_sent_one_by_one() {
    var release = holdReportsBack();
    refuseBatches();
    ed.goTo("game");
    ada.goTo("game");
    release.run();

    await().until(() -> bo.sentTo, List.of("game")::equals);
    assertThat(batches()).hasSize(1);
    assertThat(gateway.seen(ROSTER)).hasSize(1);
  }

  @Test
  void a_batch_that_keeps_failing_leaves_its_reports_time_to_be_sent_one_by_one() {
    var release = holdReportsBack();
    gateway.on(BATCH, request -> request.answerBusy("1"));
    ed.goTo("game");
    ada.goTo("game");
    release.run();

    await().until(() -> bo.sentTo, List.of("game")::equals);
  }

  @Test
  void a_batch_has_a_largest_size() {
    var players = IntStream.range(0, 2 * Outbox.LARGEST_BATCH).mapToObj(n -> login("Player" + n)).toList();
    ada.goTo("lobby");
    ada.catchesUp();
    var release = holdReportsBack();
    for (var player : players) player.goTo("arena");
    ada.goTo("lobby");
    release.run();

    ada.catchesUp();
    assertThat(batches().stream().map(body -> body.split("\"arena\"").length - 1).filter(moves -> moves > 0))
        .containsExactly(Outbox.LARGEST_BATCH - 1, Outbox.LARGEST_BATCH, 1);
  }
}
