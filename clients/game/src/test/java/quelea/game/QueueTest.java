package quelea.game;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;
import quelea.game.Network.Player;
import quelea.game.PlayResult.Placed;
import quelea.game.PlayResult.Refused;
import quelea.game.QueueResult.Queued;

class QueueTest extends ServerTest {
  private void startWithAFullCastle() {
    start();
    offer(open("castle", 2, cy, network.login("Di")));
    network.formParty(ada, bo);
  }

  private Ticket queues(Player player, QueueOption... options) {
    return ((Queued) parties.queue(player.id, game, options).join()).ticket();
  }

  private Arena playing(String id, int seats, Player... players) {
    return open(id, seats).withPlayers(Arena.State.PLAYING, open(id, seats, players).playerIds());
  }

  /** Returns once the service has them. */
  private void report(Arena... arenas) {
    parties.reportArenas("test", List.of(arenas));
    parties.games().join();
  }

  /** The stream and a login's lookup must agree, or a game would take the one hold for two. */
  private void assertIsHeld(Hold hold) throws Exception {
    await().until(() -> parties.holdOf(hold.playerId()), Optional.of(hold)::equals);
    loseStream();
    server.loggingIn(hold.playerId()).join();
    assertThat(parties.holdOf(hold.playerId())).contains(hold);
  }

  @Test
  void a_party_waits_for_a_full_game_and_is_called_when_seats_come_free() {
    startWithAFullCastle();
    var ticket = queues(ada);

    var both = List.of(ada.id, bo.id);
    assertThat(ticket)
        .isEqualTo(new Ticket(game, Ticket.State.WAITING, 1, both, ticket.since(), false, Optional.empty()));
    assertThat(parties.ticketOf(bo.id).join()).contains(ticket);
    assertThat(parties.game(game).join()).contains(new Game(game, 1, 0, 2, 2, 1, 1));
    report(open("castle", 2));
    await().until(() -> parties.holdsOf("castle").size() == 2);
    assertThat(parties.ticketOf(ada.id).join()).map(Ticket::state).contains(Ticket.State.CALLED);
  }

  /** A game's switch over these two would no longer compile with a third. */
  @Test
  void play_still_has_only_two_results() {
    assertThat(PlayResult.class.getPermittedSubclasses()).containsExactlyInAnyOrder(Placed.class, Refused.class);
  }

  @Test
  void a_party_that_need_not_wait_is_placed_on_one_team() throws Exception {
    start();
    offer(open("castle", 4, cy).withTeamSize(2).withTeams(List.of(List.of(cy.id))));
    network.formParty(ada, bo);

    assertThat(parties.queue(ada.id, game).join())
        .isEqualTo(new Placed(here, "castle", List.of(ada.id, bo.id), OptionalInt.of(1)));
    assertIsHeld(new Hold(bo.id, "castle", OptionalInt.of(1), false, false));
  }

  @Test
  void a_refusal_is_a_result_and_what_does_not_exist_is_empty() {
    start();
    offer(open("castle", 4).withMaxPartySize(1));
    network.formParty(ada, bo);

    assertThat(parties.queue(bo.id, game).join()).isEqualTo(new Refused("not-leader"));
    assertThat(parties.queue(ada.id, game).join()).isEqualTo(new Refused("party-too-large"));
    assertThat(parties.queue(ada.id, "bed wars").join()).isEqualTo(new Refused("unknown-game"));
    assertThat(parties.rejoin(ada.id).join()).isEqualTo(new Refused("no-match-to-rejoin"));
    assertThat(parties.ticketOf(ada.id).join()).isEmpty();
    assertThat(parties.comeAlong(bo.id).join()).isEmpty();
    assertThat(parties.game("chess").join()).isEmpty();
    assertThat(parties.game("bed wars").join()).isEmpty();
    assertThat(log.lines()).noneMatch(line -> line.contains("failed"));
  }

  @Test
  void only_the_leader_cancels_and_a_lost_answer_is_no_failure() {
    startWithAFullCastle();
    queues(ada);
    assertThatThrownBy(parties.cancelTicket(bo.id)::join).cause().isInstanceOfSatisfying(
        ServiceException.class, error -> assertThat(error.refusalCode()).hasValue("not-leader"));
    gateway.onNext("DELETE .*/ticket", request -> {
      gateway.deliver(request);
      request.answer(502, "");
    });
    parties.cancelTicket(ada.id).join();

    assertThat(parties.ticketOf(ada.id).join()).isEmpty();
  }

