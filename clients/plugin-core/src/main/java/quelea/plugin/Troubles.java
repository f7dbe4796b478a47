package quelea.plugin;

import io.sentry.Sentry;
import io.sentry.SentryEvent;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;

/** Tells the operator what went wrong: all of it in the log, and incidents in Sentry. */
final class Troubles implements AutoCloseable {
  /** An outage fails every player's every command, and one line a minute says as much as all of them. */
  private static final Duration QUIET = Duration.ofMinutes(1);
  private static final int MAX_KINDS = 100;

  private final Map<String, Deadline> quietUntil = new HashMap<>();
  private final Logger log;
  private final boolean hasSentry;

  Troubles(Settings settings, String version, Logger log) {
    this.log = log;
    hasSentry = settings.sentryDsn() != null;
    if (!hasSentry) return;
    Sentry.init(options -> {
      options.setDsn(settings.sentryDsn().value());
      options.setEnvironment(settings.sentryEnvironment());
      options.setRelease("quelea-plugin@" + version);
      options.setAttachServerName(false);
      options.setSendModules(false);
      // It would send what other plugins throw, with whatever their messages say about players.
      options.setEnableUncaughtExceptionHandler(false);
      options.setEnableShutdownHook(false);
    });
  }

  /** {@code task} starts a sentence, and names no player. */
  void failed(String task, Throwable error) {
    var failure = Failure.of(error);
    var line = task + " failed: " + failure.getMessage();
    if (!isNews(line)) return;

    if (failure.traceId != null) log.warn("{} (trace {})", line, failure.traceId);
    else if (failure.getStackTrace().length > 0) log.warn(line, failure);
    else log.warn(line);
    if (!hasSentry || !failure.isIncident) return;

    var event = new SentryEvent(failure);
    event.setFingerprints(List.of(line));
    event.setTag("task", task);
    if (failure.traceId != null) event.setTag("service-trace", failure.traceId);
    Sentry.captureEvent(event);
  }

  private synchronized boolean isNews(String line) {
    quietUntil.values().removeIf(Deadline::hasPassed);
    return quietUntil.size() < MAX_KINDS && quietUntil.putIfAbsent(line, Deadline.in(QUIET)) == null;
  }

  @Override
  public void close() {
    if (hasSentry) Sentry.close();
  }
}
