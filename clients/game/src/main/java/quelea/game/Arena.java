package quelea.game;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.UUID;

/**
 * One match that this server offers. The constructor throws on invalid values, since the service would reject the whole
 * report for one invalid arena.
 *
 * @param id 1 to 64 characters, none of them a control character
 * @param game what players type after {@code /party play}: up to 32 letters, digits and {@code _.:+-}
 * @param playerIds the players who occupy a seat, without spectators
 */
public record Arena(String id, String game, int seats, State state, Set<UUID> playerIds) {
  public static final int MAX_GAME_LENGTH = 32;
  private static final int MAX_SEATS = 1000;
  private static final int MAX_PLAYERS = 2000;

  /** The service sends players only to an open arena, and moves nobody out of a playing arena for their party. */
  public enum State { OPEN, PLAYING }

  public Arena {
    requireNonNull(state, "state");
    playerIds = Set.copyOf(playerIds);
    check(id.matches("[^\\p{Cc}\\p{Cs}]{1,64}"), "id must be 1 to 64 printable characters");
    check(isGame(game), "game must be 1 to 32 letters, digits and _.:+-");
    check(seats >= 0 && seats <= MAX_SEATS, "seats must be 0 to " + MAX_SEATS);
    check(playerIds.size() <= MAX_PLAYERS, "players must be at most " + MAX_PLAYERS);
  }

  static boolean isGame(String name) {
    return name.matches("[\\p{L}\\p{N}_.:+-]{1," + MAX_GAME_LENGTH + "}");
  }

  private static void check(boolean isGood, String rule) {
    if (!isGood) throw new IllegalArgumentException("an arena's " + rule);
  }
}
