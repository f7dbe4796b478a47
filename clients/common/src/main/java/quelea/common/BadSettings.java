package quelea.common;

/**
 * An invalid setting. The message names the setting and what its value must be. It never quotes the value, since a
 * secret may have been pasted on the wrong line.
 */
public final class BadSettings extends Exception {
  private static final long serialVersionUID = 1;

  public BadSettings(String message) {
    super(message);
  }
}
