package quelea.game;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Deals the players of a match into teams. A pure function: the same parties always give the same teams. */
public final class Teams {
  private Teams() {}

  /**
   * Deals by these rules, of which an earlier one wins:
   *
   * <ol>
   *   <li>No team has more than {@code teamSize} players, and at least two teams play if there are two players.
   *   <li>Parties stay whole if there is any way to keep them so. One that is larger than a team is spread over as few
   *       teams as possible. So is one that is alone, since it needs an opponent.
   *   <li>As few teams as possible play.
   *   <li>The largest team is as small as possible, and each solo player joins the smallest.
   * </ol>
   *
   * <p>The search for the best teams is {@linkplain Packing bounded}, so it may be called on the main thread.
   *
   * @param parties the players of each party. A solo player is a party of one.
   * @return {@code teamCount} teams, of which those that do not play are empty
   * @throws IllegalArgumentException if there are more players than seats, or the seats are not 1 to 1,000
   */
  public static <P> List<List<P>> deal(List<? extends List<P>> parties, int teamCount, int teamSize) {
    return deal(parties, teamCount, teamSize, Map.of());
  }

  /** @param heldTeams the teams in which the service has held seats, for an arena that is too large to search */
  static <P> List<List<P>> deal(
      List<? extends List<P>> parties, int teamCount, int teamSize, Map<P, Integer> heldTeams) {
    int players = parties.stream().mapToInt(List::size).sum();
    if (!Arena.isSize(teamCount) || !Arena.isSize(teamSize) || !Arena.isSize(teamCount * teamSize)) {
      throw new IllegalArgumentException("the teams must have 1 to " + Arena.MAX_SEATS + " seats in all");
    }
    if (players > teamCount * teamSize) {
      throw new IllegalArgumentException(players + " players do not fit into " + teamCount + " teams of " + teamSize);
    }

    var together = new ArrayList<List<P>>();
    var solos = new ArrayList<P>();
    for (var party : parties) {
      if (party.size() > 1 && party.size() < players) together.add(party);
      else solos.addAll(party);
    }
    together.sort(comparingInt(party -> -party.size()));

    var sizes = together.stream().map(List::size).toList();
    var held = together.stream().map(party -> party.stream().map(heldTeams::get).filter(Objects::nonNull).toList());
    var packing = Packing.best(sizes, players, teamCount, teamSize)
        .or(() -> Packing.asHeld(sizes, held.toList(), teamCount, teamSize))
        .orElseGet(() -> Packing.withSplits(sizes, teamCount, teamSize));
    var teams = Stream.<List<P>>generate(ArrayList::new).limit(teamCount).toList();
    var members = together.stream().flatMap(List::stream).iterator();
    for (var share : packing.shares()) {
      for (int i = 0; i < share.players(); i++) teams.get(share.team()).add(members.next());
    }
    var playing = teams.subList(0, packing.teamCount());
    for (var solo : solos) Collections.min(playing, comparingInt(List::size)).add(solo);
    return teams.stream().map(List::copyOf).toList();
  }
}
