package quelea.common;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;

/** Tells the operator what went wrong: all of it in the log, and incidents wherever those go. */
public final class ErrorReporter implements AutoCloseable {
  /** An outage fails every player's every command, and one line a minute says as much as all of them. */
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

  /** {@code task} starts a sentence, and names no player. */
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
