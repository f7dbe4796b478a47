package quelea.plugin;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import org.junit.jupiter.api.Test;

class DirectiveStreamTest extends NetworkTest {
  @Test
  void a_proxy_that_has_never_had_a_directive_still_gets_the_one_that_it_missed() throws Exception {
    start(CALM);
    var ada = login(anotherProxy(), "Ada");
    var bo = login("Bo");
    bo.types("/party list");
    bo.reads("You are not in a party.");
    gateway.on(STREAM, request -> request.answer(503, ""));
    gateway.cutStreams();
    await().until(() -> gateway.seen(STREAM).size() > 1);
    ada.types("/party invite Bo");
    ada.reads("You invited Bo.");
    gateway.mend();

    bo.reads("Ada invites you to a party.");
    await().until(() -> gateway.seen(ROSTER).size() == 2);
  }

  @Test
  void a_stream_that_has_gone_silent_is_replaced_and_nothing_is_lost_or_shown_twice() {
    start(new Timing(ofHours(1), ofHours(1), ofSeconds(15), ofSeconds(2), ofHours(1)));
    var ada = login(anotherProxy(), "Ada");
    var bo = login("Bo");
    formParty(ada, bo);
    ada.types("/party chat before");
    bo.reads("before");
    gateway.muteStreams();
    ada.types("/party chat during");

    bo.reads("during");
    assertThat(bo.lines()).containsOnlyOnce("Party Ada: before", "Party Ada: during");
  }

  @Test
  void directives_that_are_unknown_broken_or_cut_short_cost_none_of_the_others() throws Exception {
    start(CALM);
    var ada = login("Ada");
    var message = "event: message\ndata: {\"playerId\":\"" + ada.id() + "\",\"text\":\"%s\",\"new\":1}\n";
    gateway.onNext(STREAM, request -> {
      request.exchange().getResponseHeaders().set("Content-Type", "text/event-stream");
      request.answer(200, "event: fireworks\ndata: {}\n\nevent: message\ndata: {\n\n"
          + "id: whole\n" + message.formatted("Hello") + "\n"
          + "id: half\n" + message.formatted("Cut short"));
    });
    gateway.cutStreams();

    await().until(() -> log.lines(), lines -> lines.stream().anyMatch(line -> line.contains("could not replay")));
    assertThat(ada.lines()).isEqualTo(List.of("Hello"));
    assertThat(gateway.seen(STREAM).get(2).header("Last-Event-ID")).isEqualTo("whole");
  }
}
