package quelea.common;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The mute methods of both public APIs: {@code quelea.api.Parties} and {@code quelea.game.Parties}. */
public interface ChatMutes {
  /** Keeps a player out of party chat until {@link #unmute}. The player may be on any proxy, or offline. */
  CompletableFuture<Void> mute(UUID playerId);

  /**
   * Keeps a player out of party chat for the given duration. Replaces any earlier mute.
   *
   * @throws IllegalArgumentException unless the duration is positive
   */
  CompletableFuture<Void> mute(UUID playerId, Duration duration);

  CompletableFuture<Void> unmute(UUID playerId);
}
