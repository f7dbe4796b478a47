package quelea.plugin;

import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;

/** Filters out rank prefixes that are too long, for which the service would reject a login or a whole roster. */
final class Prefixes {
  private final AtomicBoolean hasWarned = new AtomicBoolean();
  private final Logger log;

  Prefixes(Logger log) {
    this.log = log;
  }

  /** Returns the prefix to report. Null omits the field from the report. */
  String of(GamePlayer player) {
    var prefix = player.prefix();
    if (prefix == null || prefix.isEmpty() || Limits.fits(prefix, Limits.PREFIX)) return prefix;
    if (!hasWarned.getAndSet(true)) log.warn("Rank prefixes of more than {} characters are left out", Limits.PREFIX);
    // Empty and not null: with the field omitted, the service would keep the player's previous prefix.
    return "";
  }
}
