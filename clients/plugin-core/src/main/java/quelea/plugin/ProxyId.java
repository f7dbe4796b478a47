package quelea.plugin;

import java.util.UUID;

/**
 * Makes a proxy id that is unique to this run. If the id were only the configured name, two proxies with a copied
 * configuration would remove each other's players.
 */
final class ProxyId {
  private ProxyId() {}

  /** Returns the name, {@code ~} and eight random hexadecimal digits. */
  static String forNewRun(String name) {
    var run = "~" + UUID.randomUUID().toString().substring(0, 8);
    return shortened(name, Limits.PROXY_ID - run.length()) + run;
  }

  /**
   * Truncates a long name and appends its hash. Without the hash, names that differ only at the end, such as Kubernetes
   * pod names, would be reported as a name clash.
   */
  private static String shortened(String name, int limit) {
    if (Limits.fits(name, limit)) return name;
    var hash = "-%08x".formatted(name.hashCode());
    return Limits.cut(name, limit - hash.length()) + hash;
  }
}
