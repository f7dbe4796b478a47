package quelea.api;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import quelea.common.ChatMutes;

/**
 * The party API for other plugins on a proxy. Any thread may call it, and no method blocks. Changes reach the service
 * in the order in which the calls and logins happened. A future that fails has a {@link PartyServiceException}.
 *
 * @param <P> the proxy's type for one connection of a player
 */
public interface Parties<P> extends ChatMutes {
  /** Fetches the party of a player on any proxy. The result is empty if the player is in no party. */
  CompletableFuture<Optional<Party>> partyOf(UUID playerId);

  /**
   * Hides or shows a player until this connection ends. If the login has not been reported yet, the flag is sent with
   * the login, so the player is never visible. The future is then complete at once, since the login may be waiting for
   * it.
   */
  CompletableFuture<Void> setHidden(P player, boolean isHidden);
}
