package quelea.game;

import java.util.Map;
import java.util.UUID;

/** An immutable snapshot of the cache, which the main thread can read without a lock. */
record View(Map<UUID, Party> byId, Map<UUID, Party> byPlayer, Map<UUID, Hold> holds, boolean isStale) {
  static final View NOTHING = new View(Map.of(), Map.of(), Map.of(), true);
}
