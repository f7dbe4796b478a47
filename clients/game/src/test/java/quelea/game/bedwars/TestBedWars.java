package quelea.game.bedwars;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import quelea.game.Network.Player;

/** Stands in for BedWars, which needs a real server. It seats whomever it is told to, so all care is the library's. */
final class TestBedWars implements BedWarsPlugin<Player> {
  final Map<UUID, Player> online = new HashMap<>();
  final Map<Player, String> playing = new HashMap<>();
  final Map<Player, String> watching = new HashMap<>();
  /** The match that each player has left, and that BedWars would put them back into. */
  final Map<Player, String> mayRejoin = new HashMap<>();
  final Map<Player, Integer> teamOf = new HashMap<>();
  final List<String> calls = new ArrayList<>();
  private final Map<String, BedWarsArena> arenas = new LinkedHashMap<>();
  String mode = "MULTIARENA";
  boolean cancelsJoins;
  boolean isBroken;
  boolean hasOurAdapter;
  boolean usesTeamAssigners = true;
  int teamSize = 1;
  Consumer<BedWarsArena> assigner;

  void arena(String name, String group, int seats, String status, int countdownSeconds) {
    var teams = Collections.nCopies(seats / teamSize, Set.<UUID>of());
    arenas.put(name, new BedWarsArena(name, group, teamSize, teams, status, countdownSeconds, Instant.EPOCH, null));
  }

  /** Ends the countdown as BedWars does: the assigner runs first, and then the status changes. */
  void startMatch(String name) {
    var arena = arenas.get(name);
    assigner.accept(withPlayers(arena));
    arena(name, arena.group(), arena.seats(), "playing", 0);
  }

  @Override
  public String name() {
    return "BedWars";
  }

  @Override
  public String serverType() {
    return mode.equalsIgnoreCase("BUNGEE_LEGACY") ? "BUNGEE" : mode;
  }

  @Override
  public String configuredServerType() {
    return mode;
  }

  @Override
  public boolean usesTeamAssigners() {
    return usesTeamAssigners;
  }

  @Override
  public UUID idOf(Player player) {
    return player.id;
  }

  @Override
  public Player online(UUID playerId) {
    return online.get(playerId);
  }

  @Override
  public List<BedWarsArena> arenas() {
    if (isBroken) throw new NoSuchMethodError();
    return arenas.values().stream().map(this::withPlayers).toList();
  }

  @Override
  public String arenaOf(Player player) {
    return playing.getOrDefault(player, watching.get(player));
  }

  @Override
  public void add(Player player, String arena) {
    calls.add(player.name + " into " + arena);
    if (!cancelsJoins) playing.put(player, arena);
  }

  @Override
  public void remove(Player player) {
    calls.add(player.name + " out of " + arenaOf(player));
    if (playing.containsKey(player)) mayRejoin.put(player, playing.remove(player));
    watching.remove(player);
  }

  @Override
  public void abandon(Player player, String arena) {
    if (mayRejoin.remove(player, arena)) calls.add(player.name + " gives up " + arena);
  }

  @Override
  public void denyRejoin(Player player) {
    calls.add(player.name + " cannot rejoin");
  }

  @Override
  public void addToTeam(Player player, String arena, int team) {
    teamOf.put(player, team);
  }

  @Override
  public void setTeamAssigner(Consumer<BedWarsArena> assigner) {
    this.assigner = assigner;
  }

  @Override
  public void restoreTeamAssigner() {
    assigner = null;
  }

  @Override
  public void startCountdown(String arena) {
    calls.add(arena + " starts");
    arena(arena, arenas.get(arena).group(), arenas.get(arena).seats(), "starting", 40);
  }

  @Override
  public void setCountdown(String arena, int seconds) {
    calls.add(arena + " back to " + seconds);
  }

  @Override
  public Runnable setPartyAdapter() {
    hasOurAdapter = true;
    return () -> hasOurAdapter = false;
  }

  private BedWarsArena withPlayers(BedWarsArena arena) {
    var teams = IntStream.range(0, arena.teams().size()).mapToObj(team -> idsWith(teamOf, team)).toList();
    return new BedWarsArena(arena.name(), arena.group(), arena.teamSize(), teams, arena.status(),
        arena.countdownSeconds(), arena.startTime(), idsWith(playing, arena.name()));
  }

  private static <T> Set<UUID> idsWith(Map<Player, T> values, T value) {
    return values.keySet().stream()
        .filter(player -> values.get(player).equals(value))
        .map(player -> player.id)
        .collect(Collectors.toSet());
  }
}
