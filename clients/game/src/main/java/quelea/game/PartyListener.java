package quelea.game;

import java.util.Optional;

/** Called on the executor that was given to {@link GameServer}. Changes in quick succession may be merged. */
public interface PartyListener {
  /**
   * @param before empty if the party is new to this server
   * @param after empty if the party has ended, or no longer has a member on this server or on the way to it
   */
  default void partyChanged(Optional<Party> before, Optional<Party> after) {}

  /** {@code isHeld} is false once the service knows that the player is in the arena, or is no longer coming. */
  default void holdChanged(Hold hold, boolean isHeld) {}

  default void staleChanged(boolean isStale) {}
}
