package quelea.plugin;

import quelea.client.model.FailedMove.ReasonEnum;

/** What became of one attempt to send a player to a server. */
public sealed interface MoveResult {
  MoveResult ARRIVED = new Arrived();
  MoveResult BUSY = new Busy();
  MoveResult UNKNOWN_SERVER = new Failed(ReasonEnum.UNKNOWN_SERVER, "");
  MoveResult UNREACHABLE = new Failed(ReasonEnum.UNREACHABLE, "");

  /** {@code detail} is what the server said, as plain text, or empty. */
  static MoveResult refused(String detail) {
    return new Failed(ReasonEnum.REFUSED, detail);
  }

  record Arrived() implements MoveResult {}

  /** The player is on their way somewhere else, so nothing was tried. */
  record Busy() implements MoveResult {}

  record Failed(ReasonEnum reason, String detail) implements MoveResult {}
}
