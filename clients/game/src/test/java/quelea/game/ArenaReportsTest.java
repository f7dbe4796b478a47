package quelea.game;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArenaReportsTest extends ServerTest {
  private List<Long> sequences() {
    return gateway.seen(REPORT).stream()
        .map(request -> Long.valueOf(request.body().replaceAll(".*\"sequence\":(\\d+).*", "$1")))
        .toList();
  }

  @Test
  void changes_that_come_during_a_report_are_one_report_after_it() {
    start();
    var release = gateway.hold(REPORT);
    parties.reportArenas("test", List.of(open("castle", 1)));
    await().until(() -> gateway.seen(REPORT).size() == 1);
    for (int seats = 2; seats <= 50; seats++) parties.reportArenas("test", List.of(open("castle", seats)));
    release.run();
    awaitGame(1, 50);
    parties.reportArenas("test", List.of(open("castle", 50)));
    server.close();

    assertThat(gateway.seen(REPORT)).hasSize(2);
  }

  @Test
  void the_sequence_goes_by_the_clock_and_rises_even_when_that_is_set_back() {
    start();
    long first = clockMs.get();
    offer(open("castle", 1));
    clockMs.addAndGet(-3_600_000);
    offer(open("castle", 2));
    clockMs.set(first + 500);
    offer(open("castle", 3));

    assertThat(sequences()).containsExactly(first, first + 1, first + 500);
  }

  @Test
  void arenas_that_do_not_change_are_repeated() {
    start(new Timing(ofMillis(100), NEVER, NEVER, NEVER, NEVER, NEVER, NEVER));
    offer(open("castle", 2));

    await().until(() -> gateway.seen(REPORT).size() >= 3);
    assertThat(sequences()).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void a_report_that_fails_is_made_up_for_with_the_latest_arenas_after_the_pause_that_was_asked_for() {
    start();
    gateway.onNext(REPORT, request -> {
      parties.reportArenas("test", List.of(open("castle", 3)));
      request.answerBusy("1");
    });
    parties.reportArenas("test", List.of(open("castle", 2)));

    awaitGame(1, 3);
    var reports = gateway.seen(REPORT);
    assertThat(reports.get(1).since(reports.get(0))).isGreaterThanOrEqualTo(ofMillis(1000));
  }

  @Test
  void a_service_that_comes_back_is_told_the_arenas_at_once() throws Exception {
    start();
    offer(open("castle", 2));
    gateway.cutStreams();

    await().until(() -> gateway.seen(REPORT).size() == 2);
  }

  @Test
  void closing_withdraws_the_arenas_after_the_report_that_is_under_way() {
    start();
    var release = gateway.hold(REPORT);
    parties.reportArenas("test", List.of(open("castle", 2)));
    await().until(() -> gateway.seen(REPORT).size() == 1);
    var closed = CompletableFuture.runAsync(server::close);
    await().until(parties::isStale);
    assertThat(gateway.seen(WITHDRAWAL)).isEmpty();
    release.run();
    closed.join();

    assertThat(gateway.seen(WITHDRAWAL)).hasSize(1);
    assertThat(network.games(game)).isEmpty();
  }

  @Test
  void a_report_that_the_service_gets_only_after_the_withdrawal_offers_nothing() throws Exception {
    start();
    offer(open("castle", 2));
    gateway.on(REPORT, request -> request.answerBusy("10"));
    parties.reportArenas("test", List.of(open("castle", 3)));
    await().until(() -> gateway.seen(REPORT).size() == 2);
    server.close();

    assertThat(gateway.deliver(gateway.seen(REPORT).get(1)).statusCode()).isEqualTo(204);
    assertThat(network.games(game)).isEmpty();
  }

  @Test
  void a_service_that_hangs_does_not_keep_the_server_from_stopping() {
    start();
    offer(open("castle", 2));
    gateway.hold(WITHDRAWAL);

    assertThat(CompletableFuture.runAsync(server::close)).succeedsWithin(GameServer.FAREWELL.plusMillis(1500));
  }

  @Test
  void a_server_that_never_had_arenas_neither_reports_nor_withdraws() {
    start(new Timing(ofMillis(1), NEVER, NEVER, NEVER, NEVER, NEVER, NEVER));
    parties.reportArenas("test", List.of());
    server.close();

    assertThat(gateway.seen(REPORT + "|" + WITHDRAWAL)).isEmpty();
  }

  @Test
  void two_games_offer_arenas_side_by_side_and_cannot_spoil_each_others() {
    start();
    offer(open("castle", 2));
    var many = IntStream.range(0, ArenaReports.MAX_ARENAS).mapToObj(i -> open("a" + i, 1)).toList();
    assertThatThrownBy(() -> parties.reportArenas("duels", many)).hasMessage("a server may have 1000 arenas");
    assertThatThrownBy(() -> parties.reportArenas("duels", List.of(open("castle", 1))))
        .hasMessage("two arenas have one id");

    parties.reportArenas("duels", List.of(open("pit", 3)));
    awaitGame(2, 5);
    parties.reportArenas("test", List.of());
    awaitGame(1, 3);
  }

  @ParameterizedTest
  @CsvSource({"'', duel, 2, id", "a, bed wars, 2, game", "a, duel, -1, seats", "a, duel, 1001, seats"})
  void an_arena_that_the_service_would_refuse_cannot_be_made(String id, String name, int seats, String part) {
    assertThatThrownBy(() -> new Arena(id, name, seats, Arena.State.OPEN, Set.of()))
        .hasMessageStartingWith("an arena's " + part + " must be");
  }
}
