package quelea.game.bedwars;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import quelea.game.Network.Player;

/** Stands in for BedWars, which needs a real server. It seats whomever it is told to, so all care is the library's. */
final class TestBedWars implements BedWarsPlugin<Player> {
  final Map<UUID, Player> online = new HashMap<>();
  final Map<Player, String> playing = new HashMap<>();
  final Map<Player, String> watching = new HashMap<>();
  /** The match that each player has left, and that BedWars would put them back into. */
  final Map<Player, String> mayRejoin = new HashMap<>();
  final List<String> calls = new ArrayList<>();
  private final Map<String, BedWarsArena> arenas = new LinkedHashMap<>();
  String mode = "MULTIARENA";
  boolean cancelsJoins;
  boolean isBroken;
  boolean hasOurAdapter;

  void arena(String name, String group, int seats, String status, int countdownSeconds) {
    arenas.put(name, new BedWarsArena(name, group, seats, status, countdownSeconds, null));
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
    var ids = playing.keySet().stream()
        .filter(player -> playing.get(player).equals(arena.name()))
        .map(player -> player.id)
        .collect(Collectors.toSet());
    return new BedWarsArena(arena.name(), arena.group(), arena.seats(), arena.status(), arena.countdownSeconds(), ids);
  }
}
