package quelea.api;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import quelea.common.ChatMutes;

/**
 * What other plugins on a proxy may ask and say. Any thread may call, and nothing blocks. Changes reach the service in
 * the order of the calls and logins. A future that fails does so with a {@link PartyServiceException}.
 *
 * @param <P> the proxy's type for one connection of a player
 */
public interface Parties<P> extends ChatMutes {
  /** Empty if they are in none. They may be on any proxy. */
  CompletableFuture<Optional<Party>> partyOf(UUID playerId);

  /**
   * Counts until this connection ends. Said before its login has been reported, it goes with that login, so that there
   * is no visible moment; the future is then complete at once, since a login may be waiting for it.
   */
  CompletableFuture<Void> setHidden(P player, boolean isHidden);
}
