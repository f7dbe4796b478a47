package quelea.game;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Says which team gets how many players of each party. This is bin packing, which no greedy rule solves: parties of 3,
 * 3, 2, 2 and 2 fit into two teams of 6 only if the two largest share one. So it is a backtracking search, with a limit
 * on its work. An arena with hundreds of players can reach that limit.
 *
 * @param teamCount the number of teams that play
 * @param shares in the order of the parties, each of which has one or more
 */
record Packing(int teamCount, List<Packing.Share> shares) {
  record Share(int team, int players) {}

  /**
   * The best packing that the search finds in which all parties are whole.
   *
   * @param sizes the sizes of the parties, largest first
   * @param players the number of all players, including the solo players who will fill the gaps
   */
  static Optional<Packing> best(List<Integer> sizes, int players, int teamCount, int teamSize) {
    var search = new Search(sizes, teamSize);
    var whole = search.within(teamCount, teamSize);
    if (whole.isEmpty()) return whole;

    int fewestTeams = Math.max(2, divideRoundingUp(players, teamSize));
    var compact = IntStream.range(fewestTeams, teamCount).boxed()
        .flatMap(count -> search.within(count, teamSize).stream())
        .findFirst().orElse(whole.get());
    return IntStream.range(divideRoundingUp(players, compact.teamCount), teamSize).boxed()
        .flatMap(largestTeam -> search.within(compact.teamCount, largestTeam).stream())
        .findFirst().or(() -> Optional.of(compact));
  }

  /**
   * The packing that the service has found as it placed the parties, if all of them are still whole in it.
   *
   * @param heldTeams for each party, the teams of those members who have had a held seat. The others join the first.
   */
  static Optional<Packing> asHeld(List<Integer> sizes, List<List<Integer>> heldTeams, int teamCount, int teamSize) {
    var loads = new int[teamCount];
    var shares = new ArrayList<Share>();
    for (int party = 0; party < sizes.size(); party++) {
      var held = heldTeams.get(party);
      if (held.isEmpty() || Set.copyOf(held).size() > divideRoundingUp(sizes.get(party), teamSize)) {
        return Optional.empty();
      }
      for (int member = 0; member < sizes.get(party); member++) {
        int team = held.get(member < held.size() ? member : 0);
        if (team >= teamCount || ++loads[team] > teamSize) return Optional.empty();
        shares.add(new Share(team, 1));
      }
    }
    return Optional.of(new Packing(teamCount, shares));
  }

  /** Puts each party into the smallest team, and those who do not fit there into the next smallest. */
  static Packing withSplits(List<Integer> sizes, int teamCount, int teamSize) {
    var loads = new int[teamCount];
    var shares = new ArrayList<Share>();
    for (int left : sizes) {
      while (left > 0) {
        int team = smallestAbove(loads, -1);
        var share = new Share(team, Math.min(left, teamSize - loads[team]));
        shares.add(share);
        loads[team] += share.players;
        left -= share.players;
      }
    }
    return new Packing(teamCount, shares);
  }

  /** The first of the smallest teams that have more players than {@code load}, or -1. */
  private static int smallestAbove(int[] loads, int load) {
    int smallest = -1;
    for (int team = 0; team < loads.length; team++) {
      if (loads[team] > load && (smallest < 0 || loads[team] < loads[smallest])) smallest = team;
    }
    return smallest;
  }

  private static int divideRoundingUp(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
  }

  /** Searches for packings that split no party further than the team size demands. All its searches share one limit. */
  private static final class Search {
    /** A step costs as much as there are teams, so that the limit is about the same time for any arena. */
    private static final int MAX_WORK = 1_000_000;

    private final List<Integer> sizes;
    private final int teamSize;
    private final Deque<Share> shares = new ArrayDeque<>();
    /** The teams' sorted loads from which no packing was found. Their sum tells which players were still to come. */
    private final Set<String> deadEnds = new HashSet<>();
    private int[] loads;
    private int largestTeam;
    private int work;

    Search(List<Integer> sizes, int teamSize) {
      this.sizes = sizes;
      this.teamSize = teamSize;
    }

    Optional<Packing> within(int teamCount, int largestTeam) {
      this.largestTeam = largestTeam;
      loads = new int[teamCount];
      shares.clear();
      deadEnds.clear();
      return placeFrom(0) ? Optional.of(new Packing(teamCount, List.copyOf(shares))) : Optional.empty();
    }

    private boolean placeFrom(int party) {
      return party == sizes.size() || place(party, sizes.get(party));
    }

    /** Places the {@code left} players of this party who have no team yet, and then all later parties. */
    private boolean place(int party, int left) {
      if (left == 0) return placeFrom(party + 1);
      if (work >= MAX_WORK) return false;
      work += loads.length;
      var sortedLoads = Arrays.toString(Arrays.stream(loads).sorted().toArray());
      if (deadEnds.contains(sortedLoads)) return false;

      // This is the whole party if it fits a team. A larger one tries an even cut first.
      int evenShare = divideRoundingUp(left, divideRoundingUp(left, teamSize));
      for (int players = evenShare; players <= Math.min(left, largestTeam) && work < MAX_WORK; players++) {
        // Teams with the same load are interchangeable, so only one of them is tried.
        int team = smallestAbove(loads, -1);
        while (team >= 0 && loads[team] + players <= largestTeam) {
          if (tryShare(new Share(team, players), party, left)) return true;
          team = smallestAbove(loads, loads[team]);
        }
      }
      deadEnds.add(sortedLoads);
      return false;
    }

    private boolean tryShare(Share share, int party, int left) {
      shares.addLast(share);
      loads[share.team] += share.players;
      if (place(party, left - share.players)) return true;
      loads[share.team] -= share.players;
      shares.removeLast();
      return false;
    }
  }
}
