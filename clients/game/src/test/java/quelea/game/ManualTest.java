package quelea.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

/** Compiles the classes that docs/java-library.md shows, and runs them. */
class ManualTest extends ServerTest {
  @TempDir
  Path folder;

  private Class<?> example(String name) throws Exception {
    return Manual.compile("java-library.md", name, folder);
  }

  private static Object call(Object target, String name, Object... arguments) throws Exception {
    for (var method : target.getClass().getMethods()) {
      if (method.getName().equals(name)) return method.invoke(target, arguments);
    }
    throw new NoSuchMethodException(name);
  }

  @Test
  void the_game_seats_a_party_and_waits_for_its_last_member() throws Exception {
    start();
    var spleef = example("Spleef").getConstructor(Parties.class).newInstance(parties);
    await().until(() -> network.games("spleef"), List.of(new Game("spleef", 1, 8))::equals);
    network.formParty(ada, bo, cy);
    assertThat(((CompletableFuture<?>) call(spleef, "queue", bo.id)).join()).isEqualTo("Sorry: not-leader");
    assertThat(((CompletableFuture<?>) call(spleef, "queue", ada.id)).join()).isEqualTo("Off to pit");

    for (var player : List.of(ada, bo, cy)) {
      assertThat(call(spleef, "tryToStart")).isEqualTo(false);
      server.loggingIn(player.id).join();
      call(spleef, "joined", player.id);
      player.movesTo(here);
    }
    assertThat(call(spleef, "mayHit", ada.id, bo.id)).isEqualTo(false);
    assertThat(call(spleef, "mayHit", ada.id, UUID.randomUUID())).isEqualTo(true);
    await().until(() -> call(spleef, "tryToStart").equals(true));
    await().until(() -> network.games("spleef"), List.of(new Game("spleef", 1, 0))::equals);
  }

  @Test
  void a_sign_tells_a_player_their_place_while_doubles_are_played_in_the_only_arena() throws Exception {
    start();
    var di = network.login("Di");
    network.formParty(ada, bo);
    ada.movesTo(here);
    awaitParty(ada, "Ada", "Bo");
    var startMatch = example("Doubles").getMethod("start", Parties.class, Set.class);
    var clicked = example("JoinSign").getMethod("clicked", Parties.class, UUID.class, String.class);

    var teams = (List<?>) startMatch.invoke(null, parties, Set.of(ada.id, bo.id, cy.id));
    assertThat(teams).hasSize(2).last().isEqualTo(List.of(cy.id));
    assertThat(((CompletableFuture<?>) clicked.invoke(null, parties, di.id, "doubles")).join())
        .isEqualTo("You are number 1");
  }

  @Test
  void a_server_of_another_kind_knows_a_party_at_the_join() throws Exception {
    var constructor = example("Lobby").getConstructor(Path.class, Executor.class, Logger.class);
    Files.writeString(folder.resolve("config.properties"), "server=hub\nurl=" + service.url());
    network.formParty(ada, bo);

    try (var lobby = (AutoCloseable) constructor.newInstance(folder, mainThread, log.logger)) {
      call(lobby, "preLogin", bo.id);
      assertThat(call(lobby, "join", bo.id)).isEqualTo("You are with Ada");
      call(lobby, "quit", bo.id);
      await().until(() -> log.lines().contains("Parties are up to date"));
    }
  }
}
