package quelea.bungeecord;

import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import net.md_5.bungee.api.ProxyServer;
import net.md_5.bungee.api.connection.ProxiedPlayer;
import quelea.api.PartyChat;
import quelea.plugin.GamePlayer;
import quelea.plugin.MoveResult;
import quelea.plugin.Ranks;

/** Does not implement {@code Strandable}: BungeeCord itself redirects or disconnects a player who has no server. */
record BungeePlayer(ProxyServer proxy, ProxiedPlayer player, Ranks<ProxiedPlayer> ranks, Switches switches)
    implements GamePlayer {
  @Override
  public UUID id() {
    return player.getUniqueId();
  }

  @Override
  public String name() {
    return player.getName();
  }

  @Override
  public Locale locale() {
    return player.getLocale();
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
  public void show(String miniMessage) {
    player.sendMessage(Texts.of(miniMessage, player.getPendingConnection().getVersion()));
  }

  @Override
  public CompletableFuture<PartyChat> announceChat(String message) {
    var chat = new PartyChat(message);
    proxy.getPluginManager().callEvent(new PartyChatEvent(player, chat));
    return CompletableFuture.completedFuture(chat);
  }

  @Override
  public CompletableFuture<MoveResult> connect(String server) {
    return switches.connect(server);
  }
}
