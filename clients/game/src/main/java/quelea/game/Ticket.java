package quelea.game;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The place of a party, or of a player without one, in the queue of a game.
 *
 * @param position 1 is next. A ticket that has been called has 0.
 * @param playerIds the players who will get a seat, including those who are still waited for
 * @param estimate the wait that is left, if the service has enough to go by
 */
public record Ticket(
    String game,
    State state,
    int position,
    List<UUID> playerIds,
    Instant since,
    boolean isPrivate,
    Optional<Duration> estimate) {
  public enum State {
    /** A member is in a running match, or has been asked to come along and has not answered. */
    GATHERING,
    /** All are ready, and no arena has room. */
    WAITING,
    /** Seats are held, and the players are on their way. */
    CALLED
  }

  public Ticket {
    playerIds = List.copyOf(playerIds);
  }
}
