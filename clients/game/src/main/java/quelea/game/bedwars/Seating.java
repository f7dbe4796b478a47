package quelea.game.bedwars;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import quelea.game.Hold;
import quelea.game.Parties;

/** Puts players into the arenas where seats are held for them. */
final class Seating<P> {
  /**
   * How long to wait before seating a player who has just joined the server or left an arena. 14 ticks after a join,
   * BedWars resets player visibility, which would hide a seated player from the others in the arena.
   */
  static final int SETTLE_TICKS = 20;
  /** The pause between attempts to seat a player. Another plugin may cancel each attempt, with a chat message. */
  static final int RETRY_TICKS = 100;

  private final Map<UUID, Long> readyAt = new HashMap<>();
  /**
   * The holds whose player has been seated. A hold lasts until the service learns of that, so without this set a player
   * who leaves the arena at once would be put back.
   */
  private final Set<Hold> taken = new HashSet<>();
  private final Parties parties;
  private final BedWarsPlugin<P> plugin;

  Seating(Parties parties, BedWarsPlugin<P> plugin) {
    this.parties = parties;
    this.plugin = plugin;
  }

  void joined(UUID playerId, long tick) {
    readyAt.put(playerId, tick + SETTLE_TICKS);
  }

  /**
   * Gives up any match that a player with a held seat has left. Otherwise BedWars puts the player back into that match
   * 14 ticks after the join, and the seat stays empty.
   */
  void giveUpOldMatch(P player) {
    var held = parties.heldArena(plugin.idOf(player));
    if (held.isEmpty() || plugin.arenaOf(player) != null) return;
    for (var arena : plugin.arenas()) {
      if (arena.isPlaying() && !arena.name().equals(held.get())) plugin.abandon(player, arena.name());
    }
  }

  void seat(long tick) {
    var holds = parties.holds();
    readyAt.values().removeIf(ready -> ready <= tick);
    taken.retainAll(Set.copyOf(holds));
    for (var hold : holds) {
      var player = plugin.online(hold.playerId());
      if (player != null && !taken.contains(hold)) seat(player, hold, tick);
    }
  }

  private void seat(P player, Hold hold, long tick) {
    if (isSeated(player, hold)) return;
    // Not only at the join: the hold may have become known after it, or the player has just been taken out of a match.
    giveUpOldMatch(player);
    if (readyAt.containsKey(hold.playerId())) return;
    if (hold.isRejoin()) denyRejoin(player, hold);
    else move(player, hold, tick);
  }

  /**
   * BedWars itself puts a returning player back, within {@link #SETTLE_TICKS} of the join. If it has not, as after the
   * loss of their bed, it leaves them in its lobby without a word.
   */
  private void denyRejoin(P player, Hold hold) {
    taken.add(hold);
    plugin.denyRejoin(player);
  }

  private void move(P player, Hold hold, long tick) {
    if (find(hold.arena()).filter(BedWarsArena::canSeat).isEmpty()) return;
    var current = plugin.arenaOf(player);
    boolean isInMatch = find(current).filter(arena -> arena.isInMatch(hold.playerId())).isPresent();
    if (isInMatch && !parties.isLeaderOrAlone(hold.playerId())) return;

    // Set the retry time first, so that a BedWars call that throws is not repeated at every poll.
    readyAt.put(hold.playerId(), tick + (current == null ? RETRY_TICKS : SETTLE_TICKS));
    if (current == null) plugin.add(player, hold.arena());
    else plugin.remove(player);
    if (isSeated(player, hold)) readyAt.remove(hold.playerId());
  }

  private boolean isSeated(P player, Hold hold) {
    if (hold.arena().equals(plugin.arenaOf(player))) taken.add(hold);
    return taken.contains(hold);
  }

  private Optional<BedWarsArena> find(String name) {
    return plugin.arenas().stream().filter(arena -> arena.name().equals(name)).findFirst();
  }
}
