package quelea.game.bedwars;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import quelea.game.Hold;
import quelea.game.Parties;

/** Remembers which arenas a party has to itself. Only the holds say so, and they end when the party has arrived. */
final class PrivateMatches {
  private final Set<String> remembered = new HashSet<>();
  private final Parties parties;

  PrivateMatches(Parties parties) {
    this.parties = parties;
  }

  /** An arena stays private until its match is over, or it is empty with nobody on their way. */
  void update(List<BedWarsArena> arenas) {
    var stillPrivate = arenas.stream()
        .filter(arena -> isPrivate(arena.name()) && !arena.isOver() && !arena.playerIds().isEmpty())
        .map(BedWarsArena::name)
        .toList();
    remembered.clear();
    remembered.addAll(stillPrivate);
  }

  boolean isPrivate(String arena) {
    return remembered.contains(arena) || parties.holdsOf(arena).stream().anyMatch(Hold::isPrivate);
  }

  boolean admits(UUID playerId, String arena) {
    return !isPrivate(arena) || parties.heldArena(playerId).filter(arena::equals).isPresent();
  }
}
