package quelea.minestom;

import net.minestom.server.event.Event;

/** Fired when the connection to the service is lost or established. */
public record StaleChangeEvent(boolean isStale) implements Event {}
