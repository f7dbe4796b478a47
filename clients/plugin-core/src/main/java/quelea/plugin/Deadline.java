package quelea.plugin;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A moment on the monotonic clock, which setting the machine's time does not move. */
record Deadline(long nanos) {
  static Deadline in(Duration duration) {
    return new Deadline(System.nanoTime() + duration.toNanos());
  }

  static Deadline now() {
    return in(Duration.ZERO);
  }

  boolean hasPassed() {
    return System.nanoTime() - nanos >= 0;
  }

  CompletableFuture<Void> reached() {
    return new CompletableFuture<Void>().completeOnTimeout(null, nanos - System.nanoTime(), TimeUnit.NANOSECONDS);
  }
}
