package quelea.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quelea.game.Network.Player;

class VanishTest extends ServerTest {
  private final Set<UUID> online = ConcurrentHashMap.newKeySet();
  private final Set<UUID> vanished = ConcurrentHashMap.newKeySet();
  private Vanish vanish;

  @BeforeEach
  void watch() {
    start();
    vanish = new Vanish(parties, () -> online, vanished::contains);
  }

  private void joins(Player player) {
    online.add(player.id);
    vanish.joined(player.id);
  }

  private void look() {
    for (int i = 0; i < Vanish.LOOK_TICKS; i++) vanish.tick();
  }

  private void tickUntil(Callable<Boolean> condition) {
    await().pollInSameThread().until(() -> {
      look();
      return condition.call();
    });
  }

  /** Standings go in order, so whatever was to be sent has been by then. */
  private void settle() {
    parties.unmute(cy.id).join();
  }

  @Test
  void a_player_is_hidden_for_as_long_as_they_are_vanished() {
    joins(ada);
    vanished.add(ada.id);
    tickUntil(ada::isHidden);
    vanished.clear();
    tickUntil(() -> !ada.isHidden());
  }

  @Test
  void staff_who_hid_on_the_proxy_are_not_given_away_by_joining() {
    ada.hidesOnTheProxy();
    joins(ada);
    tickUntil(() -> !gateway.seen(STANDING).isEmpty());
    settle();

    assertThat(ada.isHidden()).isTrue();
  }

  private void leavesVanished(Player player) {
    vanished.add(player.id);
    joins(player);
    await().until(player::isHidden);
    online.clear();
    vanish.left(player.id);
    vanished.clear();
  }

  @Test
  void a_player_whose_vanish_has_ended_with_their_last_server_is_shown_by_the_next() {
    leavesVanished(ada);
    joins(ada);

    tickUntil(() -> !ada.isHidden());
  }

  @Test
  void a_player_whose_vanish_is_restored_just_after_the_join_is_never_shown() {
    leavesVanished(ada);
    joins(ada);
    for (int i = 0; i < Vanish.SETTLE_TICKS - 1; i++) vanish.tick();
    vanished.add(ada.id);
    for (int i = 0; i < 2 * Vanish.SETTLE_TICKS; i++) vanish.tick();
    settle();

    assertThat(ada.isHidden()).isTrue();
    assertThat(gateway.seen(STANDING)).noneMatch(request -> request.body().contains("\"hidden\":false"));
  }

  @Test
  void a_player_whose_proxy_reports_them_late_is_still_hidden() {
    var di = network.player("Di");
    vanished.add(di.id);
    joins(di);
    settle();
    di.logsIn();
    assertThat(di.isHidden()).isFalse();

    tickUntil(di::isHidden);
  }

  @Test
  void a_return_that_the_service_did_not_take_is_told_again() {
    vanished.add(ada.id);
    joins(ada);
    settle();
    gateway.onNext(STANDING, request -> request.answer(500, ""));
    vanished.clear();

    tickUntil(() -> !ada.isHidden());
    assertThat(gateway.seen(STANDING)).filteredOn(request -> request.body().contains("\"hidden\":false")).hasSize(2);
  }
}
