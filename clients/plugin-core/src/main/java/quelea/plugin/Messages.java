package quelea.plugin;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Shows chat messages to one player. They are held back while {@link WayBack} returns the player to a server, since a
 * client may clear its chat when it changes servers.
 */
final class Messages {
  private static final int MAX_HELD = 100;

  private final Queue<String> held = new ArrayDeque<>();
  private final GamePlayer player;
  private boolean isHolding;

  Messages(GamePlayer player) {
    this.player = player;
  }

  synchronized void show(String text) {
    if (held.size() == MAX_HELD) release();
    if (isHolding) held.add(text);
    else player.show(text);
  }

  synchronized void hold() {
    isHolding = true;
  }

  synchronized void release() {
    isHolding = false;
    while (!held.isEmpty()) player.show(held.remove());
  }
}
