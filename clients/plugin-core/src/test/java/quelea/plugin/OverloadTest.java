package quelea.plugin;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quelea.common.Service;

/** The service answers 503, and says when to come back. */
class OverloadTest extends NetworkTest {
  private static final String HEARTBEAT = "PUT .*/heartbeat";
  private static final String SUGGESTIONS = "GET .*/suggestions";

  /** The time between the last two requests of a kind, once there are that many. */
  private Duration pauseBefore(int count, String pattern) {
    var seen = await().until(() -> gateway.seen(pattern), requests -> requests.size() >= count);
    return seen.get(count - 1).since(seen.get(count - 2));
  }

  @BeforeEach
  void watchSingleReports() {
    refuseBatches();
  }

  @Test
  void a_command_waits_as_long_as_it_is_asked_to_and_holds_up_no_other_player() {
    start(CALM);
    var ada = login("Ada");
    var bo = login("Bo");
    gateway.onNext("POST .*/" + ada.id() + "/commands", request -> request.answerBusy("3"));
    ada.types("/party create");
    await().until(() -> gateway.seen(COMMAND).size() == 1);
    bo.types("/party list");

    bo.reads("You are not in a party.");
    assertThat(ada.lines()).isEmpty();
    ada.reads("You started a party.");
    assertThat(pauseBefore(2, "POST .*/" + ada.id() + "/commands")).isGreaterThanOrEqualTo(ofSeconds(3));
  }

  @Test
  void lines_whose_time_would_run_out_in_the_pause_are_turned_down_at_once_and_not_sent() {
    start(new Timing(ofHours(1), ofHours(1), ofSeconds(8), ofHours(1), ofHours(1)));
    var ada = login("Ada");
    gateway.on(COMMAND, request -> request.answerBusy("10"));
    for (int i = 0; i < 3; i++) ada.types("/party list");

    await().atMost(ofSeconds(6)).until(() -> ada.lines().size() == 3);
    assertThat(ada.lines()).allMatch(line -> line.startsWith(UNAVAILABLE));
    assertThat(gateway.seen(COMMAND)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"soon", "-1", "99999999999999999999"})
  void a_retry_after_that_cannot_be_read_counts_as_none(String retryAfter) {
    start(IMPATIENT);
    var ada = login("Ada");
    gateway.onNext(COMMAND, request -> request.answerBusy(retryAfter));
    ada.types("/party create");

    ada.reads("You started a party.");
  }

  @Test
  void completions_pause_and_commands_go_on() throws Exception {
    start(IMPATIENT);
    var ada = login("Ada");
    gateway.on(SUGGESTIONS, request -> request.answerBusy("10"));
    for (var line : List.of("/party i", "/party in", "/party inv")) {
      assertThat(ada.connection.suggest(line).get()).isEmpty();
    }
    ada.types("/party create");

    ada.reads("You started a party.");
    assertThat(gateway.seen(SUGGESTIONS)).hasSize(1);
  }

  @Test
  void a_report_waits_as_long_as_it_is_asked_to() {
    start(CALM);
    gateway.onNext(LOGIN, request -> request.answerBusy("1"));
    login("Ada");

    assertThat(pauseBefore(2, LOGIN)).isGreaterThanOrEqualTo(ofSeconds(1));
  }

  @Test
  void the_roster_that_makes_up_for_a_report_waits_out_its_pause() {
    start(IMPATIENT);
    var bo = login(anotherProxy(), "Bo");
    gateway.onNext(LOGIN, request -> request.answerBusy("3"));
    login("Zoe");

    await().until(() -> bo.connection.suggest("/party invite Z").get(), List.of("Zoe")::equals);
    assertThat(gateway.seen(LOGIN)).hasSize(1);
    assertThat(gateway.seen(ROSTER).get(1).since(gateway.seen(LOGIN).get(0))).isGreaterThanOrEqualTo(ofSeconds(3));
  }

  @Test
  void the_stream_waits_as_long_as_it_is_asked_to() throws Exception {
    start(CALM);
    gateway.onNext(STREAM, request -> request.answerBusy("2"));
    gateway.cutStreams();

    assertThat(pauseBefore(3, STREAM)).isGreaterThanOrEqualTo(ofSeconds(2));
  }

  @Test
  void heartbeats_go_on_while_everything_is_asked_to_wait() {
    start(new Timing(ofMillis(200), ofHours(1), ofSeconds(15), ofHours(1), ofHours(1)));
    gateway.on(".*", request -> request.answerBusy("10"));
    login("Ada");
    await().until(() -> gateway.seen(LOGIN).size() == 1);
    int before = gateway.seen(HEARTBEAT).size();

    await().until(() -> gateway.seen(HEARTBEAT).size() > before + 3);
    assertThat(gateway.seen(LOGIN)).hasSize(1);
  }

  @Test
  void a_heartbeat_that_fails_is_tried_again_before_the_next_is_due() {
    gateway.onNext(HEARTBEAT, request -> request.answerBusy("60"));
    start(new Timing(ofSeconds(6), ofHours(1), ofSeconds(15), ofHours(1), ofHours(1)));

    assertThat(pauseBefore(2, HEARTBEAT)).isBetween(ofSeconds(1), ofSeconds(5));
  }

  @Test
  void pauses_differ_and_grow_but_stay_bounded_whatever_is_asked_for() {
    var backoff = Service.newBackoff();
    var pausesMs = Stream.generate(() -> backoff.begin(ofHours(1)))
        .map(end -> Duration.ofNanos(end.nanos() - System.nanoTime()).toMillis())
        .limit(200)
        .toList();

    assertThat(pausesMs.get(0)).isLessThan(11_000);
    assertThat(pausesMs).allMatch(ms -> ms > 9000 && ms < 14_000);
    assertThat(pausesMs).anyMatch(ms -> ms < 11_000).anyMatch(ms -> ms > 13_000);
  }
}
