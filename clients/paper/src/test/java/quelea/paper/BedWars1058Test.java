package quelea.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.RETURNS_DEEP_STUBS;
import static org.mockito.Mockito.atLeastOnce;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import com.andrei1058.bedwars.api.BedWars;
import com.andrei1058.bedwars.api.arena.GameState;
import com.andrei1058.bedwars.api.arena.IArena;
import com.andrei1058.bedwars.api.arena.team.ITeam;
import com.andrei1058.bedwars.api.events.player.PlayerJoinArenaEvent;
import com.andrei1058.bedwars.api.party.Party;
import com.andrei1058.bedwars.api.server.ServerType;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import org.bukkit.configuration.file.YamlConfiguration;
import org.bukkit.entity.Player;
import org.bukkit.plugin.Plugin;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quelea.game.QueueOption;

/** BedWars has one arena, of two teams of two. The library's own tests have the rules. */
class BedWars1058Test extends BukkitTest {
  private final BedWars api = mock(BedWars.class, RETURNS_DEEP_STUBS);
  private final IArena arena = mock(IArena.class, RETURNS_DEEP_STUBS);
  private final List<Player> seated = new ArrayList<>();
  private final Party builtIn = mock(Party.class);
  private Party adapter = builtIn;

  @BeforeEach
  void installBedWars() {
    var plugin = mock(Plugin.class);
    when(plugin.getConfig()).thenReturn(new YamlConfiguration());
    when(plugins.getPlugin("BedWars1058")).thenReturn(plugin);
    when(plugins.isPluginEnabled("BedWars1058")).thenReturn(true);
    when(services.load(BedWars.class)).thenReturn(api);
    when(api.getServerType()).thenReturn(ServerType.MULTIARENA);
    when(api.getPartyUtil()).thenAnswer(call -> adapter);
    doAnswer(call -> adapter = call.getArgument(0)).when(api).setPartyAdapter(any());
    when(api.getArenaUtil().getArenas()).thenReturn(new LinkedList<>(List.of(arena)));
    when(api.getArenaUtil().getArenaByName("castle")).thenReturn(arena);
    when(api.getArenaUtil().getArenaByPlayer(any()))
        .thenAnswer(call -> seated.contains(call.<Player>getArgument(0)) ? arena : null);
    when(arena.getArenaName()).thenReturn("castle");
    when(arena.getGroup()).thenReturn("Default");
    when(arena.getMaxInTeam()).thenReturn(2);
    when(arena.getTeams()).thenReturn(List.of(mock(ITeam.class), mock(ITeam.class)));
    when(arena.getStatus()).thenReturn(GameState.waiting);
    when(arena.getPlayers()).thenReturn(seated);
    when(arena.addPlayer(any(), eq(true))).thenAnswer(call -> seated.add(call.getArgument(0)));
    enable();
    ticksUntil(() -> adapter != builtIn && !network.games(game).isEmpty());
    network.formParty(ada, bo);
  }

  @Test
  void a_party_that_plays_is_seated_and_BedWars_knows_its_leader() {
    awaitGame(1, 4);
    ada.types("/party play " + game);
    var players = List.of(joins(ada), joins(bo));

    ticksUntil(() -> seated.containsAll(players));

    assertThat(adapter.getOwner(players.get(1))).isEqualTo(players.get(0));
    assertThat(adapter.getMembers(players.get(0))).containsExactlyInAnyOrderElementsOf(players);
    assertThat(logged).noneMatch(line -> !line.startsWith("INFO") && line.contains("BedWars"));
  }

  @Test
  void a_private_arena_starts_with_its_party_and_keeps_a_stranger_out() {
    parties.queue(ada.id, game, QueueOption.PRIVATE).join();
    var players = List.of(joins(ada), joins(bo));
    ticksUntil(() -> seated.containsAll(players) && parties.holds().isEmpty());

    var stranger = joinsArena(joins(cy), false);
    var spectator = joinsArena(joins(cy), true);

    verify(stranger).setCancelled(true);
    verify(spectator, never()).setCancelled(true);
    verify(arena, atLeastOnce()).changeStatus(GameState.starting);
  }

  @Test
  void BedWars_gets_its_own_parties_back_when_the_plugin_stops() {
    wiring.stop();

    assertThat(adapter).isSameAs(builtIn);
    assertThat(network.games(game)).isEmpty();
  }

  private PlayerJoinArenaEvent joinsArena(Player player, boolean isSpectator) {
    var event = mock(PlayerJoinArenaEvent.class);
    when(event.getPlayer()).thenReturn(player);
    when(event.getArena()).thenReturn(arena);
    when(event.isSpectator()).thenReturn(isSpectator);
    return fire(event);
  }
}
