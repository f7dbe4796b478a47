package quelea.game;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Offers the whole server as one drop-in arena, in which every player who is online has a seat. */
final class DropIn {
  /** No Paper plugin can have this name, so disabling one never withdraws the arena. */
  private static final String OWNER = "the whole server";

  /** Counts each player's connections: in a double login, the old one may quit after the new one has joined. */
  private final Map<UUID, Integer> connections = new HashMap<>();
  private final Arena empty;
  private final ArenaReports reports;

  DropIn(Arena empty, ArenaReports reports) {
    this.empty = empty;
    this.reports = reports;
  }

  static Arena emptyArena(String game, int seats) {
    return new Arena("drop-in", game, seats, Arena.State.OPEN, Set.of()).withDropIn(true);
  }

  synchronized void joined(UUID playerId) {
    connections.merge(playerId, 1, Integer::sum);
    report();
  }

  synchronized void left(UUID playerId) {
    connections.computeIfPresent(playerId, (id, count) -> count == 1 ? null : count - 1);
    report();
  }

  /** A report cannot list more than {@link Arena#MAX_PLAYERS}. The arena is full long before that. */
  synchronized void report() {
    var playerIds = connections.keySet().stream().limit(Arena.MAX_PLAYERS).collect(toSet());
    reports.set(OWNER, List.of(empty.withPlayers(Arena.State.OPEN, playerIds)));
  }
}
