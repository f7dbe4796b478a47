package quelea.common;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A point in time on the monotonic clock, so changes to the system time do not affect it. */
public record Deadline(long nanos) {
  public static Deadline in(Duration duration) {
    return new Deadline(System.nanoTime() + duration.toNanos());
  }

  public static Deadline now() {
    return in(Duration.ZERO);
  }

  public boolean hasPassed() {
    return System.nanoTime() - nanos >= 0;
  }

  public boolean isBefore(Deadline other) {
    return nanos - other.nanos < 0;
  }

  /**
   * Completes when the deadline has passed. Avoids {@code completeOnTimeout}, which would run dependent stages on the
   * one timer thread that the whole JVM shares.
   */
  public CompletableFuture<Void> reached() {
    if (hasPassed()) return CompletableFuture.completedFuture(null);
    var later = CompletableFuture.delayedExecutor(nanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    return CompletableFuture.runAsync(() -> {}, later);
  }

  public void sleep() throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(nanos - System.nanoTime());
  }
}
