package quelea.plugin;

import java.util.List;

/** A player whose proxy may leave them on no server after a failed move, so that they need a {@link WayBack}. */
public interface Strandable extends GamePlayer {
  /** Whether the player is connected to a game server. False while between two servers. */
  boolean isOnServer();

  /** The servers that the proxy tries for this player when they have none, in order of preference. */
  List<String> fallbackServers();

  /** Disconnects the player from the proxy. {@code component} is the reason, as a JSON chat component. */
  void disconnect(String component);
}
