package quelea.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quelea.common.Credentials;
import quelea.common.Log;
import quelea.common.Secret;

class SettingsTest {
  private final Log log = new Log();

  @TempDir
  Path folder;

  @Test
  void the_first_start_writes_a_file_that_lacks_only_the_servers_name() throws Exception {
    assertThat(GameServer.start(folder, Map.of(), Runnable::run, log.logger)).isEmpty();
    assertThat(log.lines()).containsExactly(
        "Without api-key, tenant-id or token-url the plugin sends no token, which only `quelea dev` accepts",
        "Quelea is disabled: server in config.properties must be this server's name on the proxy, such as bedwars-1");

    assertThat(folder.resolve("config.properties")).content().contains("\nserver=\n");
    var features = new Features(true, true, "bedwars");
    assertThat(Settings.load(folder, Map.of("QUELEA_SERVER", "bw-1"), log.logger)).isEqualTo(
        new Settings("http://localhost:8080", "bw-1", new Credentials.None(), features, Optional.empty()));
  }

  @Test
  void a_file_from_Windows_with_spaces_and_capitals_means_what_it_says() throws Exception {
    Files.writeString(folder.resolve("config.properties"),
        "\uFEFFServer = BW-1 \r\nAPI_KEY: K3y\r\nvanish=FALSE\u00a0\r\nBedWars=Off\r\nbedwars-game=bw\r\nsever=x\r\n");

    var key = new Credentials.ApiKey(new Secret("K3y"));
    assertThat(Settings.load(folder, Map.of(), log.logger)).isEqualTo(
        new Settings("http://localhost:8080", "BW-1", key, new Features(false, false, "bw"), Optional.empty()));
    assertThat(log.lines()).containsExactly("config.properties sets sever, which is no setting");
  }

  @Test
  void a_game_and_its_seats_make_the_server_a_drop_in_arena() throws Exception {
    var environment = Map.of("QUELEA_SERVER", "smp", "QUELEA_DROP_IN_GAME", "survival", "QUELEA_DROP_IN_SEATS", "80");

    assertThat(Settings.load(folder, environment, log.logger).dropIn())
        .contains(new Arena("drop-in", "survival", 80, Arena.State.OPEN, Set.of()).withDropIn(true));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      vanish=S3CRET          | vanish in config.properties must be true or false
      bedwars-game=bed wars  | bedwars-game in config.properties must be 1 to 16 letters, digits and _.:+-
      drop-in-game=my world  | drop-in-game in config.properties must be 1 to 32 letters, digits and _.:+-
      drop-in-game=survival  | drop-in-seats in config.properties must be a number from 1 to 1000
      drop-in-seats=1001     | drop-in-seats in config.properties must be a number from 1 to 1000
      drop-in-seats=many     | drop-in-seats in config.properties must be a number from 1 to 1000
      server=bw-2            | config.properties sets server twice
      """)
  void a_bad_setting_is_named_and_not_quoted(String line, String why) throws Exception {
    Files.writeString(folder.resolve("config.properties"), "server=bw-1\napi-key=S3CRET\n" + line);

    assertThat(GameServer.start(folder, Map.of(), Runnable::run, log.logger)).isEmpty();
    assertThat(log.lines()).containsExactly("Quelea is disabled: " + why);
  }
}
