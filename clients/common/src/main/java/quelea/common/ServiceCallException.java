package quelea.common;

import java.util.Optional;

/** The base of the exceptions with which the futures of both public APIs fail. */
public abstract class ServiceCallException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String refusalCode;

  /** @param refusalCode null unless the party rules refused the call */
  protected ServiceCallException(String message, String refusalCode) {
    super(message);
    this.refusalCode = refusalCode;
  }

  /** The problem code, if the party rules refused the call. Empty after an outage, a bad request or bad credentials. */
  public final Optional<String> refusalCode() {
    return Optional.ofNullable(refusalCode);
  }
}
