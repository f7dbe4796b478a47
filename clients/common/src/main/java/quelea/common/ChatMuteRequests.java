package quelea.common;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import quelea.client.model.Standing;

/**
 * Implements {@link ChatMutes} as requests to {@code PUT /v1/players/{id}/standing}. The public APIs must not extend
 * this interface: it names a type of {@code quelea.client}, which each plugin's jar relocates to another package.
 */
public interface ChatMuteRequests extends ChatMutes {
  CompletableFuture<Void> setStanding(UUID playerId, Standing standing);

  @Override
  default CompletableFuture<Void> mute(UUID playerId, String source) {
    return setStanding(playerId, new Standing().source(source).muted(true));
  }

  @Override
  default CompletableFuture<Void> mute(UUID playerId, Duration duration, String source) {
    if (duration.isNegative() || duration.isZero()) throw new IllegalArgumentException("duration must be positive");
    // Plugins express a permanent mute as the longest possible duration, whose end would overflow a timestamp.
    if (duration.compareTo(ChronoUnit.CENTURIES.getDuration()) >= 0) return mute(playerId, source);
    var end = OffsetDateTime.now(ZoneOffset.UTC).plus(duration).truncatedTo(ChronoUnit.MILLIS);
    return setStanding(playerId, new Standing().source(source).muted(true).mutedUntil(end));
  }

  @Override
  default CompletableFuture<Void> unmute(UUID playerId, String source) {
    return setStanding(playerId, new Standing().source(source).muted(false));
  }
}
