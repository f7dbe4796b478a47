package quelea.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quelea.api.Parties;
import quelea.api.Party;
import quelea.api.PartyServiceException;
import quelea.client.Quelea;
import quelea.client.api.PlayersApi;
import quelea.client.model.Standing;

class PartiesApiTest extends NetworkTest {
  private static final String MUTED = "you are muted";

  private Parties<TestPlayer> parties() {
    return plugin.parties((player, isHidden) -> player.connection.setHidden(isHidden));
  }

  private TestPlayer loginHidden(String name, boolean isHidden) {
    var player = new TestPlayer(UUID.randomUUID(), name);
    player.isHiddenAtLogin = isHidden;
    login(plugin, player).types("/party create");
    player.reads("You started a party.");
    return player;
  }

  private boolean isHidden(TestPlayer leader) {
    return parties().partyOf(leader.id()).join().orElseThrow().members().get(0).isHidden();
  }

  /** Gives the body of a roster that the service has taken. */
  private String nextRoster(TestPlayer player) throws Exception {
    int before = gateway.seen(ROSTER).size();
    gateway.cutStreams();
    await().until(() -> gateway.seen(ROSTER).size() > before);
    parties().unmute(player.id()).join();
    return gateway.seen(ROSTER).get(before).body();
  }

  private static void assertFails(CompletableFuture<?> call, String reason) {
    assertThatThrownBy(call::join).cause().hasMessageContaining(reason)
        .isInstanceOfSatisfying(PartyServiceException.class, error -> assertThat(error.refusalCode()).isEmpty());
  }

  private static void assertRefused(CompletableFuture<?> call, String code) {
    assertThatThrownBy(call::join).cause()
        .isInstanceOfSatisfying(PartyServiceException.class, error -> assertThat(error.refusalCode()).hasValue(code));
  }

  @BeforeEach
  void watchSingleReports() {
    refuseBatches();
  }

  @Test
  void a_plugin_reads_the_party_of_a_player_on_any_proxy() {
    start(CALM);
    var ada = login("Ada");
    var bo = login(anotherProxy(), "Bo");
    assertThat(parties().partyOf(bo.id()).join()).isEmpty();
    formParty(ada, bo);
    ada.types("/party mod Bo");
    ada.catchesUp();

    var party = parties().partyOf(bo.id()).join().orElseThrow();
    var members = List.of(
        new Party.Member(ada.id(), "Ada", false, false, false), new Party.Member(bo.id(), "Bo", true, false, false));
    assertThat(party).isEqualTo(new Party(party.id(), ada.id(), members, false));
  }

  @Test
  void a_mute_stops_the_very_next_line_until_it_is_lifted() {
    start(CALM);
    var ada = login("Ada");
    ada.types("/party create");
    gateway.onNext(STANDING, request -> request.answer(503, ""));
    parties().mute(ada.id(), ChronoUnit.FOREVER.getDuration());
    ada.types("/pc darn");
    ada.reads(MUTED);

    parties().unmute(ada.id());
    ada.catchesUp();
    assertThat(ada.lines()).noneMatch(line -> line.contains("darn"));
  }

  @Test
  void a_mute_for_a_time_replaces_one_without_an_end_and_runs_out() {
    start(CALM);
    var ada = login("Ada");
    ada.types("/party create");
    parties().mute(ada.id());
    parties().mute(ada.id(), Duration.ofSeconds(3));
    ada.types("/pc early");
    ada.reads(MUTED);

    await().pollInterval(Duration.ofMillis(600)).until(() -> {
      ada.types("/pc late");
      return ada.lines().contains("Party Ada: late");
    });
    assertThatIllegalArgumentException().isThrownBy(() -> parties().mute(ada.id(), Duration.ZERO));
  }

  @Test
  void calls_and_a_login_keep_their_order_when_the_first_must_be_repeated() {
    start(CALM);
    var ada = new TestPlayer(UUID.randomUUID(), "Ada");
    gateway.onNext(STANDING, first -> {
      gateway.onNext(LOGIN, second -> second.answer(503, ""));
      first.answer(503, "");
    });
    parties().mute(ada.id());
    login(plugin, ada);
    parties().setHidden(ada, true).join();

    assertThat(gateway.seen(STANDING + "|" + LOGIN))
        .extracting(request -> request.line().matches(LOGIN) ? "login" : request.body())
        .containsExactly("{\"muted\":true}", "{\"muted\":true}", "login", "login", "{\"hidden\":true}");
  }

