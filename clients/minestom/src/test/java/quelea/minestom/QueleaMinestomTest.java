package quelea.minestom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.Event;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import org.junit.jupiter.api.Test;
import quelea.game.Hold;
import quelea.game.Manual;
import quelea.game.Parties;
import quelea.game.Party;

class QueleaMinestomTest extends MinestomTest {
  private void startEmptyWorld() {
    startMinestom(() -> {
      var instance = MinecraftServer.getInstanceManager().createInstanceContainer();
      instance.viewDistance(1);
      events.addListener(AsyncPlayerConfigurationEvent.class, event -> event.setSpawningInstance(instance));
    });
  }

  /** What a game's listener notes at each such event. */
  private <E extends Event, T> List<T> noted(Class<E> type, Function<E, T> note) {
    var notes = new CopyOnWriteArrayList<T>();
    events.addListener(type, event -> notes.add(note.apply(event)));
    return notes;
  }

  @Test
  void a_game_knows_a_party_from_the_spawn_to_the_disconnect_even_without_the_stream() throws Exception {
    startEmptyWorld();
    network.formParty(ada, bo);
    loseStream();
    var atSpawn = noted(PlayerSpawnEvent.class, event -> parties.sizeOf(event.getPlayer().getUuid()));
    var atDisconnect = noted(PlayerDisconnectEvent.class, event -> parties.sizeOf(event.getPlayer().getUuid()));
    var client = arrives(bo);
    await().until(() -> atSpawn, List.of(2)::equals);
    client.disconnect();

    await().until(() -> atDisconnect, List.of(2)::equals);
    await().until(() -> !parties.hasParty(bo.id));
  }

  @Test
  void the_hub_of_the_manual_greets_a_member() throws Exception {
    startEmptyWorld();
    Manual.compile("minestom.md", "Hub", folder).getMethod("greet", Parties.class).invoke(null, parties);
    network.formParty(ada, bo);

    await().until(arrives(bo)::chat, List.of("You are with Ada")::equals);
  }

  @Test
  void a_player_gets_in_while_the_service_is_down() throws Exception {
    startEmptyWorld();
    network.formParty(ada, bo);
    loseStream();
    gateway.on("POST .*/lookup", request -> request.answer(503, ""));

    assertThat(arrives(bo).isOnline()).isTrue();
    assertThat(parties.hasParty(bo.id)).isFalse();
  }

  @Test
  void changes_are_events_on_the_tick_thread() throws Exception {
    startEmptyWorld();
    var sizes = noted(PartyChangeEvent.class, event -> event.after().map(Party::size).orElse(0));
    var holds = noted(HoldChangeEvent.class, event -> event);
    var threads = noted(HoldChangeEvent.class, _ -> Thread.currentThread().getName());
    var staleness = noted(StaleChangeEvent.class, StaleChangeEvent::isStale);
    offer(open("castle", 2));
    network.formParty(ada, bo);
    ada.types("/party play " + game);

    await().until(() -> sizes.contains(2) && threads.size() == 2);
    assertThat(holds).containsExactlyInAnyOrder(
        new HoldChangeEvent(new Hold(ada.id, "castle"), true), new HoldChangeEvent(new Hold(bo.id, "castle"), true));
    assertThat(threads).containsOnly(MinecraftServer.THREAD_NAME_TICK_SCHEDULER);
    loseStream();
    await().until(() -> staleness.contains(true));
  }

  @Test
  void a_whole_server_is_a_drop_in_arena_with_a_seat_for_each_player() {
    settings.putAll(Map.of("QUELEA_DROP_IN_GAME", game, "QUELEA_DROP_IN_SEATS", "3"));
    startEmptyWorld();
    awaitGame(1, 3);
    var client = arrives(ada);
    awaitGame(1, 2);
    client.disconnect();

    awaitGame(1, 3);
  }

  @Test
  void a_server_that_stops_withdraws_its_arenas() throws Exception {
    startEmptyWorld();
    offer(open("castle", 2));
    stopMinestom();

    assertThat(network.games(game)).isEmpty();
  }

  @Test
  void without_its_name_a_server_gets_no_parties() {
    MinecraftServer.init();

    assertThat(QueleaMinestom.start(folder, Map.of("QUELEA_URL", gateway.url()))).isEmpty();
  }
}
