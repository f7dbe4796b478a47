package quelea.paper;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.bukkit.Server;
import org.bukkit.configuration.Configuration;
import org.bukkit.entity.Player;
import org.bukkit.event.Listener;
import quelea.game.Parties;
import quelea.game.bedwars.BedWarsLink;
import quelea.game.bedwars.BedWarsPlugin;

/** The code that both BedWars adapters share. It must refer to no type of either BedWars plugin. */
abstract class BukkitBedWars implements BedWarsPlugin<Player> {
  static final String PRIVATE_MATCH = "This arena is reserved for a private game.";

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

  /** A listener that cancels BedWars' join of a player whom the link does not admit. */
  abstract Listener arenaJoins(BedWarsLink<Player> link);

  final <T> T service(Class<T> type) {
    return Objects.requireNonNull(server.getServicesManager().load(type), "it has registered no API");
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final String configuredServerType() {
    return config().getString("serverType");
  }

  @Override
  public final boolean usesTeamAssigners() {
    return config().getBoolean("use-experimental-team-assigner", true);
  }

  @Override
  public final UUID idOf(Player player) {
    return player.getUniqueId();
  }

  @Override
  public final Player online(UUID playerId) {
    return server.getPlayer(playerId);
  }

  private Configuration config() {
    return server.getPluginManager().getPlugin(name).getConfig();
  }
}
