package quelea.bungeecord;

import java.util.Arrays;
import java.util.Optional;
import net.md_5.bungee.api.connection.ProxiedPlayer;
import net.md_5.bungee.api.event.ChatEvent;
import net.md_5.bungee.api.event.TabCompleteEvent;
import net.md_5.bungee.api.plugin.Listener;
import net.md_5.bungee.event.EventHandler;
import quelea.plugin.Aliases;

/**
 * Handles a command that some game servers also have, by listening to chat events. BungeeCord would never forward a
 * registered command to the game server.
 */
public final class SharedCommand implements Listener {
  private final Forward command;
  private final Aliases aliases;

  SharedCommand(Forward command, Aliases aliases) {
    this.command = command;
    this.aliases = aliases;
  }

  /** Runs last, so that a plugin that blocks commands can cancel the event first. */
  @EventHandler(priority = Byte.MAX_VALUE)
  public void onChat(ChatEvent event) {
    if (event.isCancelled() || !(event.getSender() instanceof ProxiedPlayer player)) return;
    argumentsIfOurs(player, event.getMessage()).ifPresent(arguments -> {
      event.setCancelled(true);
      command.execute(player, arguments);
    });
  }

  @EventHandler
  public void onTab(TabCompleteEvent event) {
    if (event.isCancelled() || !(event.getSender() instanceof ProxiedPlayer player)) return;
    argumentsIfOurs(player, event.getCursor()).filter(arguments -> arguments.length > 0).ifPresent(arguments -> {
      event.getSuggestions().addAll(command.onTabComplete(player, arguments));
      // With no suggestions and no cancel, BungeeCord would forward the request to the game server.
      if (event.getSuggestions().isEmpty()) event.setCancelled(true);
    });
  }

  private Optional<String[]> argumentsIfOurs(ProxiedPlayer player, String line) {
    var words = line.split(" ", -1);
    if (!words[0].equalsIgnoreCase("/" + command.getName())) return Optional.empty();
    var server = player.getServer();
    if (aliases.passesThrough(command.getName(), server == null ? null : server.getInfo().getName())) {
      return Optional.empty();
    }
    return Optional.of(Arrays.copyOfRange(words, 1, words.length));
  }
}
