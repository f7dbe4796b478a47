package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quelea.client.model.FailedMove;

class MovesTest extends NetworkTest {
  private static final String FAILED_MOVE = "PUT .*/failed-move";

  private TestPlayer ada;
  private TestPlayer bo;

  @BeforeEach
  void adaLeadsBo() {
    start(CALM);
    ada = login(anotherProxy(), "Ada");
    bo = login("Bo");
    formParty(ada, bo);
  }

  @Test
  void a_member_follows_the_leader_but_not_a_leader_who_was_kicked() {
    ada.goTo("game");
    await().until(() -> bo.sentTo, List.of("game")::equals);
    bo.catchesUp();

    ada.connection.arrived("lobby", true);
    ada.catchesUp(bo);
    assertThat(bo.sentTo).containsExactly("game");
  }

  @Test
  void of_several_warps_during_one_move_the_last_wins_and_the_others_are_no_failures() {
    var firstMove = new CompletableFuture<MoveResult>();
    bo.onConnect = server -> server.equals("game-1") ? firstMove : completedFuture(bo.goTo(server));
    for (var server : List.of("game-1", "lobby-2", "game-3")) ada.goTo(server);
    ada.catchesUp(bo);
    firstMove.complete(MoveResult.UNREACHABLE);

    bo.catchesUp();
    assertThat(bo.sentTo).containsExactly("game-1", "game-3");
    assertThat(gateway.seen(FAILED_MOVE)).isEmpty();
  }

  @Test
  void a_member_who_is_in_the_middle_of_another_move_follows_after_it() {
    bo.onConnect = server -> completedFuture(bo.sentTo.size() < 3 ? MoveResult.BUSY : bo.goTo(server));
    ada.goTo("game");

    await().until(() -> bo.sentTo, List.of("game", "game", "game")::equals);
    bo.catchesUp();
    assertThat(gateway.seen(FAILED_MOVE)).isEmpty();
  }

  @Test
  void a_refusal_reaches_member_and_leader_however_much_the_server_had_to_say() {
    bo.onConnect = server -> completedFuture(MoveResult.refused("\"§cFull! " + "😀".repeat(300) + "\""));
    ada.goTo("game");

    bo.reads("game did not let you in. It says: Full! 😀");
    ada.reads("Left behind on the way to game: Bo.");
  }

  @Test
  void a_key_of_the_game_goes_to_the_service_with_as_many_arguments_as_it_takes() throws Exception {
    var reason = "{\"translate\":\"multiplayer.disconnect.incompatible\",\"with\":[\"1.8\",2,3,4,5,6,7,8,9]}";
    bo.onConnect = server -> completedFuture(MoveResult.refused(reason));
    ada.goTo("game");

    ada.reads("Left behind on the way to game: Bo.");
    var report = new ObjectMapper().readValue(gateway.seen(FAILED_MOVE).get(0).body(), FailedMove.class);
    assertThat(report.getDetail()).isEqualTo("multiplayer.disconnect.incompatible");
    assertThat(report.getDetailArguments()).containsExactly("1.8", "2", "3", "4", "5", "6", "7", "8");
  }

  @Test
  void a_member_learns_that_the_server_does_not_answer() {
    bo.onConnect = server -> failedFuture(new ConnectException());
    ada.goTo("game");

    bo.reads("game does not answer.");
  }

  @Test
  void a_member_learns_that_their_proxy_does_not_know_the_server() {
    bo.onConnect = server -> completedFuture(MoveResult.UNKNOWN_SERVER);
    ada.goTo("game");

    bo.reads("your proxy does not know game.");
  }
}