  @Test
  void a_cancellation_does_not_overtake_the_request_that_it_undoes() {
    startWithAFullCastle();
    var release = gateway.hold(PLAY);
    var queued = parties.queue(ada.id, game);
    var cancelled = parties.cancelTicket(ada.id);
    await().during(ofMillis(300)).until(() -> !cancelled.isDone());
    release.run();
    cancelled.join();

    assertThat(queued.join()).isInstanceOf(Queued.class);
    assertThat(parties.ticketOf(ada.id).join()).isEmpty();
  }

  @Test
  void a_request_is_retried_under_one_key_and_its_ticket_is_read_whole() {
    start();
    var ticket = """
        {"game":"spleef","state":"gathering","position":7,"playerIds":["%s"],"since":"1970-01-01T00:00:00Z",
         "private":true,"estimateSeconds":90}""".formatted(ada.id);
    gateway.onNext(PLAY, first -> {
      gateway.onNext(PLAY, retry -> retry.answer(202, ticket));
      first.answer(502, "");
    });

    assertThat(queues(ada)).isEqualTo(new Ticket(
        "spleef", Ticket.State.GATHERING, 7, List.of(ada.id), Instant.EPOCH, true, Optional.of(ofSeconds(90))));
    var keys = gateway.seen(PLAY).stream().map(request -> request.header("Idempotency-Key")).toList();
    assertThat(keys).doesNotContainNull().containsExactly(keys.get(0), keys.get(0));
  }

  @Test
  void a_member_in_a_match_is_waited_for_unless_the_leader_goes_now() {
    start();
    network.formParty(ada, bo);
    bo.movesTo(here);
    report(open("castle", 2), playing("hut", 1, bo));

    assertThat(queues(ada).state()).isEqualTo(Ticket.State.GATHERING);
    assertThat(parties.queue(ada.id, game, QueueOption.NOW).join())
        .isEqualTo(new Placed(here, "castle", List.of(ada.id)));
  }

  @Test
  void a_member_who_is_asked_comes_along() {
    start();
    offer(open("castle", 2));
    network.formParty(ada, bo);
    bo.types("/party follow ask");
    assertThat(queues(ada).state()).isEqualTo(Ticket.State.GATHERING);

    assertThat(parties.comeAlong(bo.id).join()).map(Ticket::playerIds).contains(List.of(ada.id, bo.id));
    await().until(() -> parties.holdsOf("castle").size() == 2);
  }

  @Test
  void a_private_game_waits_for_an_empty_arena_and_its_holds_say_that_it_is_private() throws Exception {
    start();
    offer(open("castle", 4, cy));
    assertThat(queues(ada, QueueOption.PRIVATE).isPrivate()).isTrue();
    report(open("castle", 4));

    assertIsHeld(new Hold(ada.id, "castle", OptionalInt.empty(), true, false));
  }

  @Test
  void a_player_rejoins_their_match_with_a_hold_that_names_their_old_team() throws Exception {
    start();
    ada.movesTo(here);
    bo.movesTo(here);
    var teams = List.of(Set.of(bo.id), Set.of(ada.id));
    report(playing("castle", 2, ada, bo).withTeamSize(1).withTeams(teams).withMatch("7"));
    ada.disconnects();
    report(playing("castle", 2, bo).withTeamSize(1).withTeams(teams).withMatch("7"));
    ada.logsIn();

    assertThat(parties.rejoin(ada.id).join()).isEqualTo(new Placed(here, "castle", List.of(ada.id), OptionalInt.of(1)));
    assertIsHeld(new Hold(ada.id, "castle", OptionalInt.of(1), false, true));
  }

  @Test
  void a_server_with_teams_can_drain_before_the_service_knows_it() {
    start();
    var drained = parties.setDrained(true);
    parties.reportArenas("test", List.of(open("castle", 2, cy).withTeamSize(1).withTeams(List.of(List.of(cy.id)))));
    drained.join();

    awaitGame(1, 0);
    parties.setDrained(false).join();
    awaitGame(1, 1);
    assertThat(log.lines()).noneMatch(line -> line.contains("failed"));
  }
}
