package quelea.game;

import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TeamsTest {
  private record Player(int party, int number) {}

  /** Parties of these sizes, and the teams that they are dealt into. */
  private record Match(List<Integer> sizes, int teamCount, int teamSize) {
    List<List<Player>> parties() {
      return IntStream.range(0, sizes.size())
          .mapToObj(party -> IntStream.range(0, sizes.get(party)).mapToObj(i -> new Player(party, i)).toList())
          .toList();
    }

    List<List<Player>> deal() {
      return Teams.deal(parties(), teamCount, teamSize);
    }

    int fewestTeamsFor(int party) {
      return (sizes.get(party) + teamSize - 1) / teamSize;
    }

    boolean keepsPartiesTogether(List<List<Player>> teams) {
      return IntStream.range(0, sizes.size()).allMatch(party -> fewestTeamsFor(party)
          == teams.stream().filter(team -> team.stream().anyMatch(player -> player.party == party)).count());
    }

    /** Whether any such teams keep the parties together. Tries every way, and shares no idea with the real search. */
    boolean fitsInto(int teams, int largestTeam) {
      var room = new int[teams];
      Arrays.fill(room, largestTeam);
      return fits(room, 0, sizes.get(0), 0, fewestTeamsFor(0));
    }

    private boolean fits(int[] room, int party, int left, int team, int teamsLeft) {
      if (left == 0) {
        return party + 1 == sizes.size() || fits(room, party + 1, sizes.get(party + 1), 0, fewestTeamsFor(party + 1));
      }
      if (team == room.length || teamsLeft == 0) return false;
      for (int taken = Math.min(left, room[team]); taken >= 0; taken--) {
        var rest = room.clone();
        rest[team] -= taken;
        if (fits(rest, party, left - taken, team + 1, taken == 0 ? teamsLeft : teamsLeft - 1)) return true;
      }
      return false;
    }
  }

  /** Every list of sizes, largest first, that has at most this many players. */
  private static List<List<Integer>> allSizes(int players, int largest) {
    var all = new ArrayList<List<Integer>>(List.of(List.of()));
    for (int first = 1; first <= Math.min(players, largest); first++) {
      for (var rest : allSizes(players - first, first)) {
        var sizes = new ArrayList<>(rest);
        sizes.add(0, first);
        all.add(sizes);
      }
    }
    return all;
  }

  /** Fills each team to its last seat with whole parties, and shuffles them. So a packing without splits exists. */
  private static Match fullHouse(Random random, int teamCount, int teamSize, int largestParty) {
    var sizes = new ArrayList<Integer>();
    for (int team = 0; team < teamCount; team++) {
      for (int room = teamSize; room > 0; room -= sizes.get(sizes.size() - 1)) {
        sizes.add(Math.min(room, random.nextInt(2, largestParty + 1)));
      }
    }
    Collections.shuffle(sizes, random);
    return new Match(sizes, teamCount, teamSize);
  }

  private static void assertSeatsEverybodyOnce(Match match, List<List<Player>> teams) {
    assertThat(teams).as("%s", match).hasSize(match.teamCount).allMatch(team -> team.size() <= match.teamSize);
    assertThat(teams.stream().flatMap(List::stream)).as("%s", match)
        .containsExactlyInAnyOrderElementsOf(match.parties().stream().flatMap(List::stream).toList());
  }

  /** Each letter is a player, and those with the same letter are a party. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(delimiter = '|', textBlock = """
      solo players even out the parties      | aaa bb c d e    | 2 | 4 | aaad bbce
      two pairs play against each other      | aa bb           | 2 | 4 | aa bb
      a full party meets a full team         | aaaa b c d e    | 4 | 4 | aaaa bcde - -
      few solo players make two even teams   | a b c d e f     | 4 | 4 | ace bdf - -
      a third team plays to keep all whole   | aaa bbb cc      | 4 | 4 | aaa bbb cc -
      the two largest parties share a team   | aaa bbb cc dd ee| 2 | 6 | aaabbb ccddee
      they do so with seats to spare too     | aaa bbb cc dd ee| 2 | 8 | aaabbb ccddee
      a party that is alone plays itself     | aaaa            | 4 | 4 | aa aa - -
      on as few teams as it can              | aaaaaaa         | 4 | 3 | aaa aa aa -
      a large party is cut evenly            | aaaaaa b c      | 2 | 4 | aaab aaac
      or so that another party stays whole   | aaaaa bbb       | 2 | 4 | aaaa abbb
      the smallest is split if one has to be | aaa bbb cc      | 2 | 4 | aaac bbbc
      a single team takes everybody          | aa b            | 1 | 4 | aab
      a single player gets a team            | a               | 2 | 1 | a -
      an empty arena has empty teams         | ''              | 2 | 2 | - -
      """)
  void players_are_dealt(String story, String parties, int teamCount, int teamSize, String expected) {
    var letters = Arrays.stream(parties.split(" ")).map(party -> party.chars().mapToObj(Character::toString).toList());

    var teams = Teams.deal(letters.toList(), teamCount, teamSize);

    assertThat(teams.stream().map(team -> team.isEmpty() ? "-" : String.join("", team)).collect(joining(" ")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "6, 1", "2, 2", "5, 2", "2, 3", "4, 3", "2, 4", "3, 4", "4, 4", "3, 5", "2, 6", "2, 8"})
  void every_mix_of_parties_gets_the_best_teams_that_exist(int teamCount, int teamSize) {
    int seats = teamCount * teamSize;
    for (var sizes : allSizes(seats, seats)) {
      var match = new Match(sizes, teamCount, teamSize);
      var teams = match.deal();
      var playing = teams.stream().mapToInt(List::size).filter(size -> size > 0).summaryStatistics();
      int count = (int) playing.getCount();

      assertSeatsEverybodyOnce(match, teams);
      assertThat(count).as("%s", match).isGreaterThanOrEqualTo((int) Math.min(2, playing.getSum()));
      if (sizes.size() == 1) {
        assertThat(count).as("%s", match).isLessThanOrEqualTo(Math.max(2, match.fewestTeamsFor(0)));
        assertThat(playing.getMax() - playing.getMin()).as("%s", match).isLessThanOrEqualTo(1);
      } else if (sizes.size() > 1 && match.fitsInto(teamCount, teamSize)) {
        assertThat(match.keepsPartiesTogether(teams)).as("%s is whole", match).isTrue();
        assertThat(count > 2 && match.fitsInto(count - 1, teamSize)).as("%s fits fewer teams", match).isFalse();
        assertThat(match.fitsInto(count, playing.getMax() - 1)).as("%s fits smaller teams", match).isFalse();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"25, 4, 4", "20, 5, 5", "16, 6, 6", "12, 8, 8", "10, 10, 8", "4, 25, 8", "2, 50, 16", "250, 4, 4"})
  void a_large_arena_that_is_full_of_whole_parties_keeps_them_whole(int teamCount, int teamSize, int largestParty) {
    var random = new Random(1);
    for (int round = 0; round < 50; round++) {
      var match = fullHouse(random, teamCount, teamSize, largestParty);

      assertThat(match.keepsPartiesTogether(match.deal())).as("%s", match).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"50, 10", "100, 10"})
  void an_arena_that_is_too_large_to_search_gets_the_held_teams_if_they_keep_parties_whole(int teamCount, int teamSize) {
    var sizes = IntStream.range(0, teamCount).boxed()
        .flatMap(team -> (team % 2 == 0 ? List.of(4, 3, 3) : List.of(6, 2, 2)).stream()).toList();
    var match = new Match(sizes, teamCount, teamSize);
    var heldTeams = new HashMap<Player, Integer>();
    // A leader who has walked in has had no hold.
    match.parties().forEach(party -> party.stream().skip(1).forEach(each -> heldTeams.put(each, each.party / 3)));
    assertThat(match.keepsPartiesTogether(match.deal())).as("the search alone").isFalse();

    var teams = Teams.deal(match.parties(), teamCount, teamSize, heldTeams);
    assertSeatsEverybodyOnce(match, teams);
    assertThat(match.keepsPartiesTogether(teams)).isTrue();

    for (int wrongTeam : List.of(1, teamCount)) {
      heldTeams.replaceAll((player, team) -> player.party == 0 ? wrongTeam : team);
      assertSeatsEverybodyOnce(match, Teams.deal(match.parties(), teamCount, teamSize, heldTeams));
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 499", "10, 99", "30, 33", "111, 9", "333, 3"})
  void a_hopeless_search_in_the_largest_arena_ends_soon_and_seats_everybody(int teamCount, int teamSize) {
    // Parties of even sizes cannot fill teams of an odd size, which the search does not know.
    var pairs = fullHouse(new Random(1), 1, teamCount * teamSize / 2, Math.max(2, teamSize / 4));
    var match = new Match(pairs.sizes.stream().map(size -> 2 * size).toList(), teamCount, teamSize);

    assertSeatsEverybodyOnce(match, assertTimeout(ofSeconds(5), match::deal));
  }

  @Test
  void teams_that_cannot_be_are_refused() {
    assertThatIllegalArgumentException().isThrownBy(new Match(List.of(3, 2), 2, 2)::deal)
        .withMessage("5 players do not fit into 2 teams of 2");
    for (var match : List.of(new Match(List.of(), 0, 2), new Match(List.of(), -2, -2), new Match(List.of(), 2, 501))) {
      assertThatIllegalArgumentException().isThrownBy(match::deal)
          .withMessage("the teams must have 1 to 1000 seats in all");
    }
  }
}
