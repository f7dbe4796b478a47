package quelea.example;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import net.minestom.server.Auth;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quelea.game.Arena;

class SettingsTest {
  private static Settings read(String assignments) {
    var pairs = Arrays.stream(assignments.split(" ")).map(assignment -> assignment.split("="));
    return Settings.read(pairs.collect(toMap(pair -> pair[0], pair -> pair[1])));
  }

  @Test
  void by_default_it_is_a_lobby_on_loopback() {
    var settings = Settings.read(Map.of());

    assertThat(settings.host().isLoopbackAddress()).isTrue();
    assertThat(settings.arenas()).isEmpty();
  }

  @Test
  void a_game_name_may_have_colons() {
    assertThat(read("GAME_ARENAS=north:hill:4,south:hill:duo:2").arenas()).containsExactly(
        new Arena("north", "hill", 4, Arena.State.OPEN, Set.of()),
        new Arena("south", "hill:duo", 2, Arena.State.OPEN, Set.of()));
  }

  @Test
  void seats_may_be_teams_times_their_size() {
    assertThat(read("GAME_ARENAS=north:hill:3x2").arenas())
        .containsExactly(new Arena("north", "hill", 6, Arena.State.OPEN, Set.of()).withTeamSize(2));
  }

  @Test
  void with_a_secret_it_may_listen_on_any_address() {
    var open = "GAME_HOST=0.0.0.0 GAME_FORWARDING_SECRET=s3cret ";

    assertThat(read(open + "GAME_FORWARDING=bungee").auth()).isEqualTo(new Auth.Bungee(Set.of("s3cret")));
    assertThat(read(open + "GAME_FORWARDING=velocity").auth()).isEqualTo(new Auth.Velocity("s3cret"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      GAME_HOST=0.0.0.0                               | GAME_HOST must be a loopback address
      GAME_HOST=0.0.0.0 GAME_FORWARDING=bungee        | GAME_HOST must be a loopback address
      GAME_HOST=0.0.0.0 GAME_FORWARDING_SECRET=s3cret | GAME_HOST must be a loopback address
      GAME_FORWARDING=velocity                        | GAME_FORWARDING_SECRET must be set
      GAME_FORWARDING=modern                          | GAME_FORWARDING must be none, bungee or velocity
      GAME_PORT=65536                                 | GAME_PORT must be 0 to 65535
      GAME_ROUND_SECONDS=1m                           | GAME_ROUND_SECONDS must be 0 to 3600
      GAME_AFTER_ROUND=hub                            | GAME_AFTER_ROUND must be lobby, again or stay
      GAME_ARENAS=north:hill                          | GAME_ARENAS must be a list of id:game:seats
      GAME_ARENAS=north:hill:0                        | GAME_ARENAS must be a list of id:game:seats
      GAME_ARENAS=north:hill:2x0                      | GAME_ARENAS must be a list of id:game:seats
      GAME_ARENAS=north:hill:40x40                    | in GAME_ARENAS, an arena's seats must be 0 to 1000
      GAME_ARENAS=north:hill:2,north:duel:2           | GAME_ARENAS must be a list in which each id comes once
      GAME_ARENAS=north:hill!:2                       | in GAME_ARENAS, an arena's game must be
      """)
  void a_bad_value_is_refused_by_its_name(String assignments, String message) {
    assertThatThrownBy(() -> read(assignments)).hasMessageStartingWith(message);
  }
}
