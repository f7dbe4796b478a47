package quelea.plugin;

import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import quelea.common.Backoff;
import quelea.common.Deadline;
import quelea.common.ErrorReporter;
import quelea.common.Service;

/**
 * The names of the permissions that the service uses. The plugin must fetch them, since a proxy cannot list a player's
 * permissions and can only check them by name.
 */
final class Permissions {
  private final Backoff backoff = Service.newBackoff();
  private final ProxyService service;
  private final Runnable onChange;
  private final Duration patience;
  private final ErrorReporter errorReporter;
  private final Logger log;
  /** Null until the names have been fetched. */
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

  /**
   * Returns the permissions that the player holds. Returns null until the names have been fetched, since an empty list
   * would tell the service that the player holds none.
   */
  List<String> heldBy(GamePlayer player) {
    var known = names;
    return known == null ? null : known.stream().filter(player::hasPermission).toList();
  }

  /**
   * Fetches the names in the background. Only one request runs at a time, so that an older response never replaces a
   * newer one.
   */
  synchronized void ask() {
    isDue = true;
    askIfDue();
  }

  /**
   * Fetches the names if a fetch is pending or the last one failed. This runs periodically: the other trigger is a
   * reconnect of the stream, which may not happen for weeks.
   */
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
