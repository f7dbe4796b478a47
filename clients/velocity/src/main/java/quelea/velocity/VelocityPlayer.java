package quelea.velocity;

import com.velocitypowered.api.proxy.ConnectionRequestBuilder;
import com.velocitypowered.api.proxy.Player;
import com.velocitypowered.api.proxy.ProxyServer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import net.kyori.adventure.translation.GlobalTranslator;
import quelea.api.PartyChat;
import quelea.plugin.MoveResult;
import quelea.plugin.Ranks;
import quelea.plugin.Strandable;

/** Uses only those parts of Adventure that are binary compatible between Velocity 3 and 4. */
record VelocityPlayer(ProxyServer proxy, Player player, Ranks<Player> ranks) implements Strandable {
  @Override
  public UUID id() {
    return player.getUniqueId();
  }

  @Override
  public String name() {
    return player.getUsername();
  }

  @Override
  public Locale locale() {
    return player.getEffectiveLocale();
  }

  @Override
  public boolean hasPermission(String permission) {
    return player.hasPermission(permission);
  }

  @Override
  public String prefix() {
    return ranks.prefixOf(player);
  }

  @Override
  public CompletableFuture<PartyChat> announceChat(String message) {
    return proxy.getEventManager().fire(new PartyChatEvent(player, message));
  }

  @Override
  public void show(String miniMessage) {
    player.sendRichMessage(miniMessage);
  }

  @Override
  public CompletableFuture<MoveResult> connect(String server) {
    return proxy.getServer(server)
        .map(found -> player.createConnectionRequest(found).connect().thenApply(this::resultOf))
        .orElseGet(() -> CompletableFuture.completedFuture(MoveResult.UNKNOWN_SERVER));
  }

  @Override
  public boolean isOnServer() {
    return player.getCurrentServer().isPresent();
  }

  @Override
  public List<String> fallbackServers() {
    var config = proxy.getConfiguration();
    return player.getVirtualHost()
        .map(host -> config.getForcedHosts().get(host.getHostString().toLowerCase(Locale.ROOT)))
        .filter(forced -> !forced.isEmpty())
        .orElseGet(config::getAttemptConnectionOrder);
  }

  @Override
  public void disconnect(String component) {
    player.disconnect(GsonComponentSerializer.gson().deserialize(component));
  }

  private MoveResult resultOf(ConnectionRequestBuilder.Result result) {
    return switch (result.getStatus()) {
      case SUCCESS, ALREADY_CONNECTED -> MoveResult.ARRIVED;
      case CONNECTION_IN_PROGRESS -> MoveResult.BUSY;
      case CONNECTION_CANCELLED, SERVER_DISCONNECTED -> MoveResult.refused(
          result.getReasonComponent().map(this::jsonOf).orElse(null));
    };
  }

  /**
   * Serialises a disconnect reason. The translation keys of Velocity and its plugins are rendered here, since no client
   * knows them. Minecraft's own keys are left for the client to translate.
   */
  private String jsonOf(Component reason) {
    var rendered = GlobalTranslator.render(reason, Objects.requireNonNullElse(locale(), Locale.US));
    return GsonComponentSerializer.gson().serialize(rendered);
  }
}
