package quelea.game.bedwars;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import quelea.game.Arena;

/**
 * An arena as BedWars describes it.
 *
 * @param status {@code waiting}, {@code starting}, {@code playing} or {@code restarting}
 * @param countdownSeconds the time until the match starts. Ignored unless the status is {@code starting}.
 * @param teams the members of each of the arena's teams, who are chosen when the match starts
 * @param startTime when the match started, or null
 */
public record BedWarsArena(
    String name,
    String group,
    int teamSize,
    List<Set<UUID>> teams,
    String status,
    int countdownSeconds,
    Instant startTime,
    Set<UUID> playerIds) {
  /** The time that a player needs to change servers and be seated. */
  static final int TRAVEL_SECONDS = 5;
  /** In the countdown's last second, BedWars makes a joining player a spectator, or only appears to seat them. */
  private static final int LAST_SECOND = 1;

  /**
   * Converts the arena for a report. A finished match is reported without players, so that they can follow their leader
   * or play again. BedWars keeps no place for a player who leaves during the countdown, so they cannot rejoin.
   */
  Arena asOffered(String game, Mode mode) {
    var state = startsLaterThan(TRAVEL_SECONDS) ? Arena.State.OPEN : Arena.State.PLAYING;
    var arena = new Arena(name, gameName(game), seats(), state, isOver() ? Set.of() : playerIds)
        .withTeamSize(teamSize)
        .withRejoin(isPlaying() && mode.rejoins());
    return isPlaying() ? arena.withMatch(String.valueOf(startTime)).withTeams(teams) : arena;
  }

  int seats() {
    return teams.size() * teamSize;
  }

  /** Whether a player can be added now. False for a full arena, where BedWars would kick somebody to admit a VIP. */
  boolean canSeat() {
    return startsLaterThan(LAST_SECOND) && playerIds.size() < seats();
  }

  /** Whether the arena has a free seat, and this is the last second in which a player can be added. */
  boolean isLastCall() {
    return canSeat() && !startsLaterThan(LAST_SECOND + 1);
  }

  /** A lone player has no opponent, so one seat does not count. */
  boolean isFull() {
    return playerIds.size() >= Math.max(seats(), 2);
  }

  /** Whether the arena has players, and no countdown. */
  boolean hasWaitingPlayers() {
    return status.equals("waiting") && !playerIds.isEmpty();
  }

  boolean isPlaying() {
    return status.equals("playing");
  }

  boolean isInMatch(UUID playerId) {
    return playerIds.contains(playerId) && !startsLaterThan(LAST_SECOND) && !isOver();
  }

  boolean isOver() {
    return status.equals("restarting");
  }

  private boolean startsLaterThan(int seconds) {
    return status.equals("waiting") || (status.equals("starting") && countdownSeconds > seconds);
  }

  private String gameName(String game) {
    var suffix = group.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_.:+]+", "-").replaceAll("^-|-$", "");
    var whole = suffix.isEmpty() || suffix.equals("default") ? game : game + "-" + suffix;
    var kept = whole.codePoints().limit(Arena.MAX_GAME_LENGTH).toArray();
    return new String(kept, 0, kept.length);
  }
}
