package quelea.plugin;

import quelea.client.model.FailedMove.ReasonEnum;

/** The outcome of one attempt to move a player to a server. */
public sealed interface MoveResult {
  MoveResult ARRIVED = new Arrived();
  MoveResult BUSY = new Busy();
  MoveResult UNKNOWN_SERVER = new Failed(ReasonEnum.UNKNOWN_SERVER, null);
  MoveResult UNREACHABLE = new Failed(ReasonEnum.UNREACHABLE, null);

  /**
   * @param component the server's reason as a JSON chat component, with the proxy's own translation keys already
   *     rendered, or null
   */
  static MoveResult refused(String component) {
    return new Failed(ReasonEnum.REFUSED, component);
  }

  record Arrived() implements MoveResult {}

  /** The player is already connecting to a server, so no move was attempted. */
  record Busy() implements MoveResult {}

  record Failed(ReasonEnum reason, String component) implements MoveResult {}
}
