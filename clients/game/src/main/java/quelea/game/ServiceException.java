package quelea.game;

import quelea.common.Failure;
import quelea.common.ServiceCallException;

/** The service rejected a call, or did not answer in time. The message names no player and no secret. */
public final class ServiceException extends ServiceCallException {
  private static final long serialVersionUID = 1;

  ServiceException(String message) {
    super(message, null);
  }

  ServiceException(Failure failure) {
    super(failure.getMessage(), failure.refusalCode);
  }
}
