package quelea.game.bedwars;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static quelea.game.bedwars.BedWarsLink.LOOK_TICKS;
import static quelea.game.bedwars.Seating.RETRY_TICKS;
import static quelea.game.bedwars.Seating.SETTLE_TICKS;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quelea.game.Game;
import quelea.game.Network.Player;
import quelea.game.PlayResult;
import quelea.game.QueueOption;
import quelea.game.ServerTest;

class BedWarsLinkTest extends ServerTest {
  private final TestBedWars bedWars = new TestBedWars();
  private BedWarsLink<Player> link;

  private void startWithACastle() {
    startWithACastleOf(2, 1);
  }

  private void startWithACastleOf(int teams, int teamSize) {
    bedWars.teamSize = teamSize;
    start();
    link = BedWarsLink.start(parties, bedWars, game, log.logger).orElseThrow();
    bedWars.arena("castle", "Default", teams * teamSize, "waiting", 0);
    ticks(LOOK_TICKS);
    awaitGames(new Game(game, 1, teams * teamSize));
  }

  private void awaitGames(Game... games) {
    await().until(() -> network.games(game), List.of(games)::equals);
  }

  private void ticks(int count) {
    for (int i = 0; i < count; i++) link.tick();
  }

  private void plays(Player player) {
    player.types("/party play " + game);
    await().until(() -> parties.heldArena(player.id).isPresent());
  }

  private void joins(Player player) {
    bedWars.online.put(player.id, player);
    link.joining(player);
    link.joined(player.id);
    player.movesTo(here);
  }

  @Test
  void a_party_that_plays_is_seated_once_BedWars_has_finished_with_each_join() {
    startWithACastle();
    network.formParty(ada, bo);
    plays(ada);
    joins(bo);
    joins(cy);
    ticks(15);
    assertThat(bedWars.calls).isEmpty();
    joins(ada);
    ticks(SETTLE_TICKS);

    assertThat(bedWars.calls).containsExactly("Bo into castle", "Ada into castle", "castle starts");
    await().until(parties::holds, List::isEmpty);
    awaitGames(new Game(game, 1, 0));
  }

  private void allJoinAndAreSeated(Player... players) {
    for (var player : players) joins(player);
    ticks(SETTLE_TICKS);
    await().until(parties::holds, List::isEmpty);
  }

  private void playsPrivately(Player leader, int players) {
    parties.queue(leader.id, game, QueueOption.PRIVATE).join();
    await().until(() -> parties.holds().size() == players);
  }

  /** Ada loses her connection in a duel, logs in again, and asks to rejoin. */
  private void adaComesBackToHerMatch() {
    startWithACastle();
    network.formParty(ada, bo);
    plays(ada);
    allJoinAndAreSeated(ada, bo);
    bedWars.startMatch("castle");
    ticks(LOOK_TICKS);
    parties.games().join();
    ada.disconnects();
    bedWars.online.remove(ada.id);
    bedWars.remove(ada);
    ticks(LOOK_TICKS);
    parties.games().join();
    ada.logsIn().types("/party rejoin");
    await().until(() -> parties.heldArena(ada.id).isPresent());
    bedWars.calls.clear();
    joins(ada);
  }

  @Test
  void a_party_gets_one_team_and_two_solo_players_get_the_other() {
    startWithACastleOf(4, 2);
    var di = network.login("Di");
    network.formParty(ada, bo);
    for (var player : List.of(cy, ada, di)) plays(player);
    allJoinAndAreSeated(cy, ada, di, bo);
    awaitParty(bo, "Ada", "Bo");
    bedWars.startMatch("castle");

    assertThat(bedWars.teamOf).isEqualTo(Map.of(ada, 0, bo, 0, cy, 1, di, 1));
  }

  @Test
  void a_party_that_is_larger_than_a_team_is_refused() {
    startWithACastleOf(4, 2);
    network.formParty(ada, bo, cy);

    assertThat(parties.play(ada.id, game).join()).isEqualTo(new PlayResult.Refused("party-too-large"));
  }

  @Test
  void the_log_names_the_setting_with_which_BedWars_ignores_our_teams() {
    bedWars.usesTeamAssigners = false;
    startWithACastle();

    assertThat(log.lines())
        .contains("BedWars may split parties over teams: set use-experimental-team-assigner to true");
  }

