package quelea.example;

import static java.util.stream.Collectors.toSet;
import static net.minestom.server.ServerFlag.SERVER_TICKS_PER_SECOND;

import java.util.ArrayList;
import java.util.List;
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
  private final Arena empty;
  private final Pos hill;
  private final Parties parties;
  private final Settings settings;
  /** In the order in which they entered. */
  private final List<Player> players = new ArrayList<>();
  private Phase phase = Phase.WAITING;
  private int ticksLeft;
  /** The running round, or else the last one. */
  private Round round;
  /** Only the holds say that a match is private, and they end when the party has arrived. So this remembers it. */
  private boolean hasPrivateParty;

  HillArena(Arena empty, Pos hill, Parties parties, Settings settings) {
    id = empty.id();
    game = empty.game();
    this.empty = empty;
    this.hill = hill;
    this.parties = parties;
    this.settings = settings;
  }

  Arena asReported() {
    var report = empty.withPlayers(isPlaying() ? Arena.State.PLAYING : Arena.State.OPEN, playerIds());
    return isPlaying() ? round.addTo(report) : report;
  }

  boolean isPlaying() {
    return phase == Phase.ROUND;
  }

  boolean isPrivate() {
    return hasPrivateParty || parties.holdsOf(id).stream().anyMatch(Hold::isPrivate);
  }

  boolean has(Player player) {
    return players.contains(player);
  }

  /** Whether the player may enter. Seats that are held for other players count as taken. */
  boolean hasSeatFor(Player player) {
    var awaited = awaitedIds();
    if (isPlaying() || playerIds().contains(player.getUuid())) return false;
    if (awaited.contains(player.getUuid())) return players.size() < empty.seats();
    return !isPrivate() && players.size() + awaited.size() < empty.seats();
  }

  boolean takesBack(Player player) {
    return isPlaying() && round.beganWith(player);
  }

  /** Teammates cannot hit each other. Without teams that goes for a party, unless it has come to play by itself. */
  boolean mayHit(Player attacker, Player victim) {
    if (!isPlaying() || !has(victim)) return false;
    if (hasTeams()) return !round.areTeammates(attacker, victim);
    return hasPrivateParty || !parties.inSameParty(attacker.getUuid(), victim.getUuid());
  }

  void add(Player player) {
    hasPrivateParty = isPrivate();
    players.add(player);
    moveToStart(player);
    if (isPlaying()) announce(player.getUsername() + " is back in the round in " + id + ".");
    else player.sendMessage("You are in the waiting room of " + id + ".");
  }

  void remove(Player player) {
    players.remove(player);
    if (players.isEmpty()) hasPrivateParty = false;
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
        if (ticksLeft == 0 || players.isEmpty()) return endRound();
        players.stream().filter(player -> player.getPosition().distance(hill) < 1).forEach(round::score);
      }
    }
    return List.of();
  }

  /** Nobody else will come to a private or a full arena. Any other party would have to fight itself if it is alone. */
  private boolean hasEnoughPlayers() {
    if (hasPrivateParty || players.size() == empty.seats()) return true;
    return players.size() >= Math.max(settings.minPlayers(), 1) && !(hasTeams() && isOneParty());
  }

  private boolean hasTeams() {
    return empty.rules().teamSize().isPresent();
  }

  private boolean isOneParty() {
    var first = players.getFirst().getUuid();
    return players.stream().skip(1).allMatch(other -> parties.inSameParty(first, other.getUuid()));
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
    round = new Round(empty, players, parties);
    players.forEach(this::moveToStart);
    announce("The round in " + id + " has started: " + round.lineUp() + ".");
    announce("Stand on the gold block, and knock the others off it.");
  }

  private List<Player> endRound() {
    phase = Phase.WAITING;
    announce("The round in " + id + " is over. " + round.result());
    var finished = List.copyOf(players);
    finished.forEach(this::remove);
    return finished;
  }

  private void begin(Phase next, int seconds) {
    phase = next;
    ticksLeft = seconds * SERVER_TICKS_PER_SECOND;
  }

  private Set<UUID> playerIds() {
    return players.stream().map(Player::getUuid).collect(toSet());
  }

  /** The players for whom a new seat is held here, and who have not entered yet. */
  private List<UUID> awaitedIds() {
    var seated = playerIds();
    var holds = parties.holdsOf(id).stream().filter(hold -> !hold.isRejoin());
    return holds.map(Hold::playerId).filter(playerId -> !seated.contains(playerId)).toList();
  }

  private void moveToStart(Player player) {
    player.teleport(hill.sub(0, 1, SPAWN_DISTANCE));
  }

  private void announce(String line) {
    players.forEach(player -> player.sendMessage(line));
  }
}
