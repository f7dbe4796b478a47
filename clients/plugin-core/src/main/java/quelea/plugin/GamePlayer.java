package quelea.plugin;

import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import quelea.api.PartyChat;

/**
 * One connection of a player, as a proxy adapter implements it. Any thread may call these methods, and only
 * {@link #announceChat} may block.
 */
public interface GamePlayer {
  UUID id();

  String name();

  /** The client's language, or null until the client has sent it. */
  Locale locale();

  boolean hasPermission(String permission);

  /** The player's rank prefix: empty if the player has none, and null if it is unknown. */
  String prefix();

  void show(String miniMessage);

  /** Fires the event with which other plugins can cancel or rewrite the player's party chat. May block. */
  CompletableFuture<PartyChat> announceChat(String message);

  /** Moves the player to a server. Completes exceptionally if the server cannot be reached. */
  CompletableFuture<MoveResult> connect(String server);
}
