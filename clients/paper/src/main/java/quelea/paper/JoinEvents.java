package quelea.paper;

import java.util.UUID;
import java.util.function.Consumer;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.player.PlayerJoinEvent;
import org.bukkit.event.player.PlayerQuitEvent;

/**
 * Forwards joins and quits after other plugins' listeners have run: vanish plugins set their metadata during the join
 * event, and games still query parties during the quit event.
 */
record JoinEvents(Consumer<UUID> joined, Consumer<UUID> left) implements Listener {
  @EventHandler(priority = EventPriority.MONITOR)
  public void onJoin(PlayerJoinEvent event) {
    joined.accept(event.getPlayer().getUniqueId());
  }

  @EventHandler(priority = EventPriority.MONITOR)
  public void onQuit(PlayerQuitEvent event) {
    left.accept(event.getPlayer().getUniqueId());
  }
}
