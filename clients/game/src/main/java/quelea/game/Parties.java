package quelea.game;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import quelea.common.ChatMutes;

/**
 * The party API for games. Any thread may call it, and no method blocks.
 *
 * <p>Queries are answered from memory. They cover players who are on this server, are logging in or are being moved to
 * it, and the other members of their parties. A future completes on another thread, and on failure has a
 * {@link ServiceException}. The calls whose default always fails have it so that a game's own test doubles need not
 * implement them.
 */
public interface Parties extends ChatMutes {
  Optional<Party> partyOf(UUID playerId);

  default boolean hasParty(UUID playerId) {
    return partyOf(playerId).isPresent();
  }

  /** The size of the player's party, or 0 if the player is in no party. */
  default int sizeOf(UUID playerId) {
    return partyOf(playerId).map(Party::size).orElse(0);
  }

  default Optional<Party.Member> leaderOf(UUID playerId) {
    return partyOf(playerId).map(Party::leader);
  }

  /** All members of the player's party, including the player. Empty if the player is in no party. */
  default List<Party.Member> membersOf(UUID playerId) {
    return partyOf(playerId).map(Party::members).orElse(List.of());
  }

  /**
   * Whether the player leads their party, or has none. Such a player decides what to play, so a seat that is held for
   * them is one that they have asked for.
   */
  default boolean isLeaderOrAlone(UUID playerId) {
    return partyOf(playerId).map(party -> party.leaderId().equals(playerId)).orElse(true);
  }

  boolean inSameParty(UUID one, UUID other);

  /**
   * Deals the players of a match that is about to start into teams: parties whole, and solo players so that the teams
   * are even. {@link Teams#deal} has the rules.
   */
  List<List<UUID>> dealTeams(Collection<UUID> playerIds, int teamCount, int teamSize);

  /** The arena of this server in which a seat is held for the player. */
  Optional<String> heldArena(UUID playerId);

  List<Hold> holds();

  /** The seat that is held for the player on this server. */
  default Optional<Hold> holdOf(UUID playerId) {
    return holds().stream().filter(hold -> hold.playerId().equals(playerId)).findFirst();
  }

  /** The seats held in that arena, for players who have not entered it yet or have only just done so. */
  default List<Hold> holdsOf(String arena) {
    return holds().stream().filter(hold -> hold.arena().equals(arena)).toList();
  }

  /**
   * Whether answers may be out of date: true until the service's first snapshot has arrived, and during an outage.
   * Queries then return the last known state.
   */
  boolean isStale();

  /** Adds a listener, and returns a task that removes it. */
  Runnable listen(PartyListener listener);

  /**
   * Replaces the arenas that {@code owner} offers. Other owners' arenas stay. Repeating the same list sends nothing.
   *
   * @param owner on Paper, the name of the plugin, whose arenas are then withdrawn when it is disabled
   * @throws IllegalArgumentException if the server would have two arenas with one id, or more than 1,000 arenas
   */
  void reportArenas(String owner, List<Arena> arenas);

  /**
   * Drains this server, or lifts its drain. No party is placed on a drained server, and its matches stay protected. The
   * future completes once the service has the change. If the future fails, the change is still sent with later reports.
   */
  default CompletableFuture<Void> setDrained(boolean isDrained) {
    return unsupported("drain");
  }

  /**
   * Takes a player, with the party that they lead, into an arena of the network that has room for all, or refuses
   * if there is none now. It first waits up to 5 seconds for this server's pending report, so a game may end a match
   * and play again in the same tick.
   */
  CompletableFuture<PlayResult> play(UUID playerId, String game);

  /**
   * Like {@link #play}, but does what {@code /party play} does: if no arena has room, or a member is still in a match,
   * the party gets a ticket and is placed in its turn. The ticket replaces any that it has for another game.
   */
  default CompletableFuture<QueueResult> queue(UUID playerId, String game, QueueOption... options) {
    return unsupported("queue");
  }

  /** The ticket of the player, or of their party. */
  default CompletableFuture<Optional<Ticket>> ticketOf(UUID playerId) {
    return unsupported("read a ticket");
  }

  /**
   * Gives up the player's place in the queue, if they have one. It never overtakes an earlier {@link #queue} for that
   * player. For a member who does not lead the party, it fails with the refusal {@code not-leader}.
   */
  default CompletableFuture<Void> cancelTicket(UUID playerId) {
    return unsupported("cancel a ticket");
  }

  /** Says yes for a member who has been asked to come along. Gives their party's ticket, or empty if it has none. */
  default CompletableFuture<Optional<Ticket>> comeAlong(UUID playerId) {
    return unsupported("take a member along");
  }

  /** Takes a player back into the match in which they lost their connection, or refuses: {@code no-match-to-rejoin}. */
  default CompletableFuture<PlayResult> rejoin(UUID playerId) {
    return unsupported("rejoin");
  }

  /** The network's games. Like {@link #play}, it waits for this server's pending report. */
  CompletableFuture<List<Game>> games();

  /** One game, also while it has no servers. Empty if no server has reported it within the last day. */
  default CompletableFuture<Optional<Game>> game(String name) {
    return unsupported("read a game");
  }

  /**
   * Hides a player until they leave the network, or lifts that. This lifts no hiding by staff, nor by a plugin that has
   * named a source.
   */
  default CompletableFuture<Void> setHidden(UUID playerId, boolean isHidden) {
    return setHidden(playerId, isHidden, null);
  }

  /** The same under your plugin's name, so that no other plugin lifts your hiding, and you lift no other's. */
  CompletableFuture<Void> setHidden(UUID playerId, boolean isHidden, String source);

  private static <T> CompletableFuture<T> unsupported(String action) {
    return CompletableFuture.failedFuture(new ServiceException("this implementation cannot " + action));
  }
}
