package quelea.minestom;

import net.minestom.server.event.Event;
import quelea.game.Hold;

/** A seat on this server has been held for a player, or is held no longer. */
public record HoldChangeEvent(Hold hold, boolean isHeld) implements Event {}
