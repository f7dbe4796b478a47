package quelea.plugin;

import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import quelea.common.Backoff;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Service;

/** The permissions that the service cares about. A proxy cannot list a player's, and can only be asked about each. */
final class Permissions {
  private final Backoff backoff = Service.newBackoff();
  private final ProxyService service;
  private final Runnable onChange;
  private final Duration patience;
  private final ErrorReporter errorReporter;
  private final Logger log;
  /** Null until the service has told them. */
  private volatile List<String> names;
  private boolean isDue;
  private boolean isAsking;

  Permissions(ProxyService service, Runnable onChange, Duration patience, ErrorReporter errorReporter, Logger log) {
    this.service = service;
    this.onChange = onChange;
    this.patience = patience;
    this.errorReporter = errorReporter;
    this.log = log;
  }

  /** Null while it is not known which matter: an empty list would say that the player holds none. */
  List<String> heldBy(GamePlayer player) {
    var known = names;
    return known == null ? null : known.stream().filter(player::hasPermission).toList();
  }

  /** One question at a time, so that an older answer never replaces a newer one. Nothing waits for it. */
  synchronized void ask() {
    isDue = true;
    askIfDue();
  }

  /** Makes up for a question that failed. A stream may stay open for weeks, so its next opening is no way out. */
  synchronized void askIfDue() {
    if (!isDue || isAsking) return;
    isDue = false;
    isAsking = true;
    service.until(Deadline.in(patience), backoff, service.proxies::getPluginSettings)
        .thenAccept(settings -> learn(List.copyOf(settings.getPermissions())))
        .whenComplete((learned, error) -> {
          if (error != null) errorReporter.failed("Asking which permissions matter", error);
          finish(error != null);
        });
  }

  private void learn(List<String> told) {
    if (told.equals(names)) return;
    names = told;
    onChange.run();
    log.info("Checking these permissions: {}", String.join(", ", told));
  }

  private synchronized void finish(boolean hasFailed) {
    isAsking = false;
    if (isDue) askIfDue();
    else isDue = hasFailed;
  }
}
