package quelea.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.network.packet.client.play.ClientInteractEntityPacket;
import net.minestom.server.network.packet.server.common.PluginMessagePacket;
import net.minestom.server.network.packet.server.play.EntityVelocityPacket;
import net.minestom.server.timer.TaskSchedule;
import org.junit.jupiter.api.Test;
import quelea.game.Network.Player;
import quelea.game.QueueOption;
import quelea.minestom.MinestomTest;
import quelea.minestom.TestClient;

class MinigameTest extends MinestomTest {
  private static final String IN_NORTH = "You are in the waiting room of north.";
  private static final String IN_SOUTH = "You are in the waiting room of south.";
  private static final String NORTH_IS_OVER = "The round in north is over. Nobody wins.";
  private static final Pos NORTH_HILL = World.HALL.add(160, 1, 0);

  private final Map<String, String> environment =
      new HashMap<>(Map.of("GAME_COUNTDOWN_SECONDS", "0", "GAME_ROUND_SECONDS", "3600"));

  /** South is an arena of another game, with two seats. */
  private void startWithSeatsInNorth(int seats) {
    startWithNorth(String.valueOf(seats), seats);
  }

  private void startWithTwoTeamsOf(int size) {
    startWithNorth("2x" + size, 2 * size);
  }

  private void startWithNorth(String setting, int seats) {
    environment.put("GAME_ARENAS", "north:" + game + ":" + setting + ",south:other-" + game + ":2");
    startMinestom(() -> Minigame.install(parties, Settings.read(environment)));
    awaitGame(1, seats);
  }

  private TestClient walksIntoNorth(Player player) {
    var client = arrives(player);
    client.types("/join north");
    client.reads(IN_NORTH);
    return client;
  }

  private void plays(Player player, String name) {
    player.types("/party play " + name);
  }

  private static List<String> proxyMessages(TestClient client) {
    return client.received(PluginMessagePacket.class).stream()
        .filter(message -> message.channel().equals("bungeecord:main"))
        .map(message -> new String(message.data(), UTF_8))
        .toList();
  }

  @Test
  void a_party_is_seated_plays_a_round_and_is_sent_to_the_lobby() {
    environment.put("GAME_ROUND_SECONDS", "1");
    startWithSeatsInNorth(2);
    network.formParty(ada, bo);
    plays(ada, game);
    var adaClient = arrives(ada);
    adaClient.reads(IN_NORTH);
    var boClient = arrives(bo);

    for (var client : List.of(adaClient, boClient)) {
      await().until(() -> proxyMessages(client), List.of("\0\7Connect\0\5lobby")::equals);
      assertThat(client.chat()).containsExactly(
          "Welcome to King of the Hill.",
          IN_NORTH,
          "The round in north starts in 0 s.",
          "The round in north has started: Ada, Bo.",
          "Stand on the gold block, and knock the others off it.",
          NORTH_IS_OVER);
    }
  }

  @Test
  void a_round_waits_for_a_member_who_is_on_the_way() throws Exception {
    startWithSeatsInNorth(3);
    network.formParty(ada, bo, cy);
    plays(ada, game);
    var adaClient = arrives(ada);
    adaClient.reads(IN_NORTH);
    arrives(bo).reads("The round in north starts in 0 s.");
    ticks(5);
    arrives(cy);

    adaClient.reads("The round in north has started: Ada, Bo, Cy.");
  }

  @Test
  void a_player_who_walks_in_gets_a_free_seat_but_no_held_one() {
    startWithSeatsInNorth(3);
    network.formParty(ada, bo);
    plays(ada, game);
    await().until(() -> parties.holds().size() == 2);
    walksIntoNorth(cy);
    var diClient = arrives(network.login("Di"));
    diClient.types("/join north");

    diClient.reads("There is no free seat in north.");
  }

  @Test
  void a_party_plays_again_together_round_after_round() {
    environment.putAll(Map.of("GAME_ROUND_SECONDS", "1", "GAME_AFTER_ROUND", "again"));
    startWithSeatsInNorth(2);
    network.formParty(ada, bo);
    plays(ada, game);
    arrives(ada);
    var boClient = arrives(bo);

    await().until(() -> boClient.chat().stream().filter(NORTH_IS_OVER::equals).count() >= 3);
    assertThat(boClient.chat()).noneMatch(line -> line.startsWith("Cannot"));
  }

  @Test
  void only_the_leader_can_type_again_and_takes_the_party_along() {
    environment.putAll(Map.of("GAME_ROUND_SECONDS", "1", "GAME_AFTER_ROUND", "stay"));
    startWithSeatsInNorth(2);
    network.formParty(ada, bo);
    plays(ada, game);
    var adaClient = arrives(ada);
    var boClient = arrives(bo);
    boClient.reads("Type /again to play again.");
    boClient.types("/again");
    boClient.reads("Cannot play again: not-leader.");
    adaClient.types("/again");

    await().until(() -> boClient.chat().stream().filter(IN_NORTH::equals).count() == 2);
  }

