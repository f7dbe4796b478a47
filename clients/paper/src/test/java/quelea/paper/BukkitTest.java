package quelea.paper;

import static org.awaitility.Awaitility.await;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.bukkit.Server;
import org.bukkit.entity.Player;
import org.bukkit.event.Event;
import org.bukkit.event.EventHandler;
import org.bukkit.event.Listener;
import org.bukkit.event.player.AsyncPlayerPreLoginEvent;
import org.bukkit.event.player.PlayerJoinEvent;
import org.bukkit.event.player.PlayerQuitEvent;
import org.bukkit.plugin.Plugin;
import org.bukkit.plugin.PluginManager;
import org.bukkit.plugin.ServicesManager;
import org.bukkit.scheduler.BukkitScheduler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import quelea.game.Network;
import quelea.game.Parties;
import quelea.game.ServerTest;

/** Adds the plugin to the stage, on a pretend Bukkit whose main thread is the test's own. */
abstract class BukkitTest extends ServerTest {
  private record Handler(Listener listener, Method method) {}

  final Server bukkit = mock(Server.class);
  final PluginManager plugins = mock(PluginManager.class);
  final ServicesManager services = mock(ServicesManager.class);
  final Map<String, String> settings = new HashMap<>();
  final List<Event> fired = new ArrayList<>();
  final List<String> logged = new CopyOnWriteArrayList<>();
  Wiring wiring;
  private final Plugin plugin = mock(Plugin.class);
  private final Map<UUID, Player> online = new HashMap<>();
  private final List<Handler> handlers = new ArrayList<>();
  private final Queue<Runnable> nextTick = new ConcurrentLinkedQueue<>();
  private final List<Runnable> everyTick = new ArrayList<>();

  @BeforeEach
  void openServer(@TempDir Path folder) {
    settings.putAll(Map.of("QUELEA_URL", gateway.url(), "QUELEA_SERVER", here, "QUELEA_BEDWARS_GAME", game));
    var logger = Logger.getAnonymousLogger();
    logger.setFilter(record -> !logged.add(record.getLevel() + " " + record.getMessage()));
    var scheduler = mock(BukkitScheduler.class);
    when(plugin.getServer()).thenReturn(bukkit);
    when(plugin.getLogger()).thenReturn(logger);
    when(plugin.getDataFolder()).thenReturn(folder.toFile());
    when(bukkit.getPluginManager()).thenReturn(plugins);
    when(bukkit.getServicesManager()).thenReturn(services);
    when(bukkit.getScheduler()).thenReturn(scheduler);
    when(bukkit.getOnlinePlayers()).thenAnswer(call -> online.values());
    when(bukkit.getPlayer(any(UUID.class))).thenAnswer(call -> online.get(call.<UUID>getArgument(0)));
    when(scheduler.runTask(any(), any(Runnable.class))).thenAnswer(call -> later(nextTick, call.getArgument(1)));
    when(scheduler.runTaskTimer(any(), any(Runnable.class), anyLong(), anyLong()))
        .thenAnswer(call -> later(everyTick, call.getArgument(1)));
    doAnswer(call -> parties = call.getArgument(1)).when(services).register(eq(Parties.class), any(), any(), any());
    doAnswer(call -> register(call.getArgument(0))).when(plugins).registerEvents(any(), any());
    doAnswer(call -> fire(call.<Event>getArgument(0))).when(plugins).callEvent(any());
  }

  @AfterEach
  void disable() {
    wiring.stop();
  }

  void enable() {
    wiring = new Wiring(plugin, settings);
    if (parties != null) ticksUntil(() -> !parties.isStale());
  }

  void ticksUntil(Callable<Boolean> condition) {
    await().pollInSameThread().until(() -> {
      for (Runnable task; (task = nextTick.poll()) != null; ) task.run();
      everyTick.forEach(Runnable::run);
      return condition.call();
    });
  }

  /** Fires the events of a login, and lets the player's proxy report it. */
  Player joins(Network.Player player) {
    var onBukkit = mock(Player.class, player.name);
    when(onBukkit.getUniqueId()).thenReturn(player.id);
    when(onBukkit.getServer()).thenReturn(bukkit);
    var login = mock(AsyncPlayerPreLoginEvent.class);
    when(login.getUniqueId()).thenReturn(player.id);
    when(login.getLoginResult()).thenReturn(AsyncPlayerPreLoginEvent.Result.ALLOWED);
    fire(login);
    online.put(player.id, onBukkit);
    var join = mock(PlayerJoinEvent.class);
    when(join.getPlayer()).thenReturn(onBukkit);
    fire(join);
    player.movesTo(here);
    return onBukkit;
  }

  void quits(Player player) {
    var quit = mock(PlayerQuitEvent.class);
    when(quit.getPlayer()).thenReturn(player);
    fire(quit);
    online.remove(player.getUniqueId());
  }

  /** Calls the handlers that are annotated for this event, by their priority. */
  <E extends Event> E fire(E event) {
    fired.add(event);
    for (var handler : handlers) {
      try {
        if (handler.method.getParameterTypes()[0].isInstance(event)) handler.method.invoke(handler.listener, event);
      } catch (ReflectiveOperationException error) {
        throw new AssertionError(error);
      }
    }
    return event;
  }

  private Void register(Listener listener) {
    for (var method : listener.getClass().getMethods()) {
      if (method.isAnnotationPresent(EventHandler.class)) handlers.add(new Handler(listener, method));
    }
    handlers.sort(Comparator.comparing(handler -> handler.method.getAnnotation(EventHandler.class).priority()));
    return null;
  }

  private static Void later(Collection<Runnable> tasks, Runnable task) {
    tasks.add(task);
    return null;
  }
}
