package quelea.game;

import java.util.List;
import java.util.UUID;

public sealed interface PlayResult {
  /** Seats are held for these players, and their proxies are moving them to the server. */
  record Placed(String server, String arena, List<UUID> playerIds) implements PlayResult {}

  /**
   * @param code a problem code, such as {@code not-leader}, {@code unknown-game}, {@code no-room}, or
   *     {@code seat-unused} for a player who has to wait a minute after letting a held seat run out. A newer service
   *     may send codes that did not exist when this library was built.
   */
  record Refused(String code) implements PlayResult {}
}
