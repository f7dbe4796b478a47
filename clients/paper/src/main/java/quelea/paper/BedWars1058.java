package quelea.paper;

import com.andrei1058.bedwars.api.BedWars;
import com.andrei1058.bedwars.api.arena.GameState;
import com.andrei1058.bedwars.api.arena.IArena;
import com.andrei1058.bedwars.api.arena.team.ITeamAssigner;
import com.andrei1058.bedwars.api.events.gameplay.TeamAssignEvent;
import com.andrei1058.bedwars.api.events.player.PlayerJoinArenaEvent;
import com.andrei1058.bedwars.api.language.Language;
import com.andrei1058.bedwars.api.language.Messages;
import com.andrei1058.bedwars.api.party.Party;
import java.util.List;
import java.util.function.Consumer;
import org.bukkit.Server;
import org.bukkit.entity.Player;
import org.bukkit.event.EventHandler;
import org.bukkit.event.EventPriority;
import org.bukkit.event.Listener;
import quelea.game.Parties;
import quelea.game.bedwars.BedWarsArena;
import quelea.game.bedwars.BedWarsLink;
import quelea.game.bedwars.BedWarsParties;

/**
 * The adapter for BedWars1058, from which the build derives the other BedWars' adapter. It caches no {@code IArena},
 * since BedWars replaces the object when an arena restarts.
 */
final class BedWars1058 extends BukkitBedWars {
  private final class Adapter extends BedWarsParties<Player> implements Party {
    Adapter() {
      super(parties, BedWars1058.this);
    }
  }

  /** BedWars logs the name of this class. */
  private record QueleaTeams(Consumer<BedWarsArena> assigner) implements ITeamAssigner {
    @Override
    public void assignTeams(IArena arena) {
      assigner.accept(translate(arena));
    }
  }

  record ArenaJoins(BedWarsLink<Player> link) implements Listener {
    @EventHandler(priority = EventPriority.HIGHEST)
    public void onJoin(PlayerJoinArenaEvent event) {
      var player = event.getPlayer();
      if (event.isSpectator() || link.admits(player.getUniqueId(), event.getArena().getArenaName())) return;
      event.setCancelled(true);
      player.sendMessage(PRIVATE_MATCH);
    }
  }

  private static final String DEFAULT_ASSIGNER = "com.andrei1058.bedwars.arena.team.TeamAssigner";

  private final BedWars api;

  BedWars1058(Server server, Parties parties) {
    super("BedWars1058", server, parties);
    api = service(BedWars.class);
  }

  @Override
  public String serverType() {
    return api.getServerType().name();
  }

  @Override
  public List<BedWarsArena> arenas() {
    return api.getArenaUtil().getArenas().stream().map(BedWars1058::translate).toList();
  }

  @Override
  public String arenaOf(Player player) {
    var arena = api.getArenaUtil().getArenaByPlayer(player);
    return arena == null ? null : arena.getArenaName();
  }

  @Override
  public void add(Player player, String arena) {
    api.getArenaUtil().getArenaByName(arena).addPlayer(player, true);
  }

  @Override
  public void remove(Player player) {
    var arena = api.getArenaUtil().getArenaByPlayer(player);
    if (arena.isSpectator(player)) arena.removeSpectator(player, false);
    else arena.removePlayer(player, false);
  }

  @Override
  public void abandon(Player player, String arena) {
    api.getArenaUtil().getArenaByName(arena).abandonGame(player);
  }

  @Override
  public void denyRejoin(Player player) {
    player.sendMessage(Language.getMsg(player, Messages.REJOIN_DENIED));
  }

  @Override
  public void addToTeam(Player player, String arenaName, int index) {
    var arena = api.getArenaUtil().getArenaByName(arenaName);
    var event = new TeamAssignEvent(player, arena.getTeams().get(index), arena);
    player.getServer().getPluginManager().callEvent(event);
    if (event.isCancelled()) return;
    player.closeInventory();
    event.getTeam().addPlayers(player);
  }

  @Override
  public void setTeamAssigner(Consumer<BedWarsArena> assigner) {
    for (var arena : api.getArenaUtil().getArenas()) {
      boolean hasDefault = arena.getTeamAssigner().getClass().getName().equals(DEFAULT_ASSIGNER);
      if (hasDefault) arena.setTeamAssigner(new QueleaTeams(assigner));
    }
  }

  @Override
  public void restoreTeamAssigner() {
    for (var arena : api.getArenaUtil().getArenas()) {
      if (arena.getTeamAssigner() instanceof QueleaTeams) arena.setTeamAssigner(null);
    }
  }

  @Override
  Listener arenaJoins(BedWarsLink<Player> link) {
    return new ArenaJoins(link);
  }

  @Override
  public void startCountdown(String arena) {
    api.getArenaUtil().getArenaByName(arena).changeStatus(GameState.starting);
  }

  @Override
  public void setCountdown(String arena, int seconds) {
    api.getArenaUtil().getArenaByName(arena).getStartingTask().setCountdown(seconds);
  }

  @Override
  public Runnable setPartyAdapter() {
    var earlier = api.getPartyUtil();
    api.setPartyAdapter(new Adapter());
    return () -> api.setPartyAdapter(earlier);
  }

  private static BedWarsArena translate(IArena arena) {
    var countdown = arena.getStartingTask();
    return new BedWarsArena(
        arena.getArenaName(),
        arena.getGroup(),
        arena.getMaxInTeam(),
        arena.getTeams().stream().map(team -> idsOf(team.getMembers())).toList(),
        arena.getStatus().name(),
        countdown == null ? 0 : countdown.getCountdown(),
        arena.getStartTime(),
        idsOf(arena.getPlayers()));
  }
}
