package quelea.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import quelea.api.PartyChat;

class ChatChecksTest extends NetworkTest {
  private static final String NOT_SENT = "Your message could not be checked, so it was not sent.";

  @BeforeEach
  void startPlugin() {
    start(CALM);
  }

  private TestPlayer leader(String name) {
    var player = login(name);
    player.types("/party create");
    player.reads("You started a party.");
    player.shown.clear();
    return player;
  }

  @Test
  void every_spelling_that_the_service_takes_for_chat_is_filtered() {
    var aliases = new Aliases(Map.of("say", "party CHAT", "p", "party"), null);
    var spellings = new ArrayList<>(List.of(
        "/pc darn", "PC darn", " /P  Chat darn", "/party chat\r\ndarn",
        aliases.lineOf("say", "darn"), aliases.lineOf("p", "\u00a0chat darn")));
    IntStream.rangeClosed(0, 0xffff)
        .filter(code -> Character.isISOControl(code) || Character.isSpaceChar(code) || code == 0xfeff)
        .forEach(code -> spellings.add("/party_chat_darn".replace('_', (char) code)));

    // A player for each, since one would be flooding.
    for (int index = 0; index < spellings.size(); index++) {
      var player = leader("Ada" + index);
      player.isFilteredBy(chat -> chat.setMessage(chat.getMessage().replace("darn", "****")));
      player.types(spellings.get(index));
      await().until(player::lines, List.of("Party Ada" + index + ": ****")::equals);
    }
  }

  @Test
  void what_only_looks_like_chat_is_shown_to_no_listener_and_reaches_no_party() {
    var ada = leader("Ada");
    var heard = new CopyOnWriteArrayList<String>();
    ada.isFilteredBy(chat -> heard.add(chat.getMessage()));
    List.of("/party chat\u200bdarn", "/party\u180echat darn", "/party pc darn", "/pchat darn", "/pc \u3000", "/pc end")
        .forEach(ada::types);

    ada.reads("Ada: end");
    assertThat(heard).containsExactly("end");
    assertThat(ada.lines()).filteredOn(line -> line.startsWith("Party Ada:")).containsExactly("Party Ada: end");
  }

  @Test
  void a_cancelled_or_emptied_line_is_dropped_in_silence_and_a_rewritten_one_stays_chat() {
    var ada = leader("Ada");
    ada.isFilteredBy(chat -> {
      if (chat.getMessage().equals("cancel")) chat.cancel();
      else chat.setMessage(chat.getMessage().equals("empty") ? " \n" : "\n/party disband");
    });
    List.of("/pc cancel", "/pc empty", "/pc rewrite").forEach(ada::types);

    await().until(ada::lines, List.of("Party Ada: /party disband")::equals);
  }

  @Test
  void a_rewritten_line_that_is_too_long_is_answered_like_any_other() {
    var ada = leader("Ada");
    ada.isFilteredBy(chat -> chat.setMessage("x".repeat(5000)));
    ada.types("/pc hi");

    ada.reads("256 characters at most");
  }

  @Test
  void a_line_that_is_repeated_is_shown_to_listeners_once() {
    var ada = leader("Ada");
    var heard = new CopyOnWriteArrayList<String>();
    ada.isFilteredBy(chat -> heard.add(chat.getMessage()));
    gateway.onNext(COMMAND, request -> request.answer(503, ""));
    ada.types("/pc hi");

    ada.reads("Ada: hi");
    assertThat(heard).containsExactly("hi");
  }

  @Test
  void a_listener_that_throws_stops_the_line_and_the_log_does_not_quote_it() {
    var ada = leader("Ada");
    ada.locale = Locale.GERMAN;
    ada.isFilteredBy(chat -> {
      throw new NoClassDefFoundError(chat.getMessage());
    });
    ada.types("/pc darn");

    ada.reads("wurde deshalb nicht gesendet.");
    assertThat(gateway.seen(COMMAND)).hasSize(1);
    assertThat(log.lines()).contains("Showing chat to other plugins failed: a listener threw");
  }

  @Test
  void a_listener_that_hangs_stops_that_line_for_good_and_holds_up_nobody_else() {
    var ada = leader("Ada");
    var bo = leader("Bo");
    var gate = new Semaphore(0);
    ada.isFilteredBy(chat -> gate.acquireUninterruptibly());
    ada.types("/pc darn");
    await().until(gate::hasQueuedThreads);
    bo.catchesUp();
    assertThat(ada.lines()).doesNotContain(NOT_SENT);

    ada.reads(NOT_SENT);
    gate.release(2);
    ada.types("/pc later");
    await().until(ada::lines, List.of(STILL_TRYING, NOT_SENT, "Party Ada: later")::equals);
  }

  @Test
  void a_player_whose_lines_hang_is_soon_turned_down_without_asking_until_one_is_answered() {
    var ada = leader("Ada");
    var hanging = new CopyOnWriteArrayList<CompletableFuture<PartyChat>>();
    ada.listeners = chat -> {
      var answer = new CompletableFuture<PartyChat>();
      hanging.add(answer);
      return answer;
    };
    for (int i = 0; i <= ChatChecks.MAX_UNANSWERED; i++) ada.types("/pc darn");
    await().until(() -> Collections.frequency(ada.lines(), NOT_SENT) == ChatChecks.MAX_UNANSWERED + 1);
    assertThat(ada.lines()).containsOnly(STILL_TRYING, NOT_SENT).containsOnlyOnce(STILL_TRYING);
    assertThat(hanging).hasSize(ChatChecks.MAX_UNANSWERED);

    ada.listeners = CompletableFuture::completedFuture;
    hanging.get(0).complete(new PartyChat("darn"));
    ada.catchesUp();
  }
}
