package quelea.plugin;

import java.util.UUID;

/** Under the configured name alone, two proxies with a copied config would remove each other's players. */
final class ProxyId {
  private ProxyId() {}

  /** The name, {@code ~} and eight hexadecimal digits that are new each time. */
  static String forNewRun(String name) {
    var run = "~" + UUID.randomUUID().toString().substring(0, 8);
    return shortened(name, Limits.PROXY_ID - run.length()) + run;
  }

  /** Without the hash, names that differ only at the end, as those of pods do, would be reported as a clash. */
  private static String shortened(String name, int limit) {
    if (Limits.fits(name, limit)) return name;
    var hash = "-%08x".formatted(name.hashCode());
    return Limits.cut(name, limit - hash.length()) + hash;
  }
}
