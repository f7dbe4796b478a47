package quelea.common;

import java.util.logging.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Adapts the {@code java.util.logging} logger that BungeeCord and Bukkit give a plugin to SLF4J. */
public final class PluginLog extends LegacyAbstractLogger {
  private static final long serialVersionUID = 1;

  private final transient Logger log;

  public PluginLog(Logger log) {
    this.log = log;
  }

  /** Neither shows anything below INFO. */
  @Override
  public boolean isTraceEnabled() {
    return false;
  }

  @Override
  public boolean isDebugEnabled() {
    return false;
  }

  @Override
  public boolean isInfoEnabled() {
    return true;
  }

  @Override
  public boolean isWarnEnabled() {
    return true;
  }

  @Override
  public boolean isErrorEnabled() {
    return true;
  }

  @Override
  protected String getFullyQualifiedCallerName() {
    return null;
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level, Marker marker, String text, Object[] values, Throwable error) {
    var theirs = switch (level) {
      case ERROR -> java.util.logging.Level.SEVERE;
      case WARN -> java.util.logging.Level.WARNING;
      default -> java.util.logging.Level.INFO;
    };
    log.log(theirs, MessageFormatter.basicArrayFormat(text, values), error);
  }
}
