package quelea.minestom;

import java.util.Optional;
import net.minestom.server.event.GlobalEventHandler;
import quelea.game.Hold;
import quelea.game.Party;
import quelea.game.PartyListener;

/** Turns the library's changes into Minestom's events. */
record PartyEvents(GlobalEventHandler events) implements PartyListener {
  @Override
  public void partyChanged(Optional<Party> before, Optional<Party> after) {
    events.call(new PartyChangeEvent(before, after));
  }

  @Override
  public void holdChanged(Hold hold, boolean isHeld) {
    events.call(new HoldChangeEvent(hold, isHeld));
  }

  @Override
  public void staleChanged(boolean isStale) {
    events.call(new StaleChangeEvent(isStale));
  }
}
