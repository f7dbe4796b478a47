package quelea.paper;

import java.util.Optional;
import org.bukkit.event.Event;
import org.bukkit.event.HandlerList;
import quelea.game.Party;

/** Fired when a party first becomes known to this server, changes, or is no longer on this server. */
public final class PartyChangeEvent extends Event {
  private static final HandlerList HANDLERS = new HandlerList();

  private final Optional<Party> before;
  private final Optional<Party> after;

  PartyChangeEvent(Optional<Party> before, Optional<Party> after) {
    this.before = before;
    this.after = after;
  }

  public static HandlerList getHandlerList() {
    return HANDLERS;
  }

  @Override
  public HandlerList getHandlers() {
    return HANDLERS;
  }

  /** The party before the change. Empty if the party is new to this server. */
  public Optional<Party> getBefore() {
    return before;
  }

  /**
   * The party after the change. Empty if it has ended, or no longer has a member on this server or on the way to it.
   */
  public Optional<Party> getAfter() {
    return after;
  }
}
