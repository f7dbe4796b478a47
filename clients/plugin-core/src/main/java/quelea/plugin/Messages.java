package quelea.plugin;

import java.util.ArrayDeque;
import java.util.Queue;

/** Messages for one player. They wait during a way back, since a client may clear its chat as it changes servers. */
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
