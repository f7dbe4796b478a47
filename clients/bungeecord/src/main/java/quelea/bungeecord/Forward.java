package quelea.bungeecord;

import java.util.List;
import java.util.Optional;
import net.md_5.bungee.api.CommandSender;
import net.md_5.bungee.api.connection.ProxiedPlayer;
import net.md_5.bungee.api.plugin.Command;
import net.md_5.bungee.api.plugin.TabExecutor;
import quelea.plugin.Aliases;
import quelea.plugin.Connection;
import quelea.plugin.Connections;

/** The command {@code /party} or one of its aliases. It forwards the line to the service, which parses it. */
final class Forward extends Command implements TabExecutor {
  private final Aliases aliases;
  private final Connections<ProxiedPlayer> connections;

  Forward(String word, Aliases aliases, Connections<ProxiedPlayer> connections) {
    super(word);
    this.aliases = aliases;
    this.connections = connections;
  }

  @Override
  public boolean hasPermission(CommandSender sender) {
    return sender instanceof ProxiedPlayer;
  }

  @Override
  public void execute(CommandSender sender, String[] arguments) {
    connectionOf(sender).ifPresent(connection -> connection.typed(lineOf(arguments)));
  }

  @Override
  public List<String> onTabComplete(CommandSender sender, String[] arguments) {
    return connectionOf(sender).map(connection -> connection.suggestNow(lineOf(arguments))).orElse(List.of());
  }

  private Optional<Connection> connectionOf(CommandSender sender) {
    return sender instanceof ProxiedPlayer player ? connections.of(player) : Optional.empty();
  }

  private String lineOf(String[] arguments) {
    return aliases.lineOf(getName(), String.join(" ", arguments));
  }
}
