package quelea.common;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;

/** Logs errors, and also passes those that are incidents to an error tracker such as Sentry. */
public final class ErrorReporter implements AutoCloseable {
  /** How long repeats of a log line are suppressed. An outage fails every command, which would flood the log. */
  private static final Duration QUIET = Duration.ofMinutes(1);
  private static final int MAX_KINDS = 100;

  public interface Incidents {
    Incidents UNREPORTED = (task, line, failure) -> {};

    void report(String task, String line, Failure failure);

    default void close() {}
  }

  private final Map<String, Deadline> quietUntil = new HashMap<>();
  private final Logger log;
  private final Incidents incidents;

  public ErrorReporter(Logger log) {
    this(log, Incidents.UNREPORTED);
  }

  public ErrorReporter(Logger log, Incidents incidents) {
    this.log = log;
    this.incidents = incidents;
  }

  /** Reports an error as "task failed: reason". {@code task} must start with a capital letter and name no player. */
  public void failed(String task, Throwable error) {
    var failure = Failure.of(error);
    var line = task + " failed: " + failure.getMessage();
    if (!isNews(line)) return;

    if (failure.traceId != null) log.warn("{} (trace {})", line, failure.traceId);
    else if (failure.getStackTrace().length > 0) log.warn(line, failure);
    else log.warn(line);
    if (failure.isIncident) incidents.report(task, line, failure);
  }

  private synchronized boolean isNews(String line) {
    quietUntil.values().removeIf(Deadline::hasPassed);
    return quietUntil.size() < MAX_KINDS && quietUntil.putIfAbsent(line, Deadline.in(QUIET)) == null;
  }

  @Override
  public void close() {
    incidents.close();
  }
}
