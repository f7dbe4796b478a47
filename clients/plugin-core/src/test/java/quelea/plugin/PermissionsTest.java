package quelea.plugin;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quelea.common.Credentials;
import quelea.common.Gateway;

class PermissionsTest extends NetworkTest {
  private static final String QUESTION = "GET /v1/plugin";
  private static final String FAILED = "Asking which permissions matter failed";

  private TestPlayer adaHolding(String... permissions) {
    var ada = new TestPlayer(UUID.randomUUID(), "Ada");
    ada.isAllowed = Set.of(permissions)::contains;
    return login(plugin, ada);
  }

  /** Asked by a member, since a line of the leader's own would bring her permissions along. */
  private void seesSizeLimit(TestPlayer member, int limit) {
    await().pollInterval(ofMillis(300)).untilAsserted(() -> {
      member.types("/party settings");
      assertThat(member.lines()).anyMatch(line -> line.matches(".*\\b" + limit + "\\b.*settings.*"));
    });
  }

  private TestPlayer boInPartyOf(TestPlayer leader) {
    var bo = login("Bo");
    formParty(leader, bo);
    return bo;
  }

  @Test
  void a_login_a_roster_and_a_line_carry_those_that_the_service_names_and_the_player_holds() throws Exception {
    gateway.on(QUESTION, request -> request.answer(200, "{\"permissions\":[\"quelea.held\",\"quelea.other\"]}"));
    start(CALM);
    var ada = adaHolding("quelea.held", "quelea.party.public");
    ada.types("/party create");
    ada.reads("You started a party.");
    gateway.cutStreams();
    await().until(() -> gateway.seen(ROSTER).size() == 2);

    assertThat(new Gateway.Request[] {
      gateway.seen(LOGIN).get(0), gateway.seen(COMMAND).get(0), gateway.seen(ROSTER).get(1)
    }).allSatisfy(request -> assertThat(request.body()).contains("\"permissions\":[\"quelea.held\"]"));
  }

  @Test
  void a_leader_who_logged_in_before_the_answer_came_gets_the_party_size_of_her_rank() {
    var release = gateway.hold(QUESTION);
    start(CALM, new Credentials.None(), null);
    var bo = boInPartyOf(adaHolding("quelea.party.size.16"));
    seesSizeLimit(bo, 8);
    release.run();

    seesSizeLimit(bo, 16);
  }

  @Test
  void a_question_that_meets_an_outage_is_repeated() {
    gateway.onNext(QUESTION, request -> request.answer(503, ""));
    start(CALM);

    seesSizeLimit(boInPartyOf(adaHolding("quelea.party.size.12")), 12);
    assertThat(gateway.seen(QUESTION)).hasSize(2);
  }

  @Test
  void a_question_that_was_given_up_is_asked_again_though_the_stream_stays_open() {
    gateway.on(QUESTION, request -> request.answer(404, ""));
    start(new Timing(ofHours(1), ofMillis(500), ofSeconds(15), ofHours(1), ofHours(1)), new Credentials.None(), null);
    var bo = boInPartyOf(adaHolding("quelea.party.size.24"));
    awaitLog(FAILED);
    gateway.mend();

    seesSizeLimit(bo, 24);
    assertThat(gateway.seen(STREAM)).hasSize(1);
  }

  @Test
  void a_list_that_has_changed_by_the_next_stream_counts_for_those_who_are_online() throws Exception {
    gateway.onNext(QUESTION, request -> request.answer(200, "{\"permissions\":[]}"));
    start(CALM);
    var bo = boInPartyOf(adaHolding("quelea.party.size.32"));
    seesSizeLimit(bo, 8);
    gateway.cutStreams();

    seesSizeLimit(bo, 32);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      503 | ''
      200 | {}
      200 | <html>
      """)
  void the_last_list_stays_when_no_new_one_can_be_had(int status, String body) throws Exception {
    start(IMPATIENT);
    gateway.on(QUESTION, request -> request.answer(status, body));
    gateway.cutStreams();
    awaitLog(FAILED);

    seesSizeLimit(boInPartyOf(adaHolding("quelea.party.size.50")), 50);
  }
}
