package quelea.velocity;

import static com.velocitypowered.api.event.connection.DisconnectEvent.LoginStatus.SUCCESSFUL_LOGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.velocitypowered.api.command.CommandSource;
import com.velocitypowered.api.event.connection.DisconnectEvent;
import com.velocitypowered.api.event.player.KickedFromServerEvent;
import com.velocitypowered.api.event.player.PlayerSettingsChangedEvent;
import com.velocitypowered.api.proxy.ConnectionRequestBuilder.Status;
import com.velocitypowered.api.proxy.player.PlayerSettings;
import java.util.List;
import java.util.Locale;
import net.kyori.adventure.text.Component;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueleaVelocityTest extends ProxyTest {
  @Test
  void an_alias_runs_and_completes_for_players_only() throws Exception {
    startWithParty();
    types(ada, "pc two  spaces");

    bo.reads("Ada: two  spaces");
    await().until(() -> completions("party kick B"), List.of("party kick Bo")::equals);
    assertThat(commands.getRoot().getChild("party").canUse(mock(CommandSource.class))).isFalse();
  }

  @Test
  void a_shared_word_is_left_to_a_server_that_has_it_too() throws Exception {
    startWithParty();
    bo.arrivesOn("plots");

    assertThat(commands.getRoot().getChild("p")).matches(p -> p.canUse(ada.proxied) && !p.canUse(bo.proxied));
    assertThat(commands.getRoot().getChild("party").canUse(bo.proxied)).isTrue();
  }

  @Test
  void another_plugin_rewrites_and_cancels_chat() throws Exception {
    startWithParty();
    chatListener = chat -> {
      if (chat.getMessage().equals("spam")) chat.cancel();
      else chat.setMessage("****");
    };
    types(ada, "party chat spam");
    types(ada, "party chat darn");

    bo.reads("Ada: ****");
    assertThat(bo.lines).noneMatch(line -> line.contains("spam"));
  }

  @Test
  void a_follower_who_is_refused_reads_the_reason_and_the_leader_reads_who() throws Exception {
    startWithParty();
    ada.arrivesOn("game");

    bo.isSentTo("game").endsIn(Status.SERVER_DISCONNECTED, Component.text("Not whitelisted"));

    bo.reads("Not whitelisted");
    ada.reads("Left behind on the way to game: Bo");
  }

  @Test
  void a_follower_is_told_of_a_server_that_this_proxy_does_not_know() throws Exception {
    startWithParty();
    ada.arrivesOn("nowhere");

    bo.reads("does not know");
  }

  @Test
  void a_leader_who_is_redirected_after_a_kick_takes_nobody_along() throws Exception {
    startWithParty();
    var fallback = KickedFromServerEvent.RedirectPlayer.create(TestPlayer.server("limbo").orElseThrow());
    events.onKick(new KickedFromServerEvent(ada.proxied, TestPlayer.server("lobby").orElseThrow(), null, false, fallback));
    ada.arrivesOn("limbo");
    ada.arrivesOn("lobby-2");

    bo.isSentTo("lobby-2");
    assertThat(bo.lines).noneMatch(line -> line.contains("limbo"));
  }

  @Test
  void a_change_of_language_and_a_disconnect_are_reported() throws Exception {
    startWithParty();
    ada.locale = Locale.GERMANY;
    events.onSettings(new PlayerSettingsChangedEvent(ada.proxied, mock(PlayerSettings.class)));
    events.onDisconnect(new DisconnectEvent(bo.proxied, SUCCESSFUL_LOGIN));

    ada.reads("Bo hat die Party verlassen");
  }

  @ParameterizedTest
  @CsvSource({"50, true, true", "50, false, false", "0, true, false"})
  void the_log_warns_if_quick_commands_go_to_game_servers(int limitMs, boolean forwards, boolean warns) throws Exception {
    when(proxy.getConfiguration().getCommandRatelimit()).thenReturn(limitMs);
    when(proxy.getConfiguration().isForwardCommandsIfRateLimited()).thenReturn(forwards);

    start("url=" + service.url());

    assertThat(logged.stream().anyMatch(line -> line.contains("forward-commands-if-rate-limited = false"))).isEqualTo(warns);
  }

  @Test
  void with_a_bad_setting_nothing_is_registered() throws Exception {
    start("url=not a url");

    assertThat(logged).anyMatch(line -> line.startsWith("Quelea is disabled"));
    assertThat(commands.getRoot().getChildren()).isEmpty();
  }

  private List<String> completions(String line) {
    var found = commands.getCompletionSuggestions(commands.parse(line, ada.proxied)).join().getList();
    return found.stream().map(each -> each.apply(line)).toList();
  }
}
