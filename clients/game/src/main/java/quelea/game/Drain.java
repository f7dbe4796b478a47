package quelea.game;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import quelea.client.api.GamesApi;
import quelea.common.Failure;
import quelea.common.Service;

/**
 * Keeps up the drain that this server has asked for. The service forgets a drain along with its server, after a long
 * outage or with an emptied store, so the drain is sent again before each report.
 */
final class Drain {
  private enum State { OFF, ON, TO_BE_LIFTED }

  interface Report {
    void send() throws ExecutionException, InterruptedException;
  }

  private final AtomicReference<State> state = new AtomicReference<>(State.OFF);
  private final Service service;
  private final GamesApi games;
  private final String server;
  /** Until the service has a report of this run, a drain would apply to the previous run, and end with it. */
  private boolean hasReported;

  Drain(Service service, String server) {
    this.service = service;
    this.server = server;
    games = new GamesApi(service.client);
  }

  /** Any thread may call this. It takes effect with the next report. */
  void set(boolean isDrained) {
    state.set(isDrained ? State.ON : State.TO_BE_LIFTED);
  }

  /**
   * Only a server that the service knows can be drained. An unknown one introduces itself with a report that offers no
   * seats, since a party could be placed between an ordinary report and the drain.
   */
  void beforeReport(Report withoutSeats) throws ExecutionException, InterruptedException {
    if (state.get() != State.ON || (hasReported && tryToSend())) return;
    withoutSeats.send();
    send();
  }

  void afterReport() throws ExecutionException, InterruptedException {
    hasReported = true;
    if (state.get() != State.TO_BE_LIFTED) return;
    service.once(headers -> games.undrainServer(server, headers)).get();
    state.compareAndSet(State.TO_BE_LIFTED, State.OFF);
  }

  /** Returns false if the service rejects the drain, and throws if it cannot be reached. */
  private boolean tryToSend() throws ExecutionException, InterruptedException {
    try {
      send();
      return true;
    } catch (ExecutionException error) {
      if (Failure.of(error.getCause()).isPassing) throw error;
      return false;
    }
  }

  private void send() throws ExecutionException, InterruptedException {
    service.once(headers -> games.drainServer(server, headers)).get();
  }
}
