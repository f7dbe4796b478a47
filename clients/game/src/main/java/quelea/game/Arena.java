package quelea.game;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;

/**
 * One match that this server offers. Make one with the short constructor, and add what applies with the {@code with}
 * methods. Each throws on invalid values, since the service would reject the whole report for one invalid arena.
 *
 * @param id 1 to 64 characters, none of them a control character
 * @param game what players type after {@code /party play}: up to 32 letters, digits and {@code _.:+-}
 * @param playerIds the players who occupy a seat, without spectators
 */
public record Arena(
    String id,
    String game,
    int seats,
    State state,
    Set<UUID> playerIds,
    Rules rules,
    Optional<String> match,
    List<List<UUID>> teams) {
  public static final int MAX_GAME_LENGTH = 32;
  static final int MAX_SEATS = 1000;
  static final int MAX_PLAYERS = 2000;

  /** The service sends players only to an open arena, and moves nobody out of a playing arena for their party. */
  public enum State { OPEN, PLAYING }

  /** Whom the service may send to an arena. The arena's {@code with} methods explain each rule. */
  public record Rules(OptionalInt teamSize, OptionalInt maxPartySize, boolean isDropIn, boolean allowsRejoin) {
    private static final Rules DEFAULT = new Rules(OptionalInt.empty(), OptionalInt.empty(), false, true);

    public Rules {
      check(isSize(teamSize.orElse(1)), "team size must be 1 to " + MAX_SEATS);
      check(isSize(maxPartySize.orElse(1)), "largest party must be 1 to " + MAX_SEATS);
    }
  }

  public Arena {
    requireNonNull(state, "state");
    playerIds = Set.copyOf(playerIds);
    teams = teams.stream().map(List::copyOf).toList();
    check(isName(id), "id must be 1 to 64 printable characters");
    check(isGame(game), "game must be 1 to 32 letters, digits and _.:+-");
    check(seats >= 0 && seats <= MAX_SEATS, "seats must be 0 to " + MAX_SEATS);
    check(playerIds.size() <= MAX_PLAYERS, "players must be at most " + MAX_PLAYERS);
    check(seats % rules.teamSize.orElse(1) == 0, "seats must be a multiple of its team size");
    check(!rules.isDropIn || state == State.OPEN, "state must be OPEN if it is a drop-in arena");
    check(match.map(Arena::isName).orElse(true), "match must be 1 to 64 printable characters");
    if (!teams.isEmpty()) checkTeams(teams, seats, rules, playerIds);
  }

  /** An arena without teams, which starts and ends its matches, and lets players rejoin them. */
  public Arena(String id, String game, int seats, State state, Set<UUID> playerIds) {
    this(id, game, seats, state, playerIds, Rules.DEFAULT, Optional.empty(), List.of());
  }

  /** A party is then placed only where all of it fits into one team. The seats must be a multiple of the size. */
  public Arena withTeamSize(int size) {
    return with(new Rules(OptionalInt.of(size), rules.maxPartySize, rules.isDropIn, rules.allowsRejoin));
  }

  /** Sets the largest party that is placed here. That may be larger than a team. */
  public Arena withMaxPartySize(int size) {
    return with(new Rules(rules.teamSize, OptionalInt.of(size), rules.isDropIn, rules.allowsRejoin));
  }

  /** A drop-in arena never starts or ends, as a survival server. Its free seats are saved up for the oldest ticket. */
  public Arena withDropIn(boolean isDropIn) {
    return with(new Rules(rules.teamSize, rules.maxPartySize, isDropIn, rules.allowsRejoin));
  }

  /** Sets whether a player who loses their connection in the match is offered a way back into it. */
  public Arena withRejoin(boolean allowsRejoin) {
    return with(new Rules(rules.teamSize, rules.maxPartySize, rules.isDropIn, allowsRejoin));
  }

  /** The same arena at another moment, without a match id or teams. */
  public Arena withPlayers(State state, Set<UUID> playerIds) {
    return new Arena(id, game, seats, state, playerIds, rules, Optional.empty(), List.of());
  }

  /** Gives the running match an id that differs from the next match's, so that nobody rejoins the wrong one. */
  public Arena withMatch(String matchId) {
    return new Arena(id, game, seats, state, playerIds, rules, Optional.of(matchId), teams);
  }

  /**
   * Names the players of each team, from team 0 on, once the game has chosen them. Set the team size first. Anybody who
   * is not among the arena's players is left out, so a game may pass the teams with which its match began.
   */
  public Arena withTeams(List<? extends Collection<UUID>> teams) {
    var present = teams.stream().map(team -> team.stream().filter(playerIds::contains).toList()).toList();
    return new Arena(id, game, seats, state, playerIds, rules, match, present);
  }

  private Arena with(Rules changed) {
    return new Arena(id, game, seats, state, playerIds, changed, match, teams);
  }

  static boolean isGame(String name) {
    return name.matches("[\\p{L}\\p{N}_.:+-]{1," + MAX_GAME_LENGTH + "}");
  }

  private static boolean isName(String text) {
    return text.matches("[^\\p{Cc}\\p{Cs}]{1,64}");
  }

  static boolean isSize(int size) {
    return size >= 1 && size <= MAX_SEATS;
  }

  private static void checkTeams(List<List<UUID>> teams, int seats, Rules rules, Set<UUID> playerIds) {
    var members = teams.stream().flatMap(List::stream).toList();
    check(rules.teamSize.isPresent(), "teams need a team size");
    check(teams.size() <= seats / rules.teamSize.getAsInt(), "teams must be no more than its seats allow");
    check(playerIds.containsAll(members), "teams must consist of its players");
    check(Set.copyOf(members).size() == members.size(), "teams must not have a player twice");
  }

  private static void check(boolean isGood, String rule) {
    if (!isGood) throw new IllegalArgumentException("an arena's " + rule);
  }
}
