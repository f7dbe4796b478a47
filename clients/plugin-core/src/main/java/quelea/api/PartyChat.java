package quelea.api;

import java.util.Objects;

/** A line of party chat that has not yet left the proxy. */
public class PartyChat {
  private volatile String message;
  private volatile boolean isCancelled;

  public PartyChat(String message) {
    this.message = message;
  }

  /** The text without its command, including any changes by earlier listeners. */
  public final String getMessage() {
    return message;
  }

  /** Replaces the text. It is always sent as chat, even if it looks like a command. Blank text is not sent. */
  public final void setMessage(String message) {
    this.message = Objects.requireNonNull(message, "message");
  }

  public final boolean isCancelled() {
    return isCancelled;
  }

  /** Drops the message. No later listener can undo this. Quelea tells the player nothing, so the listener should. */
  public final void cancel() {
    isCancelled = true;
  }
}
