package quelea.plugin;

import quelea.client.model.FailedMove.ReasonEnum;

/** What became of one attempt to send a player to a server. */
public sealed interface MoveResult {
  MoveResult ARRIVED = new Arrived();
  MoveResult BUSY = new Busy();
  MoveResult UNKNOWN_SERVER = new Failed(ReasonEnum.UNKNOWN_SERVER, null);
  MoveResult UNREACHABLE = new Failed(ReasonEnum.UNREACHABLE, null);

  /** {@code component} is what the server said, in the game's JSON with the proxy's own keys rendered, or null. */
  static MoveResult refused(String component) {
    return new Failed(ReasonEnum.REFUSED, component);
  }

  record Arrived() implements MoveResult {}

  /** The player is on their way somewhere else, so nothing was tried. */
  record Busy() implements MoveResult {}

  record Failed(ReasonEnum reason, String component) implements MoveResult {}
}
