package quelea.game;

import java.util.Map;
import java.util.UUID;

/**
 * An immutable snapshot of the cache, which the main thread can read without a lock.
 *
 * @param heldTeams the team of each party member's latest hold, also after that hold has ended
 */
record View(
    Map<UUID, Party> byId, Map<UUID, Party> byPlayer, Map<UUID, Hold> holds, Map<UUID, Integer> heldTeams,
    boolean isStale) {
  static final View NOTHING = new View(Map.of(), Map.of(), Map.of(), Map.of(), true);
}
