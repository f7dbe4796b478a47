package quelea.game;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import quelea.common.ErrorReporter;

/**
 * Notifies listeners of the difference between the current view and the last one that they were notified of. A queue of
 * changes would grow without limit while the main thread hangs.
 */
final class Listeners {
  private final List<PartyListener> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean isScheduled = new AtomicBoolean();
  private final Supplier<View> current;
  private final Executor executor;
  private final ErrorReporter errorReporter;
  private volatile View told = View.NOTHING;
  private volatile boolean isClosed;

  Listeners(Supplier<View> current, Executor executor, ErrorReporter errorReporter) {
    this.current = current;
    this.executor = executor;
    this.errorReporter = errorReporter;
  }

  Runnable add(PartyListener listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  void catchUp() {
    if (isClosed || current.get() == told || !isScheduled.compareAndSet(false, true)) return;
    try {
      executor.execute(this::tellChanges);
    } catch (RuntimeException refused) {
      isScheduled.set(false);
      if (!isClosed) errorReporter.failed("Scheduling the listeners", refused);
    }
  }

  void close() {
    isClosed = true;
  }

  private synchronized void tellChanges() {
    isScheduled.set(false);
    var before = told;
    var after = current.get();
    told = after;

    var partyIds = new HashSet<>(before.byId().keySet());
    partyIds.addAll(after.byId().keySet());
    for (var id : partyIds) {
      var was = Optional.ofNullable(before.byId().get(id));
      var is = Optional.ofNullable(after.byId().get(id));
      if (!was.equals(is)) tell(listener -> listener.partyChanged(was, is));
    }
    tellHolds(before.holds(), after.holds(), false);
    tellHolds(after.holds(), before.holds(), true);
    if (before.isStale() != after.isStale()) tell(listener -> listener.staleChanged(after.isStale()));
  }

  private void tellHolds(Map<UUID, Hold> holds, Map<UUID, Hold> except, boolean isHeld) {
    for (var hold : holds.values()) {
      if (!hold.equals(except.get(hold.playerId()))) tell(listener -> listener.holdChanged(hold, isHeld));
    }
  }

  private void tell(Consumer<PartyListener> call) {
    for (var listener : listeners) {
      try {
        if (!isClosed) call.accept(listener);
      } catch (RuntimeException | LinkageError error) {
        errorReporter.failed("Calling a listener", error);
      }
    }
  }
}
