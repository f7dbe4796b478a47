package quelea.game.bedwars;

import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import quelea.game.Arena;

/**
 * An arena as BedWars describes it.
 *
 * @param status {@code waiting}, {@code starting}, {@code playing} or {@code restarting}
 * @param countdownSeconds the time until the match starts. Ignored unless the status is {@code starting}.
 */
public record BedWarsArena(
    String name, String group, int seats, String status, int countdownSeconds, Set<UUID> playerIds) {
  /** The time that a player needs to change servers and be seated. */
  static final int TRAVEL_SECONDS = 5;
  /** In the countdown's last second, BedWars makes a joining player a spectator, or only appears to seat them. */
  private static final int LAST_SECOND = 1;

  /**
   * Converts the arena for a report. A finished match is reported without players, so that they can follow their leader
   * or play again.
   */
  Arena asOffered(String game) {
    var state = startsLaterThan(TRAVEL_SECONDS) ? Arena.State.OPEN : Arena.State.PLAYING;
    return new Arena(name, gameName(game), seats, state, isOver() ? Set.of() : playerIds);
  }

  /** Whether a player can be added now. False for a full arena, where BedWars would kick somebody to admit a VIP. */
  boolean canSeat() {
    return startsLaterThan(LAST_SECOND) && playerIds.size() < seats;
  }

  /** Whether the arena has a free seat, and this is the last second in which a player can be added. */
  boolean isLastCall() {
    return canSeat() && !startsLaterThan(LAST_SECOND + 1);
  }

  /** Whether the arena is full and has no countdown. A lone player has no opponent, so one seat does not count. */
  boolean waitsAlthoughFull() {
    return status.equals("waiting") && playerIds.size() >= Math.max(seats, 2);
  }

  boolean isPlaying() {
    return status.equals("playing");
  }

  boolean isInMatch(UUID playerId) {
    return playerIds.contains(playerId) && !startsLaterThan(LAST_SECOND) && !isOver();
  }

  private boolean isOver() {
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
