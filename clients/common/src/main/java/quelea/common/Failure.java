package quelea.common;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import quelea.client.ApiException;
import quelea.client.Quelea;
import quelea.client.model.Problem;

/**
 * An error whose message is safe to log and to send to Sentry. It never quotes another exception's message or a
 * response body, since those may contain a token, a player's id or what the player typed.
 */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;
  /**
   * What counts as a problem code: lower-case words with hyphens, and no long run of digits. A gateway's own JSON error
   * may also have a {@code code}, such as an HTTP status or an id, which must not be logged or taken for a refusal.
   */
  private static final String CODE = "(?!.*\\d{3})(?=.*[a-z])[a-z0-9-]{1,64}";

  /** The HTTP status of an error response, or 0 for any other failure. */
  public final int status;
  /** Whether the error is transient, so that a retry of the same request may succeed. */
  public final boolean isPassing;
  /** Whether an operator should investigate. An occasional dropped request is not an incident. */
  public final boolean isIncident;
  /** The trace id under which the service has logged the error, or null. */
  public final String traceId;
  /** The response's {@code Retry-After}, or zero. */
  public final Duration retryAfter;
  /** The problem code if the party rules refused the request, and otherwise null. */
  public final String refusalCode;

  private Failure(
      String message,
      int status,
      boolean isPassing,
      boolean isIncident,
      String traceId,
      Duration retryAfter,
      String refusalCode) {
    super(message);
    this.status = status;
    this.isPassing = isPassing;
    this.isIncident = isIncident;
    this.traceId = traceId;
    this.retryAfter = retryAfter;
    this.refusalCode = refusalCode;
  }

  /** Records no stack trace. Only an unexpected exception needs one, and {@link #of} copies that exception's trace. */
  @Override
  public Throwable fillInStackTrace() {
    return this;
  }

  public static Failure passing(String message) {
    return new Failure(message, 0, true, false, null, Duration.ZERO, null);
  }

  public static Failure incident(String message) {
    return new Failure(message, 0, false, true, null, Duration.ZERO, null);
  }

  public static Failure of(Throwable error) {
    if (error instanceof Failure failure) return failure;
    if (error instanceof ApiException answer && answer.getCode() != 0) return answered(answer);
    boolean isWrapper = error instanceof CompletionException || error instanceof ApiException;
    if (isWrapper && error.getCause() != null) return of(error.getCause());
    if (error instanceof JsonProcessingException) return incident("the answer is not the JSON that was expected");
    if (error instanceof IOException || error instanceof TimeoutException) {
      return passing("no answer (" + error.getClass().getSimpleName() + ")");
    }
    var unexpected = incident("unexpected " + error.getClass().getName());
    unexpected.setStackTrace(error.getStackTrace());
    return unexpected;
  }

  private static Failure answered(ApiException answer) {
    int status = answer.getCode();
    Optional<Problem> problem = Quelea.problemOf(answer).filter(found -> found.getCode().matches(CODE));
    String code = problem.map(Problem::getCode).orElse("without a problem document");
    boolean isRefusal = problem.isPresent() && Refusals.isRefusal(status, code);
    boolean isRejection = (status == 401 || status == 403) && !isRefusal;
    return new Failure(
        "the answer was " + status + " " + code + (isRejection ? "; check the credentials" : ""),
        status,
        (status >= 502 && status <= 504) || code.equals("request-in-progress"),
        status >= 500 || isRejection || problem.isEmpty(),
        problem.map(Problem::getTraceId).orElse(null),
        retryAfterOf(answer),
        isRefusal ? code : null);
  }

  private static Duration retryAfterOf(ApiException answer) {
    return Optional.ofNullable(answer.getResponseHeaders())
        .flatMap(headers -> headers.firstValue("Retry-After"))
        .filter(seconds -> seconds.matches("\\d{1,9}"))
        .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
        .orElse(Duration.ZERO);
  }
}
