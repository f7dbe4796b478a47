package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import quelea.client.model.CommandRequest;
import quelea.common.Backoff;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Failure;
import quelea.common.Service;

/** Sends one player's commands and tab completions to the service, and shows the player the replies. */
final class Commands {
  static final int MAX_WAITING = 32;
  private static final int MAX_COMPLETIONS = 8;

  private final Semaphore waiting = new Semaphore(MAX_WAITING);
  private final Semaphore completions = new Semaphore(MAX_COMPLETIONS);
  private final Backoff backoff = Service.newBackoff();
  /** Separate from {@link #backoff}, so that a failed tab completion delays no command. */
  private final Backoff completionBackoff = Service.newBackoff();
  /** Whether the player has read that a line is being tried. They read it once for all the lines that wait together. */
  private final AtomicBoolean isToldOfWait = new AtomicBoolean();
  private final Presence presence;
  private final ProxyService service;
  private final ChatChecks chatChecks;
  private final String chatCommand;
  private final Duration patience;
  private final ErrorReporter errorReporter;
  private CompletableFuture<Void> last = completedFuture(null);

  Commands(
      Presence presence,
      ProxyService service,
      ChatChecks chatChecks,
      String chatCommand,
      Duration patience,
      ErrorReporter errorReporter) {
    this.presence = presence;
    this.service = service;
    this.chatChecks = chatChecks;
    this.chatCommand = chatCommand;
    this.patience = patience;
    this.errorReporter = errorReporter;
  }

  /**
   * Runs a command line. It is sent after the player's earlier lines, and after the reports of their login and moves,
   * since it may depend on those.
   */
  synchronized void run(String line) {
    var player = presence.player;
    // Build the request once for all retries: the service refuses an idempotency key that returns with another body.
    var command =
        new CommandRequest().locale(presence.locale()).permissions(presence.permissions()).chatCommand(chatCommand);
    if (!waiting.tryAcquire()) {
      Notice.UNAVAILABLE.showTo(player);
      return;
    }
    var deadline = Deadline.in(patience);
    var reported = presence.reported.copy().completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS);
    last = CompletableFuture.allOf(last, reported)
        .thenCompose(turn -> chatChecks.check(presence, Limits.cut(line, Limits.LINE)))
        .thenCompose(checked -> checked.isEmpty() ? completedFuture(null) : send(command.line(checked.get()), deadline))
        .handle((shown, error) -> {
          waiting.release();
          if (waiting.availablePermits() == MAX_WAITING) isToldOfWait.set(false);
          if (error != null) {
            errorReporter.failed("Running a command", error);
            Notice.UNAVAILABLE.showTo(player);
          }
          return null;
        });
    tellIfSlow(last);
  }

  private void tellIfSlow(CompletableFuture<Void> done) {
    done.thenApply(shown -> false)
        .completeOnTimeout(true, Timing.QUIET_WAIT.toMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(isSlow -> {
          if (isSlow && !isToldOfWait.getAndSet(true)) Notice.STILL_TRYING.showTo(presence.player);
        });
  }

  private CompletableFuture<Void> send(CommandRequest command, Deadline deadline) {
    var player = presence.player;
    var key = UUID.randomUUID().toString();
    return service.until(deadline, backoff, headers -> service.players.runCommand(player.id(), command, key, headers))
        .thenAccept(reply -> reply.getMessages().forEach(player::show));
  }

  /**
   * Fetches tab completions. The request is not retried, since the player will have typed on by then. It is not sent
   * during a backoff either, since every keystroke makes a new request.
   */
  CompletableFuture<List<String>> suggest(String line) {
    boolean isPaused = !backoff.end().hasPassed() || !completionBackoff.end().hasPassed();
    if (isPaused || !Limits.fits(line, Limits.LINE) || !completions.tryAcquire()) return completedFuture(List.of());
    return service.once(headers -> service.players.suggest(presence.player.id(), line, headers))
        .thenApply(reply -> List.copyOf(reply.getSuggestions()))
        .whenComplete((suggestions, error) -> {
          completions.release();
          if (error == null) completionBackoff.reset();
          else if (Failure.of(error).isPassing) completionBackoff.begin(Failure.of(error).retryAfter);
        })
        .exceptionally(error -> {
          errorReporter.failed("Completing a command", error);
          return List.of();
        });
  }
}
