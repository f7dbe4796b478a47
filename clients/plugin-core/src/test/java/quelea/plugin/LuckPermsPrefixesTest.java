package quelea.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quelea.common.Gateway;

class LuckPermsPrefixesTest extends NetworkTest {
  private final TestLuckPerms luckPerms = new TestLuckPerms();
  private final TestPlayer ada = new TestPlayer(UUID.randomUUID(), "Ada");

  @BeforeEach
  void install() {
    start(CALM);
    var prefixes = new LuckPermsPrefixes<>(luckPerms.api(), TestPlayer.class);
    prefixes.watch(id -> Optional.of(ada), () -> List.of(ada), player -> player.connection.rankChanged());
    ada.prefix = () -> prefixes.of(ada);
  }

  private void adaStartsAParty() {
    login(plugin, ada).types("/party create");
    ada.reads("You started a party.");
  }

  private void adaChatsAs(String sender) {
    ada.shown.clear();
    ada.types("/pc hi");
    await().until(ada::lines, List.of("Party " + sender + ": hi")::equals);
  }

  private List<String> logins() {
    return gateway.seen(LOGIN).stream().map(Gateway.Request::body).toList();
  }

  @BeforeEach
  void watchSingleReports() {
    refuseBatches();
  }

  @Test
  void a_prefix_shows_in_chat_and_is_reported_again_only_when_it_changes() {
    luckPerms.set(ada, "&6[VIP] ");
    adaStartsAParty();
    luckPerms.tellOfUser(ada);
    adaChatsAs("[VIP] Ada");

    luckPerms.set(ada, null);
    luckPerms.tellOfUser(ada);
    adaChatsAs("Ada");
    assertThat(logins()).hasSize(2);
    assertThat(logins().get(1)).contains("\"prefix\":\"\"");
    assertThat(logins()).extracting(body -> body.replaceAll(".*\"connectionId\":\"(.{36}).*", "$1")).satisfies(ids ->
        assertThat(ids.get(1)).isEqualTo(ids.get(0)));
  }

  @Test
  void a_change_of_a_group_or_of_a_context_counts_though_it_is_told_early() {
    luckPerms.set(ada, null);
    adaStartsAParty();
    luckPerms.tellOfGroup();
    luckPerms.set(ada, "[Mod] ");
    await().until(() -> logins().size() == 2);
    adaChatsAs("[Mod] Ada");

    luckPerms.tellOfContext(ada);
    luckPerms.set(ada, "[Builder] ");
    await().until(() -> logins().size() == 3);
    adaChatsAs("[Builder] Ada");
  }

  @Test
  void a_roster_carries_the_longest_prefix_that_the_service_takes() throws Exception {
    luckPerms.set(ada, "😀".repeat(256));
    adaStartsAParty();
    gateway.cutStreams();

    await().until(() -> gateway.seen(ROSTER).stream().anyMatch(roster -> roster.body().contains("\"prefix\"")));
    ada.goTo("game");
    ada.catchesUp();
    assertThat(log.lines()).noneMatch(line -> line.startsWith("Reporting players failed"));
  }

  @Test
  void a_longer_prefix_clears_the_former_one_with_one_warning() {
    luckPerms.set(ada, "[Admin] ");
    adaStartsAParty();
    luckPerms.set(ada, "x".repeat(257));
    luckPerms.tellOfUser(ada);
    luckPerms.tellOfUser(ada);

    adaChatsAs("Ada");
    assertThat(logins()).hasSize(2);
    assertThat(log.lines()).containsOnlyOnce("Rank prefixes of more than 256 characters are left out");
  }

  @Test
  void a_player_whom_LuckPerms_has_not_loaded_is_reported_without_a_prefix() {
    adaStartsAParty();

    assertThat(logins()).singleElement().asString().doesNotContain("prefix");
  }
}
