package quelea.plugin;

import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import net.luckperms.api.LuckPerms;
import net.luckperms.api.LuckPermsProvider;
import net.luckperms.api.event.context.ContextUpdateEvent;
import net.luckperms.api.event.group.GroupDataRecalculateEvent;
import net.luckperms.api.event.user.UserDataRecalculateEvent;
import net.luckperms.api.platform.PlayerAdapter;

/**
 * Reads rank prefixes from LuckPerms. No other class refers to LuckPerms' types, so the plugin loads without it.
 *
 * @param <P> the proxy's type for a player
 */
final class LuckPermsPrefixes<P> {
  /**
   * Runs a task a second later. LuckPerms fires its events before a group's change has reached the group's members, and
   * before a server switch has finished.
   */
  private static final Executor ONCE_SETTLED =
      CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, ForkJoinPool.commonPool());

  private final LuckPerms luckPerms;
  private final Class<P> playerType;
  private final PlayerAdapter<P> players;

  /** @throws IllegalStateException if LuckPerms has not started */
  static <P> LuckPermsPrefixes<P> find(Class<P> playerType) {
    return new LuckPermsPrefixes<>(LuckPermsProvider.get(), playerType);
  }

  LuckPermsPrefixes(LuckPerms luckPerms, Class<P> playerType) {
    this.luckPerms = luckPerms;
    this.playerType = playerType;
    players = luckPerms.getPlayerAdapter(playerType);
  }

  /** Returns the prefix for the player's current server: empty if there is none, and null if LuckPerms fails. */
  String of(P player) {
    try {
      return Objects.requireNonNullElse(players.getMetaData(player).getPrefix(), "");
    } catch (RuntimeException notLoaded) {
      // LuckPerms has no data for the player, for example after a database error. That must not fail the player's login
      // report or the proxy's roster.
      return null;
    }
  }

  /**
   * Calls {@code onChange} when a player's prefix may have changed: after a change of the player's groups, of a group's
   * prefix, or of the player's server.
   */
  void watch(Function<UUID, Optional<P>> find, Supplier<Collection<P>> everybody, Consumer<P> onChange) {
    Set<P> due = ConcurrentHashMap.newKeySet();
    Consumer<P> soon = player -> {
      if (!due.add(player)) return;
      ONCE_SETTLED.execute(() -> {
        due.remove(player);
        onChange.accept(player);
      });
    };
    var events = luckPerms.getEventBus();
    events.subscribe(UserDataRecalculateEvent.class, event ->
        find.apply(event.getUser().getUniqueId()).ifPresent(onChange));
    events.subscribe(GroupDataRecalculateEvent.class, event -> everybody.get().forEach(soon));
    events.subscribe(ContextUpdateEvent.class, event -> event.getSubject(playerType).ifPresent(soon));
  }
}
