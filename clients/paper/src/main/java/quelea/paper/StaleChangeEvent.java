package quelea.paper;

import org.bukkit.event.Event;
import org.bukkit.event.HandlerList;

/** Fired when the connection to the service is lost or established. */
public final class StaleChangeEvent extends Event {
  private static final HandlerList HANDLERS = new HandlerList();

  private final boolean isStale;

  StaleChangeEvent(boolean isStale) {
    this.isStale = isStale;
  }

  public static HandlerList getHandlerList() {
    return HANDLERS;
  }

  @Override
  public HandlerList getHandlers() {
    return HANDLERS;
  }

  public boolean isStale() {
    return isStale;
  }
}
