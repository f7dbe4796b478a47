package quelea.plugin;

import io.sentry.Sentry;
import io.sentry.SentryEvent;
import java.util.List;
import quelea.common.ErrorReporter;
import quelea.common.Failure;

/** Sends incidents to Sentry. */
final class SentryIncidents implements ErrorReporter.Incidents {
  private SentryIncidents() {}

  static ErrorReporter.Incidents of(Settings settings, String version) {
    if (settings.sentryDsn() == null) return ErrorReporter.Incidents.UNREPORTED;
    Sentry.init(options -> {
      options.setDsn(settings.sentryDsn().value());
      options.setEnvironment(settings.sentryEnvironment());
      options.setRelease("quelea-plugin@" + version);
      options.setAttachServerName(false);
      options.setSendModules(false);
      // The handler would also send other plugins' exceptions, whose messages may contain players' data.
      options.setEnableUncaughtExceptionHandler(false);
      options.setEnableShutdownHook(false);
    });
    return new SentryIncidents();
  }

  @Override
  public void report(String task, String line, Failure failure) {
    var event = new SentryEvent(failure);
    event.setFingerprints(List.of(line));
    event.setTag("task", task);
    if (failure.traceId != null) event.setTag("service-trace", failure.traceId);
    Sentry.captureEvent(event);
  }

  @Override
  public void close() {
    Sentry.close();
  }
}
