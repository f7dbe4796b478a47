package quelea.paper;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.bukkit.Server;
import org.bukkit.entity.Player;
import quelea.game.Parties;
import quelea.game.bedwars.BedWarsPlugin;

/** The code that both BedWars adapters share. It must refer to no type of either BedWars plugin. */
abstract class BukkitBedWars implements BedWarsPlugin<Player> {
  final Parties parties;
  private final String name;
  private final Server server;

  BukkitBedWars(String name, Server server, Parties parties) {
    this.name = name;
    this.server = server;
    this.parties = parties;
  }

  static Set<UUID> idsOf(List<Player> players) {
    return players.stream().map(Player::getUniqueId).collect(Collectors.toSet());
  }

  final <T> T service(Class<T> type) {
    return Objects.requireNonNull(server.getServicesManager().load(type), "it has registered no API");
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String configuredServerType() {
    return server.getPluginManager().getPlugin(name).getConfig().getString("serverType");
  }

  @Override
  public final UUID idOf(Player player) {
    return player.getUniqueId();
  }

  @Override
  public final Player online(UUID playerId) {
    return server.getPlayer(playerId);
  }
}
