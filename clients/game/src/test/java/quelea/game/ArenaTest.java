package quelea.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import quelea.client.ApiClient;

class ArenaTest {
  private static final UUID ADA = UUID.randomUUID();
  private static final UUID BO = UUID.randomUUID();
  private static final Arena CASTLE = new Arena("castle", "bedwars", 4, Arena.State.PLAYING, Set.of(ADA));
  private static final Arena DUOS = CASTLE.withTeamSize(2);

  private static String reported(Arena arena) throws Exception {
    return ApiClient.createDefaultObjectMapper().writeValueAsString(Models.arena(arena));
  }

  private static void breaks(String rule, ThrowingCallable change) {
    assertThatIllegalArgumentException().isThrownBy(change).withMessage("an arena's " + rule);
  }

  @Test
  void a_plain_arena_is_reported_without_any_optional_field() throws Exception {
    assertThat(reported(CASTLE)).isEqualTo("""
        {"id":"castle","game":"bedwars","seats":4,"state":"playing","playerIds":["%s"]}""".formatted(ADA));
  }

  @Test
  void each_option_is_reported_and_a_player_who_has_left_is_in_no_team() throws Exception {
    var arena = DUOS.withTeams(List.of(List.of(BO), List.of(ADA))).withMatch("7").withMaxPartySize(3).withRejoin(false);

    assertThat(reported(arena)).endsWith("""
        "teamSize":2,"maxPartySize":3,"teams":[[],["%s"]],"match":"7","rejoin":false}""".formatted(ADA));
    assertThat(reported(CASTLE.withPlayers(Arena.State.OPEN, Set.of()).withDropIn(true))).endsWith("\"dropIn\":true}");
  }

  @Test
  void new_players_keep_the_rules_and_end_the_match() {
    var next = DUOS.withMatch("7").withTeams(List.of(List.of(ADA))).withPlayers(Arena.State.OPEN, Set.of(BO));

    assertThat(next).isEqualTo(new Arena("castle", "bedwars", 4, Arena.State.OPEN, Set.of(BO)).withTeamSize(2));
  }

  @Test
  void what_the_service_would_reject_is_refused_by_name() {
    breaks("seats must be a multiple of its team size", () -> CASTLE.withTeamSize(3));
    breaks("team size must be 1 to 1000", () -> CASTLE.withTeamSize(0));
    breaks("largest party must be 1 to 1000", () -> CASTLE.withMaxPartySize(1001));
    breaks("state must be OPEN if it is a drop-in arena", () -> CASTLE.withDropIn(true));
    breaks("match must be 1 to 64 printable characters", () -> CASTLE.withMatch(""));
    breaks("teams need a team size", () -> CASTLE.withTeams(List.of(List.of(ADA))));
    breaks("teams must not have a player twice", () -> DUOS.withTeams(List.of(List.of(ADA), List.of(ADA))));
    breaks("teams must be no more than its seats allow", () -> DUOS.withTeams(List.of(Set.of(), Set.of(), Set.of())));
    breaks("teams must consist of its players", () -> new Arena(
        "castle", "bedwars", 4, Arena.State.OPEN, Set.of(), DUOS.rules(), Optional.empty(), List.of(List.of(BO))));
  }
}