  @Test
  void a_player_who_leaves_or_disconnects_frees_the_seat_and_stops_the_countdown() {
    environment.put("GAME_COUNTDOWN_SECONDS", "3600");
    startWithSeatsInNorth(4);
    var adaClient = walksIntoNorth(ada);
    var boClient = walksIntoNorth(bo);
    awaitGame(1, 2);
    boClient.types("/leave");
    adaClient.reads("Waiting for more players in north.");
    awaitGame(1, 3);
    adaClient.disconnect();

    awaitGame(1, 4);
  }

  @Test
  void a_player_who_disconnects_in_the_tick_before_the_round_starts_does_not_stop_the_game() {
    startWithSeatsInNorth(2);
    var adaClient = walksIntoNorth(ada);
    var boClient = arrives(bo);
    MinecraftServer.getSchedulerManager().submitTask(() -> {
      if (!boClient.chat().contains("The round in north starts in 0 s.")) return TaskSchedule.nextTick();
      adaClient.disconnect();
      return TaskSchedule.stop();
    });
    boClient.types("/join north");

    boClient.reads("Waiting for more players in north.");
  }

  @Test
  void a_player_who_leaves_is_not_put_back_while_the_hold_lingers() throws Exception {
    startWithSeatsInNorth(2);
    plays(ada, game);
    await().until(() -> parties.heldArena(ada.id).isPresent());
    gateway.muteStreams();
    var client = arrives(ada);
    client.reads(IN_NORTH);
    client.types("/leave");
    client.reads("You have left north.");
    ticks(5);

    assertThat(parties.heldArena(ada.id)).contains("north");
    assertThat(client.chat()).containsOnlyOnce(IN_NORTH);
  }

  @Test
  void a_round_takes_no_more_players_and_goes_on_without_one_who_asks_for_another_game() {
    startWithSeatsInNorth(3);
    var adaClient = walksIntoNorth(ada);
    walksIntoNorth(bo).reads("The round in north has started: Ada, Bo.");
    plays(ada, "other-" + game);
    adaClient.reads(IN_SOUTH);
    adaClient.types("/join north");

    adaClient.reads("The round in north has begun without you.");
  }

  @Test
  void a_member_stays_in_a_round_that_Quelea_has_not_heard_of_yet() throws Exception {
    startWithSeatsInNorth(2);
    network.formParty(ada, bo);
    var release = gateway.hold(REPORT);
    var boClient = walksIntoNorth(bo);
    walksIntoNorth(cy).reads("The round in north has started: Bo, Cy.");
    arrives(ada);
    plays(ada, "other-" + game);
    await().until(() -> parties.heldArena(bo.id).isPresent());
    ticks(5);

    assertThat(boClient.chat()).doesNotContain(IN_SOUTH);
    release.run();
  }

  @Test
  void a_hit_knocks_back_a_stranger_but_no_fellow_member() throws Exception {
    environment.put("GAME_MIN_PLAYERS", "3");
    startWithSeatsInNorth(3);
    network.formParty(ada, bo);
    plays(ada, game);
    var adaClient = arrives(ada);
    var boClient = arrives(bo);
    var cyClient = walksIntoNorth(cy);
    cyClient.reads("Stand on the gold block, and knock the others off it.");
    hits(adaClient, boClient, cyClient);

    await().until(() -> isKnockedBack(cyClient));
    assertThat(isKnockedBack(boClient)).isFalse();
  }

  /** Ada and Bo are a party, and play against Cy and Di, who are not. Gives their clients in that order. */
  private List<TestClient> twoAgainstTwo() {
    environment.put("GAME_MIN_PLAYERS", "4");
    startWithTwoTeamsOf(2);
    network.formParty(ada, bo);
    plays(ada, game);
    var clients = new ArrayList<TestClient>();
    for (var member : List.of(ada, bo)) {
      clients.add(arrives(member));
      clients.getLast().reads(IN_NORTH);
    }
    for (var solo : List.of(cy, network.login("Di"))) clients.add(walksIntoNorth(solo));
    clients.getLast().reads("The round in north has started: Ada, Bo vs Cy, Di.");
    return clients;
  }

  @Test
  void a_hit_knocks_back_an_opponent_but_no_teammate() throws Exception {
    var clients = twoAgainstTwo();
    hits(clients.get(2), clients.get(3), clients.get(0));

    await().until(() -> isKnockedBack(clients.get(0)));
    assertThat(isKnockedBack(clients.get(3))).isFalse();
  }

