package quelea.paper;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.bukkit.Server;
import org.bukkit.entity.Player;
import org.bukkit.metadata.MetadataValue;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.ServicePriority;
import org.slf4j.Logger;
import quelea.common.PluginLog;
import quelea.game.GameServer;
import quelea.game.Parties;
import quelea.game.Vanish;
import quelea.game.bedwars.BedWarsLink;

/** Joins the library to the server and to its other plugins. It uses only what Bukkit has had since 1.8.8. */
final class Wiring {
  /** The shutdown tasks, which run in the reverse order of start-up. */
  private final Deque<Runnable> stops = new ArrayDeque<>();
  private final Plugin plugin;
  private final Server bukkit;
  private final Logger log;

  Wiring(Plugin plugin, Map<String, String> environment) {
    this.plugin = plugin;
    bukkit = plugin.getServer();
    log = new PluginLog(plugin.getLogger());
    GameServer.start(plugin.getDataFolder().toPath(), environment, this::onMainThread, log).ifPresent(this::wire);
  }

  void stop() {
    while (!stops.isEmpty()) {
      try {
        stops.pop().run();
      } catch (RuntimeException | LinkageError error) {
        // Go on with the remaining tasks, or this server's arenas would not be withdrawn.
        log.warn("Letting go of another plugin failed", error);
      }
    }
  }

  private void wire(GameServer server) {
    stops.push(server::close);
    var parties = server.parties();
    bukkit.getServicesManager().register(Parties.class, parties, plugin, ServicePriority.Normal);
    bukkit.getPluginManager().registerEvents(new ServerEvents(server), plugin);
    bukkit.getPluginManager().registerEvents(new JoinEvents(server::joined, server::left), plugin);
    // After a reload, players are online whose join this plugin has not seen.
    bukkit.getOnlinePlayers().forEach(player -> server.joined(player.getUniqueId()));
    parties.listen(new PartyEvents(bukkit.getPluginManager()));

    if (server.features().vanish()) watchVanish(parties);
    with("PlaceholderAPI", () -> stops.push(Expansion.install(plugin, parties)));
    if (!server.features().bedWars()) return;
    with("BedWars1058", () -> link(server, new BedWars1058(bukkit, parties)));
    with("BedWars2023", () -> link(server, new BedWars2023(bukkit, parties)));
  }

  private void watchVanish(Parties parties) {
    var vanish = new Vanish(
        parties,
        () -> bukkit.getOnlinePlayers().stream().map(Player::getUniqueId).toList(),
        this::isVanished);
    follow(vanish::joined, vanish::left, vanish::tick);
  }

  /** Reads the value and does not use {@code hasMetadata}: EssentialsX keeps the key, set to false, after a vanish. */
  private boolean isVanished(UUID playerId) {
    var player = bukkit.getPlayer(playerId);
    return player != null && player.getMetadata("vanished").stream().anyMatch(MetadataValue::asBoolean);
  }

  private void link(GameServer server, BukkitBedWars bedWars) {
    var game = server.features().bedWarsGame();
    BedWarsLink.start(server.parties(), bedWars, game, log).ifPresent(link -> {
      stops.push(link::close);
      bukkit.getPluginManager().registerEvents(new EarlyJoinEvents(link::joining), plugin);
      bukkit.getPluginManager().registerEvents(bedWars.arenaJoins(link), plugin);
      follow(link::joined, playerId -> {}, link::tick);
    });
  }

  private void follow(Consumer<UUID> joined, Consumer<UUID> left, Runnable tick) {
    bukkit.getPluginManager().registerEvents(new JoinEvents(joined, left), plugin);
    bukkit.getScheduler().runTaskTimer(plugin, tick, 1, 1);
  }

  /**
   * Runs the hook if the other plugin is enabled. Only a hook may load classes that refer to that plugin's types, since
   * the plugin may be absent.
   */
  private void with(String name, Runnable hook) {
    try {
      if (bukkit.getPluginManager().isPluginEnabled(name)) hook.run();
    } catch (RuntimeException | LinkageError error) {
      log.warn("Quelea cannot work with this {}", name, error);
    }
  }

  private void onMainThread(Runnable task) {
    bukkit.getScheduler().runTask(plugin, task);
  }
}
