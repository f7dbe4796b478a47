package quelea.minestom;

import java.util.Optional;
import net.minestom.server.event.Event;
import quelea.game.Party;

/**
 * Fired when a party first becomes known to this server, changes, or is no longer on this server.
 *
 * @param before empty if the party is new to this server
 * @param after empty if the party has ended, or no longer has a member on this server or on the way to it
 */
public record PartyChangeEvent(Optional<Party> before, Optional<Party> after) implements Event {}
