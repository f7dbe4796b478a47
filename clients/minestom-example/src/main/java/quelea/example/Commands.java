package quelea.example;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandSender;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.entity.Player;

/** The game's commands. Players type {@code /party} to the proxy, so that command is not among them. */
final class Commands {
  private Commands() {}

  static void register(Minigame game) {
    MinecraftServer.getCommandManager().register(
        command("join", "arena", game::join),
        command("goto", "server", game::goTo),
        command("leave", game::leave),
        command("again", game::playAgain));
  }

  private static Command command(String name, Consumer<Player> action) {
    var command = new Command(name);
    command.setDefaultExecutor((sender, _) -> onNextTick(sender, action));
    return command;
  }

  private static Command command(String name, String parameter, BiConsumer<Player, String> action) {
    var command = command(name, player -> player.sendMessage("Type /" + name + " <" + parameter + ">."));
    var word = ArgumentType.Word(parameter);
    command.addSyntax((sender, line) -> onNextTick(sender, player -> action.accept(player, line.get(word))), word);
    return command;
  }

  /** Skips a player who has disconnected meanwhile, and who would otherwise keep a seat for ever. */
  private static void onNextTick(CommandSender sender, Consumer<Player> action) {
    MinecraftServer.getSchedulerManager().execute(() -> {
      if (sender instanceof Player player && player.isOnline()) action.accept(player);
    });
  }
}
