package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WayBackTest extends NetworkTest {
  private static final String REASON = "{\"text\":\"The last seat went\"}";
  private static final MoveResult FULL = MoveResult.refused(REASON);

  private TestPlayer ada;
  private TestPlayer bo;

  @BeforeEach
  void adaAndBoAreInTheArena() {
    start(CALM);
    ada = login(anotherProxy(), "Ada");
    bo = login("Bo");
    formParty(ada, bo);
    ada.goTo("arena");
    ada.catchesUp(bo);
    bo.catchesUp();
    bo.sentTo.clear();
  }

  private void onlyAdmittedTo(String open) {
    bo.onConnect = server -> completedFuture(server.equals(open) ? bo.goTo(server) : bo.isStranded(FULL));
  }

  @Test
  void a_member_who_is_left_on_no_server_goes_back_and_both_are_told() {
    onlyAdmittedTo("arena");
    ada.goTo("game");

    bo.reads("game did not let you in. It says: The last seat went");
    ada.reads("Left behind on the way to game: Bo.");
    assertThat(bo.sentTo).containsExactly("game", "arena");
  }

  @Test
  void a_member_who_is_still_on_their_server_is_left_alone() {
    bo.onConnect = server -> completedFuture(FULL);
    ada.goTo("game");

    bo.reads("game did not let you in.");
    assertThat(bo.sentTo).containsExactly("game");
  }

  @Test
  void the_fallback_servers_come_next_and_the_leader_still_hears_of_the_failure() {
    onlyAdmittedTo("lobby-2");
    ada.goTo("game");

    ada.reads("Left behind on the way to game: Bo.");
    await().until(() -> bo.sentTo, List.of("game", "arena", "lobby", "lobby-2")::equals);
    assertThat(bo.disconnectedFor).isNull();
  }

  @Test
  void a_member_whom_no_server_takes_is_disconnected_with_the_first_reason() {
    bo.onConnect = server ->
        server.equals("game") ? completedFuture(bo.isStranded(FULL)) : failedFuture(new IOException());
    ada.goTo("game");

    await().until(() -> bo.disconnectedFor, REASON::equals);
    ada.reads("Left behind on the way to game: Bo.");
  }

  @Test
  void a_member_whom_somebody_else_is_moving_is_left_to_them() {
    bo.onConnect = server -> completedFuture(server.equals("game") ? bo.isStranded(FULL) : MoveResult.BUSY);
    ada.goTo("game");

    bo.reads("game did not let you in.");
    assertThat(bo.sentTo).containsExactly("game", "arena");
    assertThat(bo.disconnectedFor).isNull();
  }

  @Test
  void the_way_back_of_a_member_who_has_become_leader_warps_nobody_but_their_next_move_does() {
    var refusal = new CompletableFuture<MoveResult>();
    bo.onConnect = server -> refusal;
    ada.goTo("race");
    // From a lobby she would follow him anywhere.
    ada.connection.arrived("lobby-2", true);
    ada.types("/party promote Bo");
    ada.catchesUp(bo);
    onlyAdmittedTo("game");
    refusal.complete(bo.isStranded(FULL));
    bo.catchesUp(ada);
    assertThat(bo.sentTo).containsExactly("race", "arena", "lobby", "game");
    assertThat(ada.sentTo).isEmpty();

    bo.goTo("duel");
    await().until(() -> ada.sentTo, List.of("duel")::equals);
  }

  @Test
  void warps_and_messages_wait_until_the_member_is_back() {
    var cy = login("Cy");
    cy.types("/party list");
    cy.reads("You are not in a party.");
    var wayBack = new CompletableFuture<MoveResult>();
    bo.onConnect = server -> server.equals("game") ? completedFuture(bo.isStranded(FULL)) : wayBack;
    ada.goTo("game");
    ada.reads("Left behind on the way to game: Bo.");
    ada.goTo("arena");
    ada.goTo("duel");
    // Cy's directives come on the same stream as Bo's.
    ada.types("/party invite Cy");
    cy.reads("invites you to a party.");
    assertThat(bo.sentTo).containsExactly("game", "arena");
    assertThat(bo.lines()).noneMatch(line -> line.contains("did not let you in"));
    onlyAdmittedTo("duel");
    wayBack.complete(bo.goTo("arena"));

    await().until(() -> bo.sentTo, List.of("game", "arena", "duel")::equals);
    bo.reads("game did not let you in.");
  }

  @Test
  void a_member_who_is_stranded_by_one_warp_and_cannot_follow_the_next_goes_back() {
    var first = new CompletableFuture<MoveResult>();
    bo.onConnect = server -> first;
    ada.goTo("game");
    ada.goTo("duel");
    ada.catchesUp(bo);
    bo.onConnect = server -> completedFuture(server.equals("duel") ? MoveResult.UNKNOWN_SERVER : bo.goTo(server));
    first.complete(bo.isStranded(FULL));

    bo.reads("your proxy does not know duel.");
    assertThat(bo.sentTo).containsExactly("game", "duel", "arena");
  }
}
