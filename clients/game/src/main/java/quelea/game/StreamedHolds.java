package quelea.game;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import quelea.common.Deadline;
import quelea.common.Failure;

/**
 * The holds that the stream has reported. The service ends each hold, but cannot report that during an outage, and a
 * game would then wait for ever. So a hold also expires locally, one full hold duration after it was first seen.
 */
final class StreamedHolds {
  /**
   * {@code until} only distinguishes a renewed hold from the old one. It is not used for expiry, since the local clock
   * may differ from the service's.
   */
  record Entry(Hold hold, Instant until) {}

  private static final int MAX_HOLDS = 100_000;

  private final Duration length;
  private Map<Entry, Deadline> ends = Map.of();

  StreamedHolds(Duration length) {
    this.length = length;
  }

  void replace(List<Entry> entries) {
    var next = new LinkedHashMap<Entry, Deadline>();
    for (var entry : entries) next.put(entry, ends.getOrDefault(entry, Deadline.in(length)));
    ends = next;
  }

  /** The whole list of holds as it is after these changes. */
  List<Entry> with(List<Entry> changed, List<UUID> releasedPlayerIds) {
    var byPlayer = new LinkedHashMap<UUID, Entry>();
    for (var entry : ends.keySet()) byPlayer.put(entry.hold.playerId(), entry);
    releasedPlayerIds.forEach(byPlayer::remove);
    for (var entry : changed) byPlayer.put(entry.hold.playerId(), entry);
    if (byPlayer.size() > MAX_HOLDS) throw Failure.incident("the stream has more than " + MAX_HOLDS + " holds");
    return List.copyOf(byPlayer.values());
  }

  Map<UUID, Hold> current() {
    var holds = new LinkedHashMap<UUID, Hold>();
    ends.forEach((entry, end) -> {
      if (!end.hasPassed()) holds.put(entry.hold.playerId(), entry.hold);
    });
    return holds;
  }
}
