package quelea.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest extends NetworkTest {
  @Test
  void a_command_whose_answer_is_lost_is_repeated_under_its_key_and_runs_once() {
    start(CALM);
    var ada = login("Ada");
    gateway.onNext(COMMAND, request -> {
      gateway.deliver(request);
      ada.locale = Locale.GERMAN;
    });
    ada.types("/party create");

    ada.reads("You started a party.");
    var keys = gateway.seen(COMMAND).stream().map(request -> request.header("Idempotency-Key")).toList();
    assertThat(keys).hasSize(2).containsOnly(keys.get(0));
  }

  @Test
  void lines_keep_their_order_when_the_first_must_be_repeated() {
    start(CALM);
    var ada = login("Ada");
    gateway.onNext(COMMAND, first -> {
      gateway.onNext(COMMAND, second -> second.answer(409, "{\"code\":\"request-in-progress\"}"));
      first.answer(503, "");
    });
    var numbers = IntStream.range(0, 10).mapToObj(number -> "Party Ada: " + number).toList();
    ada.types("/party create");
    for (int number = 0; number < 10; number++) ada.types("/party chat " + number);

    ada.reads("Ada: 9");
    assertThat(ada.lines()).filteredOn(line -> line.contains("Ada:")).isEqualTo(numbers);
  }

  @Test
  void a_command_waits_for_the_login_that_is_still_on_its_way() {
    start(CALM);
    gateway.onNext(LOGIN, request -> request.answer(503, ""));
    var ada = login("Ada");
    ada.types("/party create");

    ada.reads("You started a party.");
  }

  @Test
  void without_the_service_players_are_told_so_in_their_language_and_the_log_says_it_once() {
    start(IMPATIENT);
    var ada = login("Ada");
    var bo = login("Bo");
    bo.locale = Locale.forLanguageTag("de-CH");
    gateway.on(COMMAND, request -> request.answer(503, ""));
    ada.types("/party list");
    bo.types("/party list");

    ada.reads(UNAVAILABLE);
    bo.reads("Der Party-Dienst ist gerade nicht erreichbar.");
    assertThat(log.lines())
        .containsOnlyOnce("Running a command failed: the answer was 503 without a problem document");
  }

  @Test
  void a_player_whose_lines_wait_reads_once_that_they_are_being_tried_and_again_in_the_next_outage() {
    start(CALM);
    var ada = login("Ada");
    for (int outages = 1; outages <= 2; outages++) {
      var release = gateway.hold(COMMAND);
      ada.types("/party list");
      ada.types("/party list");
      int linesBefore = 3 * (outages - 1);
      await().until(() -> ada.lines().size() > linesBefore);

      release.run();
      await().until(() -> ada.lines().size() >= linesBefore + 3);
      assertThat(ada.lines().subList(linesBefore, ada.lines().size()))
          .satisfiesExactly(
              line -> assertThat(line).isEqualTo(STILL_TRYING),
              line -> assertThat(line).contains("You are not in a party."),
              line -> assertThat(line).contains("You are not in a party."));
    }
  }

  @Test
  void the_help_names_no_alias_that_this_proxy_lacks() {
    start(CALM);
    var ada = login("Ada");
    ada.types("/party create");
    ada.types("/party help");

    ada.reads("/party chat <message> - Talk to your party");
  }

  @ParameterizedTest
  @CsvSource({"'c,pc,pchat', false, /pc", "'pchat,p', false, /p", "'pchat,p', true, /pchat", "p, true, /party chat"})
  void the_chat_command_is_one_that_works_on_every_server(String words, boolean isShared, String command) {
    var starts = Stream.of(words.split(",")).collect(Collectors.toMap(word -> word, word -> "party Chat"));

    assertThat(new Aliases(starts, isShared ? Pattern.compile("plots") : null).chatCommand()).isEqualTo(command);
  }

  @Test
  void a_line_beyond_those_that_may_wait_is_turned_down_at_once() {
    start(CALM);
    var ada = login("Ada");
    var release = gateway.hold(COMMAND);
    for (int i = 0; i <= Commands.MAX_WAITING; i++) ada.types("/party list");
    assertThat(ada.lines()).singleElement().asString().startsWith(UNAVAILABLE);

    release.run();
    await().until(() -> ada.lines().stream().filter(line -> line.contains("not in a party")).count()
        == Commands.MAX_WAITING);
  }

  @Test
  void a_line_longer_than_the_service_takes_is_answered_like_any_that_is_too_long() {
    start(CALM);
    var ada = login("Ada");
    ada.types("/party create");
    ada.types("/party chat " + "😀".repeat(5000));

    ada.reads("256 characters at most");
  }

  @Test
  void a_permission_counts_from_the_next_command_on() {
    start(CALM);
    var ada = login("Ada");
    ada.types("/party create");
    ada.types("/party public on");
    ada.reads("You do not have permission");

    ada.isAllowed = "quelea.party.public"::equals;
    ada.types("/party public on");
    ada.reads("Your party is now public.");
  }

  @Test
  void completion_offers_the_last_word_and_nothing_when_the_service_is_away() throws Exception {
    start(CALM);
    var ada = login("Ada");
    login(".A+B &C");
    await().until(() -> ada.connection.suggest("/party invite .a+b &").get(), List.of("&C")::equals);

    gateway.on("GET .*/suggestions", request -> request.answer(503, ""));
    assertThat(ada.connection.suggest("/party ").get()).isEmpty();
  }
}
