package quelea.velocity;

import com.velocitypowered.api.command.RawCommand;
import com.velocitypowered.api.proxy.Player;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** {@code /party}, {@code /p} and {@code /pc}. What a line means is the service's business. */
final class Forward implements RawCommand {
  private final PlayerEvents players;

  Forward(PlayerEvents players) {
    this.players = players;
  }

  @Override
  public boolean hasPermission(Invocation invocation) {
    return invocation.source() instanceof Player;
  }

  @Override
  public void execute(Invocation invocation) {
    players.connectionOf(invocation.source()).ifPresent(connection -> connection.typed(lineOf(invocation)));
  }

  @Override
  public CompletableFuture<List<String>> suggestAsync(Invocation invocation) {
    return players.connectionOf(invocation.source())
        .map(connection -> connection.suggest(lineOf(invocation)))
        .orElseGet(() -> CompletableFuture.completedFuture(List.of()));
  }

  private static String lineOf(Invocation invocation) {
    return "/" + invocation.alias() + " " + invocation.arguments();
  }
}