  @Test
  void a_team_wins_together() {
    environment.put("GAME_ROUND_SECONDS", "2");
    var clients = twoAgainstTwo();
    clients.getLast().getPlayer().scheduleNextTick(player -> player.teleport(NORTH_HILL));

    clients.getFirst().reads("The round in north is over. Cy, Di win.");
  }

  @Test
  void a_party_waits_for_an_opponent_and_does_not_fight_itself() throws Exception {
    startWithTwoTeamsOf(2);
    network.formParty(ada, bo);
    plays(ada, game);
    arrives(ada).reads(IN_NORTH);
    var boClient = arrives(bo);
    boClient.reads(IN_NORTH);
    ticks(5);
    walksIntoNorth(cy);

    boClient.reads("The round in north has started: Ada, Bo vs Cy.");
  }

  @Test
  void a_player_who_loses_the_connection_rejoins_the_round_and_their_team() throws Exception {
    var clients = twoAgainstTwo();
    ticks(1);
    parties.games().join();
    cy.disconnects();
    clients.get(2).disconnect();
    await().until(() -> parties.game(game).join().orElseThrow().players() == 3);
    cy.logsIn().types("/party rejoin");
    var cyClient = arrives(cy);
    clients.get(0).reads("Cy is back in the round in north.");
    hits(cyClient, clients.get(3), clients.get(0));

    await().until(() -> isKnockedBack(clients.get(0)));
    assertThat(isKnockedBack(clients.get(3))).isFalse();
  }

  @Test
  void a_private_game_starts_with_its_party_keeps_strangers_out_and_is_public_once_it_is_empty() throws Exception {
    environment.putAll(Map.of("GAME_MIN_PLAYERS", "4", "GAME_COUNTDOWN_SECONDS", "3600"));
    startWithTwoTeamsOf(2);
    parties.queue(ada.id, game, QueueOption.PRIVATE).join();
    var adaClient = arrives(ada);
    adaClient.reads("The round in north starts in 3600 s.");
    await().until(parties::holds, List::isEmpty);
    var cyClient = arrives(cy);
    cyClient.types("/join north");
    cyClient.reads("The game in north is private.");
    adaClient.types("/leave");
    adaClient.reads("You have left north.");
    cyClient.types("/join north");

    cyClient.reads(IN_NORTH);
  }

  @Test
  void a_player_who_plays_again_waits_in_the_queue_if_the_game_is_full() {
    environment.put("GAME_MIN_PLAYERS", "1");
    startWithSeatsInNorth(1);
    var adaClient = walksIntoNorth(ada);
    adaClient.types("/leave");
    adaClient.reads("You have left north.");
    var boClient = walksIntoNorth(bo);
    awaitGame(1, 0);
    adaClient.types("/again");
    await().until(() -> parties.ticketOf(ada.id).join().isPresent());
    boClient.types("/leave");

    await().until(() -> adaClient.chat().stream().filter(IN_NORTH::equals).count() == 2);
  }

  private void hits(TestClient attacker, TestClient... victims) throws InterruptedException {
    ticks(2);
    for (var victim : victims) {
      var attack = new ClientInteractEntityPacket.Attack();
      attacker.sends(new ClientInteractEntityPacket(victim.getPlayer().getEntityId(), attack, false));
    }
  }

  private static boolean isKnockedBack(TestClient client) {
    return client.received(EntityVelocityPacket.class).stream()
        .anyMatch(push -> push.entityId() == client.getPlayer().getEntityId() && push.velocity().z() > 0);
  }

  @Test
  void the_player_on_the_hill_wins() {
    environment.put("GAME_ROUND_SECONDS", "2");
    startWithSeatsInNorth(2);
    var adaClient = walksIntoNorth(ada);
    var boClient = walksIntoNorth(bo);
    boClient.reads("Stand on the gold block, and knock the others off it.");
    boClient.getPlayer().scheduleNextTick(player -> player.teleport(NORTH_HILL));

    adaClient.reads("The round in north is over. Bo wins.");
  }

  @Test
  void a_lobby_offers_no_arenas_and_sends_players_only_to_the_servers_on_its_menu() {
    startMinestom(() -> Minigame.install(parties, Settings.read(Map.of("GAME_MENU", "hill-1"))));
    var client = arrives(ada);
    client.types("/goto staff");
    client.types("/goto hill-1");

    await().until(() -> proxyMessages(client), List.of("\0\7Connect\0\6hill-1")::equals);
    assertThat(client.chat()).contains("You cannot go there from here.");
    assertThat(gateway.seen(REPORT)).isEmpty();
  }
}
