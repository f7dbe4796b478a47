package quelea.game.bedwars;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quelea.game.Arena;

class BedWarsArenaTest {
  private static final UUID ADA = UUID.randomUUID();
  private static final Set<UUID> PLAYERS = Set.of(ADA);

  private static BedWarsArena castle(String group, String status, int countdown) {
    return new BedWarsArena("castle", group, 4, List.of(Set.of(), PLAYERS), status, countdown, Instant.EPOCH, PLAYERS);
  }

  @ParameterizedTest
  @CsvSource({
    "waiting,    0, OPEN,    true,  true",
    "starting,   6, OPEN,    true,  true",
    "starting,   5, PLAYING, true,  true",
    "starting,   1, PLAYING, true,  false",
    "restarting, 0, PLAYING, false, false",
    "unheard-of, 9, PLAYING, true,  false",
  })
  void an_arena_stops_calling_players_before_it_stops_seating_them(
      String status, int countdown, Arena.State state, boolean keepsPlayers, boolean canSeat) {
    var arena = castle("Default", status, countdown);
    var expected = new Arena("castle", "bw", 8, state, keepsPlayers ? PLAYERS : Set.of());

    assertThat(arena.asOffered("bw", Mode.LOBBY)).isEqualTo(expected.withTeamSize(4).withRejoin(false));
    assertThat(arena.canSeat()).isEqualTo(canSeat);
  }

  @Test
  void a_running_match_has_an_id_and_teams_and_can_be_rejoined_unless_the_server_is_shared() {
    var arena = castle("Default", "playing", 0);
    var expected = new Arena("castle", "bw", 8, Arena.State.PLAYING, PLAYERS)
        .withTeamSize(4)
        .withTeams(List.of(List.of(), List.of(ADA)))
        .withMatch("1970-01-01T00:00:00Z");

    assertThat(arena.canSeat()).isFalse();
    assertThat(arena.asOffered("bw", Mode.LOBBY)).isEqualTo(expected);
    assertThat(arena.asOffered("bw", Mode.ONE_ARENA)).isEqualTo(expected);
    assertThat(arena.asOffered("bw", Mode.SHARED)).isEqualTo(expected.withRejoin(false));
  }

  @ParameterizedTest
  @CsvSource({
    "Default, bedwars",
    "Solo, bedwars-solo",
    "' 4v4 (Rush) ', bedwars-4v4-rush",
    "Bäume, bedwars-bäume",
    "***, bedwars",
    "abcdefghijklmnopqrstuvwxyz, bedwars-abcdefghijklmnopqrstuvwx",
  })
  void any_group_gives_a_name_that_players_can_type(String group, String game) {
    assertThat(castle(group, "waiting", 0).asOffered("bedwars", Mode.LOBBY).game()).isEqualTo(game);
  }
}
