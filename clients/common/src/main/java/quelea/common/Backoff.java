package quelea.common;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** Exponential backoff with jitter, so that the plugins of a network do not all retry at the same moment. */
public final class Backoff {
  private static final long FIRST_MS = 100;
  /** Caps {@code Retry-After}: a gateway that asks for an hour must not disable parties for that long. */
  private static final long LONGEST_RETRY_AFTER_MS = 10_000;
  private static final long FIRST_JITTER_MS = 1000;
  private static final long LONGEST_JITTER_MS = 4000;

  private final long longestMs;
  private long nextMs = FIRST_MS;
  private long jitterMs = FIRST_JITTER_MS;
  private Deadline end = Deadline.now();

  public Backoff(long longestMs) {
    this.longestMs = longestMs;
  }

  public CompletableFuture<Void> pause() {
    return begin(Duration.ZERO).reached();
  }

  /**
   * Starts the next pause and returns when it will end.
   *
   * @param retryAfter the response's {@code Retry-After}, or zero
   */
  public synchronized Deadline begin(Duration retryAfter) {
    var random = ThreadLocalRandom.current();
    long pauseMs = random.nextLong(nextMs / 2, nextMs);
    nextMs = Math.min(nextMs * 2, longestMs);
    if (!retryAfter.isZero()) {
      pauseMs = Math.max(pauseMs, Math.min(retryAfter.toMillis(), LONGEST_RETRY_AFTER_MS) + random.nextLong(jitterMs));
      jitterMs = Math.min(jitterMs * 2, LONGEST_JITTER_MS);
    }
    end = Deadline.in(Duration.ofMillis(pauseMs));
    return end;
  }

  /** The end of the latest pause. */
  public synchronized Deadline end() {
    return end;
  }

  public synchronized void reset() {
    nextMs = FIRST_MS;
    jitterMs = FIRST_JITTER_MS;
  }
}
