package quelea.api;

import quelea.common.ServiceCallException;

/** The service refused a call, or did not answer in time. The message names no player and no secret. */
public final class PartyServiceException extends ServiceCallException {
  private static final long serialVersionUID = 1;

  public PartyServiceException(String message) {
    this(message, null);
  }

  public PartyServiceException(String message, String refusalCode) {
    super(message, refusalCode);
  }
}
