package quelea.common;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import quelea.client.ApiClient;
import quelea.client.ApiException;
import quelea.client.Quelea;

/** Sends the generated APIs' requests to the service, with credentials and retries. No method blocks. */
public class Service {
  /** The longest read timeout that an API client may be given. */
  protected static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(30);
  /** Before JDK 26, a request's own timeout only lasts until the response headers. This one also covers the body. */
  private static final Duration LONGEST_REQUEST = LONGEST_TIMEOUT.plusSeconds(5);
  private static final long LONGEST_PAUSE_MS = 1000;

  public interface Request<T> {
    CompletableFuture<T> send(Map<String, String> headers) throws ApiException;
  }

  public final ApiClient client;
  private final Tokens tokens;

  public Service(String url, Credentials credentials, ErrorReporter errorReporter) {
    client = Quelea.client(url);
    tokens = new Tokens(credentials, client.getHttpClient(), errorReporter);
  }

  /** Sends a request. After a 401, it retries once with a new token if one is worth a try. */
  public <T> CompletableFuture<T> once(Request<T> request) {
    return tokens.headers().thenCompose(headers -> send(request, headers).exceptionallyCompose(error ->
        Failure.of(error).status == 401 && tokens.discard(headers)
            ? tokens.headers().thenCompose(renewed -> send(request, renewed))
            : failedFuture(error)));
  }

  /**
   * Creates a backoff for consecutive requests to share. If each request had its own, a new request would ignore the
   * pause that the previous failure started.
   */
  public static Backoff newBackoff() {
    return new Backoff(LONGEST_PAUSE_MS);
  }

  /**
   * Retries a request after transient failures, until the deadline. Fails at once if the next pause would end after the
   * deadline.
   */
  public <T> CompletableFuture<T> until(Deadline deadline, Backoff backoff, Request<T> request) {
    return attempt(deadline, request, backoff, Failure.passing("its turn came too late"));
  }

  private <T> CompletableFuture<T> attempt(Deadline deadline, Request<T> request, Backoff backoff, Failure last) {
    if (deadline.isBefore(backoff.end())) return failedFuture(last);
    return backoff.end().reached().thenCompose(paused -> {
      if (deadline.hasPassed()) return failedFuture(last);
      return once(request).whenComplete((answer, error) -> {
        if (error == null) backoff.reset();
      }).exceptionallyCompose(error -> {
        var failure = Failure.of(error);
        if (!failure.isPassing) return failedFuture(failure);
        backoff.begin(failure.retryAfter);
        return attempt(deadline, request, backoff, failure);
      });
    });
  }

  private <T> CompletableFuture<T> send(Request<T> request, Map<String, String> headers) {
    try {
      return request.send(headers)
          .orTimeout(LONGEST_REQUEST.toMillis(), TimeUnit.MILLISECONDS)
          .whenComplete((answer, error) -> {
            if (error == null) tokens.noteAccepted();
          });
    } catch (ApiException error) {
      return failedFuture(error);
    }
  }
}
