package quelea.paper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.util.List;
import org.bukkit.event.server.PluginDisableEvent;
import org.bukkit.metadata.FixedMetadataValue;
import org.bukkit.plugin.Plugin;
import org.junit.jupiter.api.Test;
import quelea.game.Hold;

class WiringTest extends BukkitTest {
  private <E> List<E> firedAs(Class<E> type) {
    return fired.stream().filter(type::isInstance).map(type::cast).toList();
  }

  @Test
  void a_game_knows_a_party_from_the_join_to_the_quit_even_without_the_stream() throws Exception {
    enable();
    network.formParty(ada, bo);
    loseStream();

    var player = joins(bo);
    assertThat(parties.sizeOf(bo.id)).isEqualTo(2);
    quits(player);

    ticksUntil(() -> !parties.hasParty(bo.id));
  }

  @Test
  void changes_are_events_on_the_main_thread() throws Exception {
    enable();
    offer(open("castle", 2));
    network.formParty(ada, bo);
    ada.types("/party play " + game);

    ticksUntil(() -> firedAs(HoldChangeEvent.class).size() == 2 && !firedAs(PartyChangeEvent.class).isEmpty());
    assertThat(firedAs(HoldChangeEvent.class)).allMatch(HoldChangeEvent::isHeld)
        .extracting(HoldChangeEvent::getHold)
        .containsExactlyInAnyOrder(new Hold(ada.id, "castle"), new Hold(bo.id, "castle"));
    assertThat(firedAs(PartyChangeEvent.class).get(0).getAfter().orElseThrow().size()).isEqualTo(2);
    loseStream();
    ticksUntil(() -> firedAs(StaleChangeEvent.class).stream().anyMatch(StaleChangeEvent::isStale));
  }

  @Test
  void a_player_is_hidden_while_the_vanished_metadata_is_true() {
    enable();
    var player = joins(ada);

    for (boolean isVanished : List.of(true, false)) {
      var value = new FixedMetadataValue(mock(Plugin.class), isVanished);
      when(player.getMetadata("vanished")).thenReturn(List.of(value));
      ticksUntil(() -> ada.isHidden() == isVanished);
    }
  }

  @Test
  void arenas_are_withdrawn_with_their_plugin() {
    enable();
    offer(open("castle", 2));
    var owner = mock(Plugin.class);
    when(owner.getName()).thenReturn("test");
    var disabled = mock(PluginDisableEvent.class);
    when(disabled.getPlugin()).thenReturn(owner);

    fire(disabled);

    ticksUntil(() -> network.games(game).isEmpty());
  }

  @Test
  void arenas_are_withdrawn_when_this_plugin_stops() {
    enable();
    offer(open("castle", 2));

    wiring.stop();

    assertThat(network.games(game)).isEmpty();
  }

  @Test
  void another_plugin_that_does_not_fit_is_named_and_stops_nothing() {
    when(plugins.isPluginEnabled("BedWars2023")).thenReturn(true);

    enable();

    assertThat(logged).contains("WARNING Quelea cannot work with this BedWars2023");
    offer(open("castle", 2));
  }

  @Test
  void without_its_name_a_server_gets_no_parties_and_the_log_says_why() {
    settings.remove("QUELEA_SERVER");

    enable();

    assertThat(parties).isNull();
    assertThat(logged).anyMatch(line -> line.startsWith("SEVERE Quelea is disabled") && line.contains("server"));
  }
}
