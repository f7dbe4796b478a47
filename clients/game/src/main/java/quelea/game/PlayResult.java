package quelea.game;

import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;

public sealed interface PlayResult extends QueueResult {
  /**
   * Seats are held for these players, and their proxies are moving them to the server.
   *
   * @param team in an arena with teams, that of the {@link Hold} of the player who asked
   */
  record Placed(String server, String arena, List<UUID> playerIds, OptionalInt team) implements PlayResult {
    /** A placement in an arena without teams. */
    public Placed(String server, String arena, List<UUID> playerIds) {
      this(server, arena, playerIds, OptionalInt.empty());
    }
  }

  /**
   * @param code a problem code, such as {@code not-leader}, {@code unknown-game}, {@code no-room}, or
   *     {@code seat-unused} for a player who has to wait a minute after letting a held seat run out. A newer service
   *     may send codes that did not exist when this library was built.
   */
  record Refused(String code) implements PlayResult {}
}
