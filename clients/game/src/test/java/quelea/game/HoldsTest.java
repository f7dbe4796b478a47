package quelea.game;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HoldsTest extends ServerTest {
  private void streamOnly(String messages) throws IOException {
    gateway.on(STREAM, request -> {
      request.exchange().getResponseHeaders().set("Content-Type", "text/event-stream");
      request.answer(200, messages);
    });
    gateway.cutStreams();
  }

  @Test
  void an_arena_knows_who_is_on_their_way_until_each_has_come_or_failed_to() {
    start();
    offer(open("castle", 2), open("hut", 1));
    network.formParty(ada, bo);
    ada.types("/party play " + game);
    await().until(() -> parties.holdsOf("castle").size() == 2);
    assertThat(parties.holdsOf("hut")).isEmpty();
    assertThat(parties.heldArena(ada.id)).contains("castle");

    ada.movesTo(here);
    parties.reportArenas("test", List.of(open("castle", 2, ada)));
    await().until(parties::holds, List.of(new Hold(bo.id, "castle"))::equals);
    bo.failsToReach(here);
    await().until(parties::holds, List::isEmpty);
  }

  @Test
  void a_members_held_team_is_remembered_for_dealing_until_their_party_has_gone() {
    var cache = new Cache(new Timing(NEVER, NEVER, NEVER, NEVER, NEVER, NEVER, NEVER));
    start();
    network.formParty(ada, bo);
    ada.movesTo(here);
    var party = await().until(() -> parties.partyOf(ada.id), Optional::isPresent).get();
    var hold = new Hold(bo.id, "castle", OptionalInt.of(1), false, false);

    cache.snapshot(List.of(party), List.of(new StreamedHolds.Entry(hold, Instant.EPOCH)));
    cache.holds(List.of());
    assertThat(cache.view().heldTeams()).isEqualTo(Map.of(bo.id, 1));
    cache.gone(party.id());
    assertThat(cache.view().heldTeams()).isEmpty();
  }

  @Test
  void the_stream_is_asked_for_changes_which_add_move_and_release_single_holds() {
    start();
    offer(open("castle", 2));
    parties.reportArenas("duels", List.of(new Arena("pit", "duel-" + game, 2, Arena.State.OPEN, Set.of())));
    for (var player : List.of(ada, bo)) parties.play(player.id, game).join();
    parties.play(ada.id, "duel-" + game).join();
    var both = Set.of(new Hold(ada.id, "pit"), new Hold(bo.id, "castle"));
    await().until(() -> Set.copyOf(parties.holds()), both::equals);
    bo.failsToReach(here);

    await().until(parties::holds, List.of(new Hold(ada.id, "pit"))::equals);
    assertThat(gateway.seen(STREAM)).singleElement()
        .satisfies(request -> assertThat(request.exchange().getRequestURI()).hasQuery("holds=changes"));
  }

  @Test
  void an_older_service_may_send_whole_lists_of_holds_all_the_same() throws Exception {
    start();
    streamOnly("""
        event: snapshot
        data: {"parties":[],"holds":[{"playerId":"%s","arena":"castle","until":"2030-01-01T00:00:00Z"}]}

        event: holds
        data: {"holds":[{"playerId":"%s","arena":"hut","until":"2030-01-01T00:00:00Z"}]}

        """.formatted(ada.id, bo.id));

    await().until(parties::holds, List.of(new Hold(bo.id, "hut"))::equals);
  }

  @Test
  void a_login_finds_its_seat_without_the_stream_and_an_outage_does_not_keep_it_for_ever() throws Exception {
    start(new Timing(NEVER, NEVER, NEVER, NEVER, NEVER, NEVER, ofSeconds(3)));
    offer(open("castle", 2));
    ada.types("/party play " + game);
    await().until(() -> parties.heldArena(ada.id).isPresent());
    loseStream();
    bo.types("/party play " + game);
    server.loggingIn(bo.id).join();
    assertThat(parties.heldArena(bo.id)).contains("castle");

    await().until(parties::holds, List::isEmpty);
  }

  @Test
  void a_seat_on_another_server_is_none_here(@TempDir Path folder) {
    start();
    var environment = Map.of("QUELEA_URL", service.url(), "QUELEA_SERVER", "other");
    try (var other = GameServer.start(folder, environment, Runnable::run, log.logger).orElseThrow()) {
      other.parties().reportArenas("test", List.of(open("castle", 2)));
      awaitGame(1, 2);
      ada.types("/party play " + game);
      other.loggingIn(ada.id).join();
      server.loggingIn(ada.id).join();

      assertThat(other.parties().heldArena(ada.id)).contains("castle");
      assertThat(parties.heldArena(ada.id)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2001", "2999"})
  void a_hold_lasts_its_length_whatever_the_services_clock_says(String year) throws Exception {
    start(new Timing(NEVER, NEVER, NEVER, NEVER, NEVER, NEVER, ofSeconds(2)));
    streamOnly("""
        event: snapshot
        data: {"parties":[],"holds":[{"playerId":"%s","arena":"castle","until":"%s-01-01T00:00:00Z"}]}

        """.formatted(ada.id, year));

    await().until(parties::holds, List.of(new Hold(ada.id, "castle"))::equals);
    await().until(parties::holds, List::isEmpty);
  }
}
