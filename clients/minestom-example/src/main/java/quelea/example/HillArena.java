package quelea.example;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static net.minestom.server.ServerFlag.SERVER_TICKS_PER_SECOND;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import quelea.game.Arena;
import quelea.game.Hold;
import quelea.game.Parties;

/** One arena: a waiting room, a countdown, and a round that is won by standing on the hill for longest. */
final class HillArena {
  private enum Phase { WAITING, COUNTDOWN, ROUND }

  private static final int SPAWN_DISTANCE = 6;

  final String id;
  final String game;
  private final int seats;
  private final Pos hill;
  private final Parties parties;
  private final Settings settings;
  /** The arena's players, in the order in which they entered. */
  private final Map<Player, Integer> ticksOnHill = new LinkedHashMap<>();
  private Phase phase = Phase.WAITING;
  private int ticksLeft;

  HillArena(Arena arena, Pos hill, Parties parties, Settings settings) {
    id = arena.id();
    game = arena.game();
    seats = arena.seats();
    this.hill = hill;
    this.parties = parties;
    this.settings = settings;
  }

  Arena asReported() {
    return new Arena(id, game, seats, isPlaying() ? Arena.State.PLAYING : Arena.State.OPEN, playerIds());
  }

  boolean isPlaying() {
    return phase == Phase.ROUND;
  }

  boolean has(Player player) {
    return ticksOnHill.containsKey(player);
  }

  /** Whether the player may enter. Seats that are held for other players count as taken. */
  boolean hasSeatFor(Player player) {
    var awaited = awaitedIds();
    int reserved = awaited.contains(player.getUuid()) ? 0 : awaited.size();
    return !isPlaying() && ticksOnHill.size() + reserved < seats;
  }

  void add(Player player) {
    ticksOnHill.put(player, 0);
    moveToStart(player);
    player.sendMessage("You are in the waiting room of " + id + ".");
  }

  void remove(Player player) {
    ticksOnHill.remove(player);
    if (player.isOnline()) player.teleport(World.HALL);
  }

  /** Advances by one tick. Returns the players whose round has just ended, and who are back in the hall. */
  List<Player> tick() {
    ticksLeft = Math.max(0, ticksLeft - 1);
    switch (phase) {
      case WAITING -> {
        if (hasEnoughPlayers()) startCountdown();
      }
      case COUNTDOWN -> {
        if (!hasEnoughPlayers()) stopCountdown();
        // To start while a player is on the way would split that player's party.
        else if (ticksLeft == 0 && awaitedIds().isEmpty()) startRound();
      }
      case ROUND -> {
        if (ticksLeft == 0 || ticksOnHill.isEmpty()) return endRound();
        ticksOnHill.replaceAll((player, ticks) -> player.getPosition().distance(hill) < 1 ? ticks + 1 : ticks);
      }
    }
    return List.of();
  }

  private boolean hasEnoughPlayers() {
    return ticksOnHill.size() >= Math.clamp(settings.minPlayers(), 1, seats);
  }

  private void startCountdown() {
    begin(Phase.COUNTDOWN, settings.countdownSeconds());
    announce("The round in " + id + " starts in " + settings.countdownSeconds() + " s.");
  }

  private void stopCountdown() {
    phase = Phase.WAITING;
    announce("Waiting for more players in " + id + ".");
  }

  private void startRound() {
    begin(Phase.ROUND, settings.roundSeconds());
    ticksOnHill.keySet().forEach(this::moveToStart);
    var names = ticksOnHill.keySet().stream().map(Player::getUsername).collect(joining(", "));
    announce("The round in " + id + " has started: " + names + ".");
    announce("Stand on the gold block, and knock the others off it.");
  }

  private List<Player> endRound() {
    phase = Phase.WAITING;
    var players = List.copyOf(ticksOnHill.keySet());
    if (players.isEmpty()) return players;
    var best = Collections.max(ticksOnHill.entrySet(), Map.Entry.comparingByValue());
    var winner = best.getValue() == 0 ? "Nobody" : best.getKey().getUsername();
    announce("The round in " + id + " is over. " + winner + " wins.");
    players.forEach(this::remove);
    return players;
  }

  private void begin(Phase next, int seconds) {
    phase = next;
    ticksLeft = seconds * SERVER_TICKS_PER_SECOND;
  }

  private Set<UUID> playerIds() {
    return ticksOnHill.keySet().stream().map(Player::getUuid).collect(toSet());
  }

  /** The players for whom a seat is held here, and who have not entered yet. */
  private List<UUID> awaitedIds() {
    var seated = playerIds();
    return parties.holdsOf(id).stream().map(Hold::playerId).filter(playerId -> !seated.contains(playerId)).toList();
  }

  private void moveToStart(Player player) {
    player.teleport(hill.sub(0, 1, SPAWN_DISTANCE));
  }

  private void announce(String line) {
    ticksOnHill.keySet().forEach(player -> player.sendMessage(line));
  }
}
