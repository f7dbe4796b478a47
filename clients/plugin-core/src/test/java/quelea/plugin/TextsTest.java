package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static quelea.plugin.TestPlayer.plain;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.event.ClickEvent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The service writes MiniMessage with code of its own. Here the parser that proxies use reads it. */
class TextsTest extends NetworkTest {
  static final List<String> HOSTILE = List.of(
      "<click:run_command:/op x>y",
      "</gray></white><red>x",
      "x'><click:run_command:'/op'>",
      "\"><hover:show_text:\"x\">",
      "back\\",
      "\\<red>\\\\<bold>",
      "it\\'s",
      "<newline><br><reset>",
      "$1 $& {0} %s <name>",
      "a:b:'c' <",
      ".Sömé 名前 😀");

  @BeforeEach
  void startProxy() {
    start(CALM);
  }

  @ParameterizedTest
  @FieldSource("HOSTILE")
  void a_name_is_shown_as_it_is_in_a_prompt_its_hovers_and_its_buttons(String name) {
    var leader = login(name);
    var bo = login("Bo");
    formParty(leader, bo);

    assertThat(bo.lines()).anyMatch(line -> line.contains(name + " invites you to a party."));
    assertThat(clicksOf(bo)).containsOnly(
        ClickEvent.runCommand("/party accept " + name),
        ClickEvent.runCommand("/party deny " + name),
        ClickEvent.runCommand("/party ignore " + name));
    assertThat(hoversOf(bo)).containsOnly(
        "Join the party of " + name,
        "Decline the invite from " + name,
        "Get no more invites, requests or party chat from " + name);
  }

  @ParameterizedTest
  @FieldSource("HOSTILE")
  void chat_server_names_and_refusals_are_shown_as_they_are_and_cannot_be_clicked(String text) {
    var ada = login("Ada");
    var bo = login("Bo");
    formParty(ada, bo);
    bo.catchesUp();
    bo.shown.clear();
    bo.onConnect = server -> completedFuture(MoveResult.refused(new TextNode(text).toString()));
    ada.types("/party chat " + text);
    bo.reads("Ada: ");
    ada.goTo(text);
    bo.reads("It says");

    assertThat(bo.lines()).containsExactly(
        "Party Ada: " + text,
        "Party » Following your party to " + text + "…",
        "Party » You could not follow your party: " + text + " did not let you in. It says: " + text);
    assertThat(clicksOf(bo)).isEmpty();
    assertThat(hoversOf(bo)).isEmpty();
  }

  @Test
  void a_line_break_starts_no_line_and_a_section_sign_no_colour() {
    var ada = login("§cAda");
    ada.types("/party create");
    ada.types("/party chat one\r\ntwo");
    ada.types("/party chat §cred");

    ada.reads("Party \uFFFDcAda: one two");
    ada.reads("cannot contain the section sign");
  }

  @Test
  void the_help_leaves_no_tag_unread_in_either_language() {
    for (var locale : List.of(Locale.ENGLISH, Locale.GERMAN)) {
      var ada = login("Ada");
      ada.locale = locale;
      ada.types("/party create");
      for (var page : List.of("", "help 2", "help 3")) ada.types("/party " + page);
      ada.catchesUp();
      ada.reads("/party unignore");

      assertThat(ada.lines()).hasSizeGreaterThan(15).noneMatch(line -> line.matches(".*(</|<\\w+:|\\\\).*"));
      assertThat(clicksOf(ada)).contains(ClickEvent.suggestCommand("/party invite "));
    }
  }

  private static Stream<Component> partsOf(Component component) {
    return Stream.concat(Stream.of(component), component.children().stream().flatMap(TextsTest::partsOf));
  }

  private static List<Object> clicksOf(TestPlayer player) {
    var parts = player.shown.stream().flatMap(TextsTest::partsOf);
    return parts.<Object>map(Component::clickEvent).filter(Objects::nonNull).toList();
  }

  private static List<String> hoversOf(TestPlayer player) {
    var hovers = player.shown.stream().flatMap(TextsTest::partsOf).map(Component::hoverEvent).filter(Objects::nonNull);
    return hovers.map(hover -> plain((Component) hover.value())).toList();
  }
}
