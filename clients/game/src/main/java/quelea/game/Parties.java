package quelea.game;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import quelea.common.ChatMutes;

/**
 * What a game asks and tells. Any thread may call, and nothing blocks.
 *
 * <p>Questions are answered from memory, for players who are on this server, are logging in or have been called to it,
 * and for their fellow members. A future completes on some other thread, and fails with a {@link ServiceException}.
 */
public interface Parties extends ChatMutes {
  Optional<Party> partyOf(UUID playerId);

  default boolean hasParty(UUID playerId) {
    return partyOf(playerId).isPresent();
  }

  /** 0 without a party. */
  default int sizeOf(UUID playerId) {
    return partyOf(playerId).map(Party::size).orElse(0);
  }

  default Optional<Party.Member> leaderOf(UUID playerId) {
    return partyOf(playerId).map(Party::leader);
  }

  /** With the player among them, or empty without a party. */
  default List<Party.Member> membersOf(UUID playerId) {
    return partyOf(playerId).map(Party::members).orElse(List.of());
  }

  boolean inSameParty(UUID one, UUID other);

  /** The arena of this server in which a seat is held for the player. */
  Optional<String> heldArena(UUID playerId);

  List<Hold> holds();

  /** Who is still on their way into that arena. */
  default List<Hold> holdsOf(String arena) {
    return holds().stream().filter(hold -> hold.arena().equals(arena)).toList();
  }

  /** True until the service has first been heard, and during an outage, when answers are the last that were known. */
  boolean isStale();

  /** Gives what removes the listener again. */
  Runnable listen(PartyListener listener);

  /**
   * Replaces what {@code owner} offers, beside the arenas of other owners. Repeating the same list sends nothing.
   *
   * @param owner on Paper, the name of the plugin, whose arenas are then withdrawn when it is disabled
   * @throws IllegalArgumentException if the server would have one id twice, or more than 1,000 arenas
   */
  void reportArenas(String owner, List<Arena> arenas);

  /** Takes a player, with the party that they lead, into an arena of the network that has room for all. */
  CompletableFuture<PlayResult> play(UUID playerId, String game);

  CompletableFuture<List<Game>> games();

  /** Lasts until the player leaves the network. */
  CompletableFuture<Void> setHidden(UUID playerId, boolean isHidden);
}
