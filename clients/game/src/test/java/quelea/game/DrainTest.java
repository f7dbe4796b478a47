package quelea.game;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class DrainTest extends ServerTest {
  private static final String DRAIN = "PUT .*/drain";

  private int freeSeats() {
    return network.games(game).stream().mapToInt(Game::freeSeats).sum();
  }

  /** Returns once the service has the report. */
  private void reportCastle(int seats) {
    parties.reportArenas("test", List.of(open("castle", seats)));
    parties.games().join();
  }

  /** The free seats that the service offers right after each report from now on. */
  private List<Integer> freeSeatsAfterReports() {
    var seen = new CopyOnWriteArrayList<Integer>();
    gateway.on(REPORT, request -> {
      int status = gateway.deliver(request).statusCode();
      seen.add(freeSeats());
      request.answer(status, "");
    });
    return seen;
  }

  /** Leaves the service with this server's report, as a crash does, and starts another run. */
  private void crashAndRestart() {
    gateway.on(WITHDRAWAL, request -> request.answer(204, ""));
    server.close();
    clockMs.addAndGet(1000);
    start();
  }

  @Test
  void a_drained_server_gets_no_players_whatever_it_reports_until_the_drain_is_lifted() {
    start();
    parties.reportArenas("test", List.of(open("castle", 2)));
    parties.setDrained(true).join();
    reportCastle(3);
    assertThat(parties.play(ada.id, game).join()).isInstanceOf(PlayResult.Refused.class);
    parties.setDrained(false).join();

    assertThat(parties.play(ada.id, game).join()).isEqualTo(new PlayResult.Placed(here, "castle", List.of(ada.id)));
  }

  @Test
  void a_drain_keeps_the_seats_of_players_who_are_on_their_way() {
    start();
    reportCastle(2);
    parties.play(ada.id, game).join();
    parties.setDrained(true).join();
    server.loggingIn(ada.id).join();

    assertThat(parties.heldArena(ada.id)).contains("castle");
  }

  @Test
  void a_service_that_has_forgotten_the_server_is_never_offered_a_seat() throws Exception {
    start();
    reportCastle(2);
    parties.setDrained(true).join();
    network.forget(here);
    var seen = freeSeatsAfterReports();
    gateway.cutStreams();

    await().until(() -> seen, List.of(0, 0)::equals);
    parties.setDrained(false).join();
    assertThat(freeSeats()).isEqualTo(2);
  }

  @Test
  void a_drain_that_an_outage_has_failed_is_made_up_for() {
    start(new Timing(NEVER, ofSeconds(1), NEVER, NEVER, NEVER, NEVER, NEVER));
    offer(open("castle", 2));
    gateway.on(DRAIN, request -> request.answer(503, ""));
    assertThatThrownBy(parties.setDrained(true)::join).hasCauseInstanceOf(ServiceException.class);
    gateway.mend();

    await().until(() -> freeSeats() == 0);
  }

  @Test
  void a_service_that_rejects_the_drain_is_offered_no_seats_instead() {
    start();
    offer(open("castle", 2));
    gateway.on(DRAIN, request -> request.answer(404, "{\"code\":\"not-found\"}"));

    assertThatThrownBy(parties.setDrained(true)::join).cause().hasMessage("the answer was 404 not-found");
    assertThat(network.games(game)).containsExactly(new Game(game, 1, 0));
  }

  @Test
  void a_drain_by_staff_outlasts_reports_and_ends_with_a_restart() {
    start();
    reportCastle(2);
    network.staffDrain(here);
    reportCastle(3);
    assertThat(freeSeats()).isZero();
    crashAndRestart();
    reportCastle(3);

    assertThat(freeSeats()).isEqualTo(3);
  }

  @Test
  void a_server_that_starts_drained_is_never_offered_although_its_previous_run_is_still_known() {
    start();
    reportCastle(2);
    crashAndRestart();
    var seen = freeSeatsAfterReports();
    parties.setDrained(true).join();
    reportCastle(2);

    assertThat(seen).containsExactly(0, 0);
  }
}