  @Test
  void a_private_match_admits_only_its_party_and_starts_when_that_has_come() {
    startWithACastleOf(4, 2);
    network.formParty(ada, bo);
    playsPrivately(ada, 2);
    assertThat(link.admits(ada.id, "castle")).isTrue();
    assertThat(link.admits(cy.id, "castle")).isFalse();
    joins(ada);
    ticks(SETTLE_TICKS);
    allJoinAndAreSeated(bo);
    ticks(LOOK_TICKS);

    assertThat(bedWars.calls).containsExactly("Ada into castle", "Bo into castle", "castle starts");
    assertThat(link.admits(cy.id, "castle")).isFalse();
    bedWars.startMatch("castle");
    assertThat(bedWars.teamOf.values()).containsExactlyInAnyOrder(0, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"left", "over"})
  void a_private_arena_is_public_again_when_its_match_is(String end) {
    startWithACastle();
    playsPrivately(ada, 1);
    allJoinAndAreSeated(ada);
    assertThat(link.admits(cy.id, "castle")).isFalse();
    if (end.equals("left")) bedWars.playing.clear();
    else bedWars.arena("castle", "Default", 2, "restarting", 0);
    ticks(LOOK_TICKS);

    assertThat(link.admits(cy.id, "castle")).isTrue();
  }

  @Test
  void a_player_who_rejoins_is_left_to_BedWars() {
    adaComesBackToHerMatch();
    ticks(14);
    assertThat(bedWars.mayRejoin).containsEntry(ada, "castle");
    bedWars.playing.put(ada, "castle");
    ticks(RETRY_TICKS);

    assertThat(bedWars.calls).isEmpty();
  }

  @Test
  void a_player_whom_BedWars_does_not_take_back_is_told_so_once() {
    adaComesBackToHerMatch();
    ticks(2 * RETRY_TICKS);

    assertThat(bedWars.calls).containsExactly("Ada cannot rejoin");
  }

  @Test
  void a_match_does_not_start_while_a_player_is_on_their_way() throws Exception {
    startWithACastle();
    plays(ada);
    loseStream();
    for (int seconds : List.of(3, 2)) {
      bedWars.arena("castle", "Default", 2, "starting", seconds);
      ticks(LOOK_TICKS);
    }
    assertThat(bedWars.calls).containsExactly("castle back to 5");

    bedWars.playing.put(ada, "castle");
    ticks(LOOK_TICKS);
    assertThat(bedWars.calls).hasSize(1);
  }

  @Test
  void a_player_who_walks_out_is_not_put_back_while_the_hold_lingers() throws Exception {
    startWithACastle();
    plays(ada);
    loseStream();
    joins(ada);
    ticks(SETTLE_TICKS);
    bedWars.playing.clear();
    ticks(2 * RETRY_TICKS);

    assertThat(parties.heldArena(ada.id)).isPresent();
    assertThat(bedWars.calls).containsExactly("Ada into castle");
  }

  @Test
  void a_spectator_who_plays_again_is_taken_out_first() {
    startWithACastle();
    bedWars.arena("hut", "Solo", 2, "playing", 0);
    joins(ada);
    bedWars.watching.put(ada, "hut");
    ticks(SETTLE_TICKS);
    plays(ada);
    ticks(SETTLE_TICKS);
    assertThat(bedWars.calls).containsExactly("Ada out of hut");
    ticks(LOOK_TICKS);

    assertThat(bedWars.calls).containsExactly("Ada out of hut", "Ada into castle");
  }

  @Test
  void a_member_is_not_taken_out_of_a_match_that_began_after_their_seat_was_held() throws Exception {
    startWithACastle();
    network.formParty(ada, bo);
    plays(ada);
    awaitParty(bo, "Ada", "Bo");
    loseStream();
    joins(bo);
    bedWars.arena("hut", "Solo", 2, "playing", 0);
    bedWars.playing.put(bo, "hut");
    ticks(RETRY_TICKS);

    assertThat(parties.heldArena(bo.id)).contains("castle");
    assertThat(bedWars.calls).isEmpty();
  }

  @Test
  void a_player_who_asks_to_play_from_a_running_match_gives_it_up() {
    startWithACastle();
    bedWars.arena("hut", "Solo", 2, "playing", 0);
    joins(ada);
    bedWars.playing.put(ada, "hut");
    plays(ada);
    ticks(RETRY_TICKS);

    assertThat(bedWars.calls).containsExactly("Ada out of hut", "Ada gives up hut", "Ada into castle");
  }

