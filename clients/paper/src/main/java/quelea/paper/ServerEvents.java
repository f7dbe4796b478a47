package quelea.paper;

import java.util.List;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import org.bukkit.event.player.AsyncPlayerPreLoginEvent;
import org.bukkit.event.server.PluginDisableEvent;
import quelea.game.GameServer;

/** Starts the lookup for each login, and withdraws the arenas of a plugin that is disabled. */
record ServerEvents(GameServer server) implements Listener {
  /** Blocking is safe here: this event runs on its own thread, so the wait delays only this login. */
  @EventHandler(priority = EventPriority.MONITOR)
  public void onPreLogin(AsyncPlayerPreLoginEvent event) {
    if (event.getLoginResult() == AsyncPlayerPreLoginEvent.Result.ALLOWED) server.loggingIn(event.getUniqueId()).join();
  }

  @EventHandler
  public void onDisable(PluginDisableEvent event) {
    server.parties().reportArenas(event.getPlugin().getName(), List.of());
  }
}
