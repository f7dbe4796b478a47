package quelea.example;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.minestom.server.entity.Player;
import quelea.game.Arena;
import quelea.game.Parties;

/** The teams and the score of one round. It knows players by id, so that one who rejoins has both back. */
final class Round {
  private final String id = UUID.randomUUID().toString();
  private final Map<UUID, Integer> ticksOnHill = new HashMap<>();
  private final Map<UUID, String> names;
  private final boolean hasTeams;
  /** In an arena without teams, each player is a team of their own. */
  private final List<List<UUID>> teams;

  Round(Arena arena, List<Player> players, Parties parties) {
    var ids = players.stream().map(Player::getUuid).toList();
    var teamSize = arena.rules().teamSize();
    names = players.stream().collect(toMap(Player::getUuid, Player::getUsername));
    hasTeams = teamSize.isPresent();
    teams = hasTeams
        ? parties.dealTeams(ids, arena.seats() / teamSize.getAsInt(), teamSize.getAsInt())
        : ids.stream().map(List::of).toList();
  }

  /** Adds what Quelea needs to bring a player back into this very round, and into their team. */
  Arena addTo(Arena report) {
    return report.withMatch(id).withTeams(hasTeams ? teams : List.of());
  }

  boolean beganWith(Player player) {
    return names.containsKey(player.getUuid());
  }

  boolean areTeammates(Player one, Player other) {
    return teams.stream().anyMatch(team -> team.contains(one.getUuid()) && team.contains(other.getUuid()));
  }

  void score(Player player) {
    ticksOnHill.merge(player.getUuid(), 1, Integer::sum);
  }

  String lineUp() {
    return teams.stream().filter(team -> !team.isEmpty()).map(this::namesOf).collect(joining(hasTeams ? " vs " : ", "));
  }

  String result() {
    if (ticksOnHill.isEmpty()) return "Nobody wins.";
    var best = Collections.max(teams, comparingInt(this::scoreOf));
    return namesOf(best) + (best.size() == 1 ? " wins." : " win.");
  }

  private int scoreOf(List<UUID> team) {
    return team.stream().mapToInt(playerId -> ticksOnHill.getOrDefault(playerId, 0)).sum();
  }

  private String namesOf(List<UUID> team) {
    return team.stream().map(names::get).collect(joining(", "));
  }
}
