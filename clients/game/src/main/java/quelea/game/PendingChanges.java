package quelea.game;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import quelea.common.Deadline;
import quelea.common.Failure;

/** Numbers the changes that this server has to report, so that a call can wait until the service has them. */
final class PendingChanges {
  /** Each waiting call, with the number of the change that it waits for. {@link Calls} limits how many there are. */
  private final Map<CompletableFuture<Void>, Long> waiting = new HashMap<>();
  private long latest;
  private long answered;
  /** Why the service has rejected the change {@link #answered}, or null if it has accepted that change. */
  private Failure rejection;

  synchronized void add() {
    latest++;
  }

  synchronized long latest() {
    return latest;
  }

  /**
   * Completes once the service has accepted all changes so far, and fails if it rejects them or the deadline passes.
   * Later changes are not waited for, or a call on a busy server would never get its turn.
   */
  synchronized CompletableFuture<Void> accepted(Deadline deadline) {
    if (answered == latest) return rejection == null ? completedFuture(null) : failedFuture(rejection);
    var call = new CompletableFuture<Void>();
    waiting.put(call, latest);
    deadline.reached().thenRun(() -> giveUp(call));
    // Continue on another thread, so that the call does not run under this object's lock.
    return call.whenCompleteAsync((nothing, error) -> {});
  }

  /** Records the service's last word on all changes up to this one. {@code rejection} is null if it has accepted. */
  synchronized void answered(long change, Failure rejection) {
    answered = change;
    this.rejection = rejection;
    waiting.entrySet().removeIf(entry -> {
      if (entry.getValue() > change) return false;
      if (rejection == null) entry.getKey().complete(null);
      else entry.getKey().completeExceptionally(rejection);
      return true;
    });
  }

  private synchronized void giveUp(CompletableFuture<Void> call) {
    waiting.remove(call);
    call.completeExceptionally(Failure.passing("the service has not answered in time"));
  }
}
