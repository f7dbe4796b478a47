package quelea.plugin;

/** The hidden flag that other plugins have set for one connection. */
final class Hiding {
  private Boolean isHidden;
  private long version;

  /** The value for {@code hidden} in a report. Null omits the field, which keeps what a game server has set. */
  synchronized Boolean toReport() {
    return isHidden;
  }

  synchronized void set(boolean isNowHidden) {
    isHidden = isNowHidden;
    version++;
  }

  /**
   * Returns a callback to run once a report has been delivered. Call this before building the report, or a change
   * between the two steps would be lost.
   */
  synchronized Runnable onDelivery() {
    long told = version;
    return () -> forgetIfVisible(told);
  }

  /**
   * Stops reporting "not hidden" once it has been delivered. If every roster repeated it, that would reveal a player
   * whom a game server later hides without naming a source.
   */
  private synchronized void forgetIfVisible(long told) {
    if (version == told && Boolean.FALSE.equals(isHidden)) isHidden = null;
  }
}