  @Test
  void a_player_with_a_held_seat_gives_up_their_old_match_at_the_join_and_one_without_keeps_it() {
    startWithACastle();
    bedWars.arena("hut", "Solo", 2, "playing", 0);
    bedWars.mayRejoin.putAll(Map.of(ada, "hut", bo, "hut"));
    plays(ada);
    joins(ada);
    joins(bo);
    assertThat(bedWars.calls).containsExactly("Ada gives up hut");
    ticks(SETTLE_TICKS);

    assertThat(bedWars.calls).containsExactly("Ada gives up hut", "Ada into castle");
  }

  @Test
  void a_hold_that_becomes_known_just_after_the_join_ends_the_old_match_before_BedWars_rejoins_it() {
    startWithACastle();
    bedWars.arena("hut", "Solo", 2, "playing", 0);
    bedWars.mayRejoin.put(ada, "hut");
    joins(ada);
    plays(ada);
    ticks(13);

    assertThat(bedWars.calls).containsExactly("Ada gives up hut");
  }

  @Test
  void a_player_may_rejoin_the_match_that_their_seat_is_held_in() {
    startWithACastle();
    plays(ada);
    bedWars.arena("castle", "Default", 2, "playing", 0);
    bedWars.mayRejoin.put(ada, "castle");
    joins(ada);

    assertThat(bedWars.mayRejoin).containsEntry(ada, "castle");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MULTIARENA", "BUNGEE_LEGACY"})
  void an_arena_is_started_once_when_it_is_full(String mode) {
    bedWars.mode = mode;
    startWithACastle();
    bedWars.playing.put(ada, "castle");
    ticks(LOOK_TICKS);
    assertThat(bedWars.calls).isEmpty();
    bedWars.playing.put(bo, "castle");
    ticks(3 * LOOK_TICKS);

    assertThat(bedWars.calls).containsExactly("castle starts");
  }

  @ParameterizedTest
  @CsvSource({"playing, 2", "waiting, 1"})
  void nobody_is_put_into_an_arena_that_has_begun_or_filled_up(String status, int seats) {
    startWithACastle();
    plays(ada);
    bedWars.arena("castle", "Default", seats, status, 0);
    bedWars.playing.put(cy, "castle");
    joins(ada);
    ticks(RETRY_TICKS);

    assertThat(bedWars.calls).isEmpty();
  }

  @Test
  void a_join_that_another_plugin_cancels_is_tried_again_only_after_a_pause() {
    startWithACastle();
    bedWars.cancelsJoins = true;
    plays(ada);
    joins(ada);
    ticks(RETRY_TICKS);
    assertThat(bedWars.calls).hasSize(1);
    ticks(SETTLE_TICKS);

    assertThat(bedWars.calls).hasSize(2);
  }

  @Test
  void with_one_arena_it_is_offered_and_BedWars_does_the_seating() {
    bedWars.mode = "BUNGEE_LEGACY";
    startWithACastle();
    plays(ada);
    joins(ada);
    ticks(RETRY_TICKS);

    assertThat(bedWars.calls).isEmpty();
  }

  @Test
  void the_mode_that_refuses_players_is_left_alone() {
    start();
    bedWars.mode = "BUNGEE";

    assertThat(BedWarsLink.start(parties, bedWars, game, log.logger)).isEmpty();
    assertThat(log.lines()).anyMatch(line -> line.startsWith("BedWars is left alone: in BUNGEE mode"));
  }

  @Test
  void the_adapter_is_set_after_BedWars_has_picked_its_own_and_closing_undoes_everything() {
    startWithACastle();
    ticks(LOOK_TICKS);
    assertThat(bedWars.hasOurAdapter).isFalse();
    ticks(10);
    assertThat(bedWars.hasOurAdapter).isTrue();

    link.close();
    assertThat(bedWars.hasOurAdapter).isFalse();
    assertThat(bedWars.assigner).isNull();
    awaitGames();
  }

  @Test
  void an_arena_that_cannot_be_offered_is_named_once_and_costs_no_other() {
    startWithACastle();
    bedWars.arena("huge", "Default", 5000, "waiting", 0);
    bedWars.arena("hut", "Solo", 4, "waiting", 0);
    ticks(3 * LOOK_TICKS);

    awaitGames(new Game(game, 1, 2), new Game(game + "-solo", 1, 4));
    assertThat(log.lines()).containsOnlyOnce("Offering the arena huge failed: an arena's seats must be 0 to 1000");
  }

  @Test
  void arenas_that_can_no_longer_be_read_are_withdrawn() {
    startWithACastle();
    bedWars.isBroken = true;
    ticks(3 * LOOK_TICKS);

    awaitGames();
    assertThat(log.lines()).filteredOn(line -> line.startsWith("Reading the arenas of BedWars failed")).hasSize(1);
  }
}
