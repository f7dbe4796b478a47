package quelea.paper;

import com.andrei1058.bedwars.api.BedWars;
import com.andrei1058.bedwars.api.arena.GameState;
import com.andrei1058.bedwars.api.arena.IArena;
import com.andrei1058.bedwars.api.party.Party;
import java.util.List;
import org.bukkit.Server;
import org.bukkit.entity.Player;
import quelea.game.Parties;
import quelea.game.bedwars.BedWarsArena;
import quelea.game.bedwars.BedWarsParties;

/**
 * The adapter for BedWars1058. It caches no {@code IArena}, since BedWars replaces the object when an arena restarts.
 */
final class BedWars1058 extends BukkitBedWars {
  private final class Adapter extends BedWarsParties<Player> implements Party {
    Adapter() {
      super(parties, BedWars1058.this);
    }
  }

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
        arena.getMaxPlayers(),
        arena.getStatus().name(),
        countdown == null ? 0 : countdown.getCountdown(),
        idsOf(arena.getPlayers()));
  }
}
