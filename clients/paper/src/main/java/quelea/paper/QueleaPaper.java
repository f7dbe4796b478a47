package quelea.paper;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.function.Consumer;
import org.bukkit.entity.Player;
import org.bukkit.metadata.MetadataValue;
import org.bukkit.plugin.ServicePriority;
import org.bukkit.plugin.java.JavaPlugin;
import quelea.game.GameServer;
import quelea.game.Parties;
import quelea.game.Vanish;
import quelea.game.bedwars.BedWarsLink;

/**
 * The plugin's main class. With invalid settings it registers nothing, and the server runs without parties. The class
 * is not final, since MockBukkit, which games are tested with, loads a plugin by subclassing it.
 */
public class QueleaPaper extends JavaPlugin {
  /** The shutdown tasks, which run in the reverse order of start-up. */
  private final Deque<Runnable> stops = new ArrayDeque<>();

  @Override
  public void onEnable() {
    GameServer.start(getDataFolder().toPath(), System.getenv(), this::onMainThread, getSLF4JLogger())
        .ifPresent(this::wire);
  }

  @Override
  public void onDisable() {
    while (!stops.isEmpty()) {
      try {
        stops.pop().run();
      } catch (RuntimeException | LinkageError error) {
        // Go on with the remaining tasks, or this server's arenas would not be withdrawn.
        getSLF4JLogger().warn("Letting go of another plugin failed", error);
      }
    }
  }

  private void wire(GameServer server) {
    stops.push(server::close);
    var parties = server.parties();
    getServer().getServicesManager().register(Parties.class, parties, this, ServicePriority.Normal);
    getServer().getPluginManager().registerEvents(new ServerEvents(server), this);
    getServer().getPluginManager().registerEvents(new JoinEvents(server::joined, server::left), this);
    // After a reload, players are online whose join this plugin has not seen.
    getServer().getOnlinePlayers().forEach(player -> server.joined(player.getUniqueId()));
    parties.listen(new PartyEvents(getServer().getPluginManager()));

    if (server.features().vanish()) watchVanish(parties);
    with("PlaceholderAPI", () -> stops.push(Expansion.install(this, parties)));
    if (!server.features().bedWars()) return;
    with("BedWars1058", () -> link(server, new BedWars1058(getServer(), parties)));
    with("BedWars2023", () -> link(server, new BedWars2023(getServer(), parties)));
  }

  private void watchVanish(Parties parties) {
    var vanish = new Vanish(
        parties,
        () -> getServer().getOnlinePlayers().stream().map(Player::getUniqueId).toList(),
        this::isVanished);
    follow(vanish::joined, vanish::left, vanish::tick);
  }

  /** Reads the value and does not use {@code hasMetadata}: EssentialsX keeps the key, set to false, after a vanish. */
  private boolean isVanished(UUID playerId) {
    var player = getServer().getPlayer(playerId);
    return player != null && player.getMetadata("vanished").stream().anyMatch(MetadataValue::asBoolean);
  }

  private void link(GameServer server, BukkitBedWars bedWars) {
    var game = server.features().bedWarsGame();
    BedWarsLink.start(server.parties(), bedWars, game, getSLF4JLogger()).ifPresent(link -> {
      stops.push(link::close);
      getServer().getPluginManager().registerEvents(new EarlyJoinEvents(link::joining), this);
      getServer().getPluginManager().registerEvents(bedWars.arenaJoins(link), this);
      follow(link::joined, playerId -> {}, link::tick);
    });
  }

  private void follow(Consumer<UUID> joined, Consumer<UUID> left, Runnable tick) {
    getServer().getPluginManager().registerEvents(new JoinEvents(joined, left), this);
    getServer().getScheduler().runTaskTimer(this, tick, 1, 1);
  }

  /**
   * Runs the hook if the other plugin is enabled. Only a hook may load classes that refer to that plugin's types, since
   * the plugin may be absent.
   */
  private void with(String plugin, Runnable hook) {
    try {
      if (getServer().getPluginManager().isPluginEnabled(plugin)) hook.run();
    } catch (RuntimeException | LinkageError error) {
      getSLF4JLogger().warn("Quelea cannot work with this {}", plugin, error);
    }
  }

  private void onMainThread(Runnable task) {
    getServer().getScheduler().runTask(this, task);
  }
}
