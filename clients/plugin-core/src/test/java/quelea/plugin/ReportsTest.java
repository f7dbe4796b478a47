package quelea.plugin;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReportsTest extends NetworkTest {
  private static final Timing BRISK = new Timing(ofMillis(100), ofMillis(500), ofSeconds(15), ofHours(1), ofHours(1));

  @BeforeEach
  void watchSingleReports() {
    refuseBatches();
  }

  @Test
  void a_lost_login_is_put_right_by_the_next_roster() {
    start(BRISK);
    var ada = login(anotherProxy(), "Ada");
    gateway.on(LOGIN, request -> request.answer(204, ""));
    login("Bo");

    await().until(() -> ada.connection.suggest("/party invite B").get(), List.of("Bo")::equals);
  }

  @Test
  void a_roster_is_sent_only_when_the_service_has_other_players_or_does_not_say() throws Exception {
    start(BRISK);
    var ada = new TestPlayer(UUID.randomUUID(), "Ada ä😀");
    ada.locale = Locale.UK;
    ada.prefix = () -> "&6[VIP] ";
    ada.isAllowed = permission -> true;
    formParty(login(plugin, ada), login("Bo"));
    awaitDigests(2);
    int rosters = gateway.seen(ROSTER).size();
    awaitDigests(3);
    assertThat(gateway.seen(ROSTER)).hasSize(rosters);

    ada.isAllowed = permission -> false;
    await().until(() -> gateway.seen(ROSTER).size() == rosters + 1);
    gateway.on(DIGEST, request -> request.answer(404, ""));
    await().until(() -> gateway.seen(ROSTER).size() > rosters + 2);
  }

  private void awaitDigests(int more) {
    int earlier = gateway.seen(DIGEST).size();
    await().until(() -> gateway.seen(DIGEST).size() >= earlier + more);
  }

  @Test
  void a_lost_disconnect_is_put_right_by_the_next_roster_while_heartbeats_go_on() throws Exception {
    start(BRISK);
    var ada = login("Ada");
    var bo = login("Bo");
    formParty(ada, bo);
    gateway.on(DISCONNECT, request -> request.answer(204, ""));
    bo.connection.ended();

    ada.reads("Bo left the party");
    assertThat(partyOf(ada)).containsExactly("Ada");
    await().until(() -> gateway.seen("PUT .*/heartbeat").size() > 1);
  }

  @Test
  void a_roster_that_goes_ahead_of_a_waiting_move_does_not_swallow_its_warp() throws Exception {
    start(CALM);
    var ada = login("Ada");
    var bo = login(anotherProxy(), "Bo");
    formParty(ada, bo);
    var release = holdReportsBack();
    ada.locale = Locale.UK;
    ada.connection.settingsChanged();
    ada.goTo("game");
    gateway.cutStreams();
    await().until(() -> log.lines().stream().filter(line -> line.startsWith("Connected")).count() == 2);
    release.run();

    await().until(() -> bo.sentTo, List.of("game")::equals);
    assertThat(gateway.seen(ROSTER)).hasSize(2);
  }

  @Test
  void a_move_that_could_not_be_told_in_time_warps_nobody_and_a_roster_makes_up_for_it() {
    start(IMPATIENT);
    var ada = login("Ada");
    var bo = login(anotherProxy(), "Bo");
    formParty(ada, bo);
    gateway.on("PUT .*/server", request -> request.answer(503, ""));
    ada.goTo("game");

    await().untilAsserted(() -> {
      bo.types("/party list");
      assertThat(bo.lines()).anyMatch(line -> line.contains("Ada on game"));
    });
    assertThat(bo.sentTo).isEmpty();
  }

  @Test
  void a_second_login_keeps_the_membership_when_the_first_connection_ends_after_it() throws Exception {
    start(CALM);
    var ada = login("Ada");
    var bo = login("Bo");
    formParty(ada, bo);
    var boAgain = login(plugin, new TestPlayer(bo.id(), "Bo"));
    bo.connection.ended();

    boAgain.catchesUp(ada);
    assertThat(partyOf(ada)).containsExactly("Ada", "Bo");
  }

  @Test
  void a_player_who_is_back_before_their_disconnect_was_sent_keeps_the_membership() throws Exception {
    start(CALM);
    var ada = login("Ada");
    var bo = login("Bo");
    formParty(ada, bo);
    var release = holdReportsBack();
    bo.connection.ended();
    var boAgain = login(plugin, new TestPlayer(bo.id(), "Bo"));
    release.run();

    boAgain.catchesUp(ada);
    assertThat(partyOf(ada)).containsExactly("Ada", "Bo");
  }

  @Test
  void a_late_login_does_not_take_a_player_from_the_proxy_that_they_went_on_to() throws Exception {
    start(CALM);
    var release = holdReportsBack();
    var ada = login("Ada");
    var passingThrough = login("Bo");
    passingThrough.connection.ended();
    var bo = login(anotherProxy(), new TestPlayer(passingThrough.id(), "Bo"));
    bo.types("/party create");
    bo.reads("You started a party.");
    release.run();
    ada.goTo("game");
    ada.types("/party create");

    ada.reads("You started a party.");
    assertThat(partyOf(bo)).containsExactly("Bo");
  }

  @Test
  void a_name_that_the_service_would_refuse_costs_the_others_nothing() {
    start(BRISK);
    var ada = login(anotherProxy(), "Ada");
    gateway.on(LOGIN, request -> request.answer(204, ""));
    for (var name : List.of("", " ", "\u00a0", "x".repeat(33), "tab\tbed", "half\ud83d")) login(name);
    var longest = "Z" + "😀".repeat(31);
    login(longest);

    await().until(() -> ada.connection.suggest("/party invite Z").get(), List.of(longest)::equals);
    assertThat(log.lines()).filteredOn(line -> line.startsWith("Reporting a login failed")).hasSize(1);
  }

  @Test
  void a_new_language_is_reported_once_and_used_for_what_others_cause() {
    start(CALM);
    var ada = login(anotherProxy(), "Ada");
    var bo = login("Bo");
    formParty(ada, bo);
    bo.locale = Locale.forLanguageTag("de-AT");
    bo.connection.settingsChanged();
    bo.connection.settingsChanged();
    bo.goTo("lobby-2");
    await().until(() -> gateway.seen("PUT .*/server").size() == 2);
    ada.types("/party promote Bo");

    bo.reads("Du ");
    assertThat(gateway.seen(LOGIN)).hasSize(2);
  }

  @Test
  void more_reports_than_can_wait_end_in_a_roster_that_has_the_last_word() {
    start(CALM);
    var ada = login("Ada");
    var bo = login(anotherProxy(), "Bo");
    formParty(ada, bo);
    var release = holdReportsBack();
    ada.connection.ended();
    var restless = login("Di");
    for (int i = 0; i < Outbox.CAPACITY; i++) restless.goTo("lobby");
    release.run();

    bo.reads("Ada left the party");
    assertThat(gateway.seen(DISCONNECT)).isEmpty();
  }

  @Test
  void a_proxy_that_stops_takes_its_players_out_at_once() {
    start(CALM);
    var ada = login(anotherProxy(), "Ada");
    formParty(ada, login("Bo"));
    stopPlugin();

    ada.reads("Bo left the party");
  }
}
