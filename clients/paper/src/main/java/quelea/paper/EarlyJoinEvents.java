package quelea.paper;

import java.util.function.Consumer;
import org.bukkit.entity.Player;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.player.PlayerJoinEvent;

/** Forwards joins before other plugins' listeners run. */
record EarlyJoinEvents(Consumer<Player> joining) implements Listener {
  @EventHandler(priority = EventPriority.LOWEST)
  public void onJoin(PlayerJoinEvent event) {
    joining.accept(event.getPlayer());
  }
}
