package quelea.velocity;

import com.mojang.brigadier.Command;
import com.mojang.brigadier.arguments.StringArgumentType;
import com.mojang.brigadier.context.CommandContext;
import com.mojang.brigadier.suggestion.Suggestions;
import com.mojang.brigadier.suggestion.SuggestionsBuilder;
import com.velocitypowered.api.command.BrigadierCommand;
import com.velocitypowered.api.command.CommandSource;
import com.velocitypowered.api.proxy.Player;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import quelea.plugin.Aliases;
import quelea.plugin.Connection;
import quelea.plugin.Connections;

/** The command {@code /party} or one of its aliases. It forwards the line to the service, which parses it. */
record Forward(String word, Aliases aliases, Connections<Player> connections) {
  private static final String ARGUMENTS = "arguments";

  /** Uses Brigadier, since Velocity never forwards the tab completion of a {@code RawCommand} to the game server. */
  BrigadierCommand command() {
    return new BrigadierCommand(BrigadierCommand.literalArgumentBuilder(word)
        .requires(this::isOurs)
        .executes(context -> run(context, ""))
        .then(BrigadierCommand.requiredArgumentBuilder(ARGUMENTS, StringArgumentType.greedyString())
            .suggests(this::suggest)
            .executes(context -> run(context, StringArgumentType.getString(context, ARGUMENTS)))));
  }

  private boolean isOurs(CommandSource source) {
    if (!(source instanceof Player player)) return false;
    var server = player.getCurrentServer().map(current -> current.getServerInfo().getName());
    return !aliases.passesThrough(word, server.orElse(null));
  }

  private Optional<Connection> connectionOf(CommandContext<CommandSource> context) {
    return context.getSource() instanceof Player player ? connections.of(player) : Optional.empty();
  }

  private int run(CommandContext<CommandSource> context, String arguments) {
    var line = aliases.lineOf(word, arguments);
    connectionOf(context).ifPresent(connection -> connection.typed(line));
    return Command.SINGLE_SUCCESS;
  }

  private CompletableFuture<Suggestions> suggest(CommandContext<CommandSource> context, SuggestionsBuilder builder) {
    var arguments = builder.getRemaining();
    var lastWord = builder.createOffset(builder.getStart() + arguments.lastIndexOf(' ') + 1);
    return connectionOf(context)
        .map(connection -> connection.suggest(aliases.lineOf(word, arguments)).thenApply(texts -> {
          texts.forEach(lastWord::suggest);
          return lastWord.build();
        }))
        .orElseGet(Suggestions::empty);
  }
}