  @Test
  void a_player_who_is_hidden_from_the_start_is_so_in_the_login_and_in_rosters() throws Exception {
    start(CALM);
    var ada = loginHidden("Ada", true);

    assertThat(gateway.seen(LOGIN).get(0).body()).contains("\"hidden\":true");
    assertThat(nextRoster(ada)).contains("\"hidden\":true");
    assertThat(isHidden(ada)).isTrue();
    parties().setHidden(ada, false).join();
    assertThat(isHidden(ada)).isFalse();
  }

  @Test
  void rosters_do_not_give_away_a_player_who_was_shown_here_and_then_hidden_at_the_service() throws Exception {
    start(CALM);
    var ada = loginHidden("Ada", false);
    var bo = loginHidden("Bo", true);
    parties().setHidden(bo, false).join();
    var elsewhere = new PlayersApi(Quelea.client(service.url()));
    for (var player : List.of(ada, bo)) elsewhere.setStanding(player.id(), new Standing().hidden(true)).join();

    assertThat(nextRoster(ada)).contains("Ada", "Bo").doesNotContain("hidden");
    assertThat(List.of(ada, bo)).allMatch(this::isHidden);
  }

  @Test
  void only_one_roster_makes_up_for_a_failed_call_that_shows_a_player() throws Exception {
    start(IMPATIENT);
    var ada = loginHidden("Ada", true);
    gateway.on(STANDING, request -> request.answer(503, ""));
    assertFails(parties().setHidden(ada, false), "503");
    await().until(() -> !isHidden(ada));
    gateway.mend();
    new PlayersApi(Quelea.client(service.url())).setStanding(ada.id(), new Standing().hidden(true)).join();

    assertThat(nextRoster(ada)).contains("Ada").doesNotContain("hidden");
    assertThat(isHidden(ada)).isTrue();
  }

  @Test
  void what_was_said_of_one_connection_does_not_count_for_the_next() {
    start(CALM);
    var first = loginHidden("Ada", true);
    var second = login(plugin, new TestPlayer(first.id(), "Ada"));
    parties().setHidden(first, true).join();
    second.catchesUp();

    assertThat(gateway.seen(LOGIN).get(1).body()).doesNotContain("hidden");
    assertThat(gateway.seen(STANDING)).isEmpty();
  }

  @Test
  void a_call_that_is_given_up_fails_and_a_roster_still_hides_the_player() {
    start(IMPATIENT);
    var ada = loginHidden("Ada", false);
    gateway.on(STANDING, request -> request.answer(503, ""));

    assertFails(parties().setHidden(ada, true), "503");
    await().until(() -> isHidden(ada));
    assertFails(parties().mute(ada.id()), "503");
  }

  @Test
  void a_refusal_that_a_newer_service_has_added_comes_back_with_its_code() {
    start(CALM);
    gateway.on(STANDING, request -> request.answer(403, "{\"code\":\"cannot-mute-staff\"}"));
    gateway.on("GET .*/party", request -> request.answer(409, "{\"code\":\"party-private\"}"));

    assertRefused(parties().mute(UUID.randomUUID()), "cannot-mute-staff");
    assertRefused(parties().partyOf(UUID.randomUUID()), "party-private");
  }

  @Test
  void calls_that_wait_at_shutdown_or_come_after_it_fail() {
    start(CALM);
    gateway.hold(STANDING);
    var sent = parties().mute(UUID.randomUUID());
    var waiting = parties().mute(UUID.randomUUID());
    stopPlugin();

    for (var call : List.of(sent, waiting, parties().mute(UUID.randomUUID()))) assertFails(call, "stopping");
  }

  @Test
  void a_caller_that_blocks_on_its_answer_holds_up_no_report() {
    start(CALM);
    var gate = new Semaphore(0);
    var release = gateway.hold(STANDING);
    parties().mute(UUID.randomUUID()).thenRun(gate::acquireUninterruptibly);
    release.run();
    await().until(gate::hasQueuedThreads);

    assertThat(isHidden(loginHidden("Ada", true))).isTrue();
    gate.release();
  }

  @Test
  void a_question_beyond_those_that_may_be_open_fails_at_once() {
    start(IMPATIENT);
    var parties = parties();
    var release = gateway.hold("GET .*/party");
    var open = Stream.generate(() -> parties.partyOf(UUID.randomUUID())).limit(PartyLookups.MAX_OPEN).toList();

    assertFails(parties.partyOf(UUID.randomUUID()), "too many");
    release.run();
    await().until(() -> open.stream().allMatch(CompletableFuture::isDone));
    assertThat(parties.partyOf(UUID.randomUUID()).join()).isEmpty();
  }
}
