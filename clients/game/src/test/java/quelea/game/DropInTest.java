package quelea.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import quelea.game.Network.Player;

class DropInTest extends ServerTest {
  private void startWithSeats(int seats) {
    dropIn = Optional.of(DropIn.emptyArena(game, seats));
    start();
  }

  private void joins(Player player) {
    server.joined(player.id);
    player.movesTo(here);
  }

  private void leaves(Player player) {
    server.left(player.id);
    player.movesTo("lobby");
  }

  @Test
  void seats_that_come_free_one_by_one_are_saved_up_for_the_party_that_came_first() {
    startWithSeats(2);
    var di = network.login("Di");
    var ed = network.login("Ed");
    joins(di);
    joins(ed);
    awaitGame(1, 0);
    network.formParty(ada, bo);
    parties.queue(ada.id, game).join();
    parties.queue(cy.id, game).join();
    leaves(di);
    assertThat(parties.game(game).join()).map(Game::waitingPlayers).contains(3);
    leaves(ed);

    await().until(() -> parties.holds().size() == 2);
    assertThat(parties.holds()).containsExactlyInAnyOrder(new Hold(ada.id, "drop-in"), new Hold(bo.id, "drop-in"));
  }

  @Test
  void a_player_who_logs_in_twice_keeps_the_seat_when_the_old_connection_quits() {
    startWithSeats(2);
    joins(ada);
    joins(ada);
    server.left(ada.id);
    server.left(bo.id);
    assertThat(parties.game(game).join()).map(Game::players).contains(1);
    server.left(ada.id);

    assertThat(parties.game(game).join()).map(Game::players).contains(0);
  }

  @Test
  void the_server_is_offered_only_once_its_main_thread_runs() {
    var tasks = new ConcurrentLinkedQueue<Runnable>();
    mainThread = tasks::add;
    startWithSeats(2);
    assertThat(parties.game(game).join()).isEmpty();
    List.copyOf(tasks).forEach(Runnable::run);

    awaitGame(1, 2);
  }
}
