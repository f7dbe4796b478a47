package quelea.common;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * The mute methods of both public APIs: {@code quelea.api.Parties} and {@code quelea.game.Parties}.
 *
 * <p>A player has one mute from each source, and the longest counts. A source is your plugin's name, in up to 32
 * letters, digits, dots, dashes and underscores. All calls without one share a source. No call touches staff's mute.
 */
public interface ChatMutes {
  /** Keeps a player out of party chat until {@link #unmute}. The player may be on any proxy, or offline. */
  CompletableFuture<Void> mute(UUID playerId, String source);

  /**
   * Keeps a player out of party chat for the given duration. Replaces an earlier mute of the same source.
   *
   * @throws IllegalArgumentException unless the duration is positive
   */
  CompletableFuture<Void> mute(UUID playerId, Duration duration, String source);

  /** Lifts the mute of this source alone. */
  CompletableFuture<Void> unmute(UUID playerId, String source);

  default CompletableFuture<Void> mute(UUID playerId) {
    return mute(playerId, (String) null);
  }

  default CompletableFuture<Void> mute(UUID playerId, Duration duration) {
    return mute(playerId, duration, null);
  }

  default CompletableFuture<Void> unmute(UUID playerId) {
    return unmute(playerId, null);
  }
}
