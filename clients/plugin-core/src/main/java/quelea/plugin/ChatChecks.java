package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import quelea.api.PartyChat;
import quelea.common.ErrorReporter;
import quelea.common.Failure;

/** Lets other plugins cancel or rewrite party chat. It has its own thread pool, since their listeners may hang. */
final class ChatChecks implements AutoCloseable {
  /** The most unfinished checks per player. A listener that hangs may block one proxy thread for each chat line. */
  static final int MAX_UNANSWERED = 4;
  private static final int THREADS = 16;
  private static final int MAX_WAITING = 4096;

  private final ExecutorService threads;
  private final Duration patience;
  private final ErrorReporter errorReporter;

  ChatChecks(ThreadFactory factory, Duration patience, ErrorReporter errorReporter) {
    var pool = new ThreadPoolExecutor(
        THREADS, THREADS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(MAX_WAITING), factory);
    pool.allowCoreThreadTimeOut(true);
    threads = pool;
    this.patience = patience;
    this.errorReporter = errorReporter;
  }

  /**
   * Returns the line to send, or empty to send nothing. A line that is not chat is returned unchanged. Never completes
   * exceptionally: chat that could not be checked is not sent.
   */
  CompletableFuture<Optional<String>> check(Presence presence, String line) {
    var message = ChatLine.messageIn(line);
    if (message.isEmpty()) return completedFuture(Optional.of(line));
    return ask(presence.player, presence.unansweredChat, message.get())
        .thenApply(chat -> chat.isCancelled() ? Optional.<String>empty() : ChatLine.saying(chat.getMessage()))
        .exceptionallyAsync(error -> {
          boolean isLate = error.getCause() instanceof TimeoutException;
          errorReporter.failed("Showing chat to other plugins", isLate ? Failure.passing("a listener hangs") : error);
          Notice.CHAT_NOT_SENT.showTo(presence.player);
          return Optional.empty();
        });
  }

  private CompletableFuture<PartyChat> ask(GamePlayer player, Semaphore unanswered, String message) {
    var answer = new CompletableFuture<PartyChat>();
    try {
      var task = threads.submit(() -> announce(player, unanswered, message).whenComplete((chat, error) -> {
        if (error == null) answer.complete(chat);
        else answer.completeExceptionally(error);
      }));
      return answer.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS).whenComplete((chat, error) -> {
        if (error instanceof TimeoutException) task.cancel(true);
      });
    } catch (RejectedExecutionException full) {
      return failedFuture(Failure.passing("too many lines are waiting"));
    }
  }

  private static CompletableFuture<PartyChat> announce(GamePlayer player, Semaphore unanswered, String message) {
    if (!unanswered.tryAcquire()) return failedFuture(Failure.passing("a listener hangs"));
    return completedFuture(message)
        .thenCompose(player::announceChat)
        .whenComplete((chat, error) -> unanswered.release())
        .exceptionallyCompose(error -> failedFuture(Failure.passing("a listener threw")));
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
