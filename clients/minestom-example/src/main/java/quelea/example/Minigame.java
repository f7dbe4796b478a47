package quelea.example;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.event.entity.EntityAttackEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.timer.TaskSchedule;
import quelea.game.Hold;
import quelea.game.Parties;
import quelea.game.PlayResult;

/**
 * Moves players into and out of the arenas, and keeps Quelea informed. Minestom fires events and commands on several
 * threads, so each is passed to the scheduler: all of the game's state belongs to the scheduler's thread.
 */
final class Minigame {
  private final Map<String, HillArena> arenas = new LinkedHashMap<>();
  /** The players who have spawned. Minestom counts a player as online earlier, when they cannot be teleported yet. */
  private final Map<UUID, Player> spawned = new HashMap<>();
  private final Map<Player, String> lastGames = new HashMap<>();
  /** A hold lasts until Quelea hears that its seat is taken. Without this set, a quick /leave would be undone. */
  private final Set<Hold> usedHolds = new HashSet<>();
  private final Parties parties;
  private final Settings settings;

  private Minigame(Parties parties, Settings settings) {
    this.parties = parties;
    this.settings = settings;
    var world = new World();
    for (var arena : settings.arenas()) {
      arenas.put(arena.id(), new HillArena(arena, world.addHill(), parties, settings));
    }
  }

  static void install(Parties parties, Settings settings) {
    var game = new Minigame(parties, settings);
    var scheduler = MinecraftServer.getSchedulerManager();
    MinecraftServer.getGlobalEventHandler()
        .addListener(PlayerSpawnEvent.class, event -> scheduler.execute(() -> game.arrive(event.getPlayer())))
        // `execute` would run after the next `tick`, which must not teleport a player whom Minestom has removed.
        .addListener(PlayerDisconnectEvent.class, event ->
            scheduler.scheduleNextProcess(() -> game.quit(event.getPlayer())))
        .addListener(EntityAttackEvent.class, event -> scheduler.execute(() -> game.hit(event)));
    Commands.register(game);
    scheduler.scheduleTask(game::tick, TaskSchedule.nextTick(), TaskSchedule.nextTick());
  }

  private void tick() {
    seatHeldPlayers();
    var finished = arenas.values().stream().flatMap(arena -> arena.tick().stream()).toList();
    // Report before anybody plays again: Quelea waits for party members whom it believes to be in a running match.
    report();
    finished.forEach(this::afterRound);
  }

  /** The library sends a report only if something has changed, so this is cheap enough for every tick. */
  private void report() {
    parties.reportArenas("example", arenas.values().stream().map(HillArena::asReported).toList());
  }

  /** Runs every tick, and not only at a join: a seat can also be held for a player who is on this server already. */
  private void seatHeldPlayers() {
    var holds = parties.holds();
    usedHolds.retainAll(holds);
    for (var hold : holds) {
      var player = spawned.get(hold.playerId());
      var arena = arenas.get(hold.arena());
      if (player == null || arena == null || usedHolds.contains(hold)) continue;
      // A leader's hold comes from their own request to play. A member has not asked to leave a running round.
      boolean mayMove = !isInRound(player) || parties.isLeaderOrAlone(hold.playerId());
      boolean hasSeat = hold.isRejoin() ? arena.takesBack(player) : arena.hasSeatFor(player);
      if (mayMove && hasSeat && !arena.has(player)) enter(player, arena);
      if (arena.has(player)) usedHolds.add(hold);
    }
  }

  void join(Player player, String arenaId) {
    var arena = arenas.get(arenaId);
    if (arena == null) player.sendMessage("There is no such arena. This server has " + arenas.keySet() + ".");
    else if (arena.has(player)) player.sendMessage("You are in " + arena.id + " already.");
    else if (arena.isPlaying()) player.sendMessage("The round in " + arena.id + " has begun without you.");
    else if (arena.hasSeatFor(player)) enter(player, arena);
    else if (arena.isPrivate()) player.sendMessage("The game in " + arena.id + " is private.");
    else player.sendMessage("There is no free seat in " + arena.id + ".");
  }

  void leave(Player player) {
    player.sendMessage(arenaOf(player).map(arena -> "You have left " + arena.id + ".").orElse("You are in no arena."));
    removeFromArena(player);
  }

  /** Offers only listed servers, since a proxy checks no permission for a move that a game server asks for. */
  void goTo(Player player, String server) {
    if (server.equals(settings.lobby()) || settings.menu().contains(server)) Proxy.connect(player, server);
    else player.sendMessage("You cannot go there from here.");
  }

  /** Queues the player's whole party for an arena on any server. While they wait, Quelea tells them their place. */
  void playAgain(Player player) {
    var game = lastGames.get(player);
    if (game == null) {
      player.sendMessage("You have not played here yet.");
      return;
    }
    // After a very short round, the new hold may look like the old one, which a slow proxy has kept from ending.
    var id = player.getUuid();
    usedHolds.removeIf(hold -> hold.playerId().equals(id) || parties.inSameParty(id, hold.playerId()));
    parties.queue(id, game).whenComplete((result, error) -> {
      if (error != null) player.sendMessage("Cannot play again: the party service does not answer.");
      if (result instanceof PlayResult.Refused(var code)) player.sendMessage("Cannot play again: " + code + ".");
    });
  }

  private void afterRound(Player player) {
    switch (settings.afterRound()) {
      case LOBBY -> Proxy.connect(player, settings.lobby());
      case AGAIN -> {
        if (parties.isLeaderOrAlone(player.getUuid())) playAgain(player);
      }
      case STAY -> player.sendMessage("Type /again to play again.");
    }
  }

  private void arrive(Player player) {
    if (!player.isOnline()) return;
    spawned.put(player.getUuid(), player);
    player.sendMessage("Welcome to " + settings.name() + ".");
  }

  private void quit(Player player) {
    removeFromArena(player);
    lastGames.remove(player);
    // Only this connection is removed: the same player may have connected again already.
    spawned.remove(player.getUuid(), player);
    usedHolds.removeIf(hold -> hold.playerId().equals(player.getUuid()));
  }

  private void hit(EntityAttackEvent event) {
    if (!(event.getEntity() instanceof Player attacker && event.getTarget() instanceof Player victim)) return;
    if (arenaOf(attacker).filter(arena -> arena.mayHit(attacker, victim)).isEmpty()) return;
    var direction = attacker.getPosition().withPitch(0).direction();
    victim.takeKnockback(0.5f, -direction.x(), -direction.z());
  }

  private void enter(Player player, HillArena arena) {
    removeFromArena(player);
    arena.add(player);
    lastGames.put(player, arena.game);
  }

  private void removeFromArena(Player player) {
    arenaOf(player).ifPresent(arena -> arena.remove(player));
  }

  private Optional<HillArena> arenaOf(Player player) {
    return arenas.values().stream().filter(arena -> arena.has(player)).findFirst();
  }

  private boolean isInRound(Player player) {
    return arenaOf(player).filter(HillArena::isPlaying).isPresent();
  }
}
