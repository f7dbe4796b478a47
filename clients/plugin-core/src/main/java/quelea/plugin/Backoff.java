package quelea.plugin;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Pauses that double up to a limit, and that differ, so that a network's proxies do not all come back at once. */
final class Backoff {
  private static final long FIRST_MS = 100;

  private final long longestMs;
  private long nextMs = FIRST_MS;

  Backoff(long longestMs) {
    this.longestMs = longestMs;
  }

  CompletableFuture<Void> pause() {
    long pauseMs = ThreadLocalRandom.current().nextLong(nextMs / 2, nextMs);
    nextMs = Math.min(nextMs * 2, longestMs);
    return CompletableFuture.runAsync(() -> {}, CompletableFuture.delayedExecutor(pauseMs, TimeUnit.MILLISECONDS));
  }

  void reset() {
    nextMs = FIRST_MS;
  }
}
