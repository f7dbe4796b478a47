package quelea.plugin;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import quelea.common.Deadline;

/**
 * A budget for how long the proxy's network threads may block on the service: one limit per wait, and one for all waits
 * in a period. Each thread serves many players, so without the second limit a slow service or a fast typist would stall
 * them all.
 */
final class WaitingTime {
  private final Duration each;
  private final Duration inAll;
  private final Duration period;
  private Deadline renewal = Deadline.now();
  private long leftNanos;

  WaitingTime(Duration each, Duration inAll, Duration period) {
    this.each = each;
    this.inAll = inAll;
    this.period = period;
  }

  /** Blocks until the future is complete, or the time that the budget allows has passed. */
  void spendOn(CompletableFuture<?> answer) {
    long granted = take();
    long start = System.nanoTime();
    try {
      answer.get(granted, TimeUnit.NANOSECONDS);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException none) {
      // The caller continues without the result.
    }
    giveBack(Math.max(0, granted - (System.nanoTime() - start)));
  }

  private synchronized long take() {
    if (renewal.hasPassed()) {
      renewal = Deadline.in(period);
      leftNanos = inAll.toNanos();
    }
    long granted = Math.min(each.toNanos(), leftNanos);
    leftNanos -= granted;
    return granted;
  }

  private synchronized void giveBack(long nanos) {
    leftNanos = Math.min(leftNanos + nanos, inAll.toNanos());
  }
}
