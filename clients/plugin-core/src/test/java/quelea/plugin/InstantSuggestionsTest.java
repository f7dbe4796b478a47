package quelea.plugin;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class InstantSuggestionsTest {
  private static final List<String> NAMES = List.of("Bea", "Bo", "Bob", ".Bolt");

  private CompletableFuture<List<String>> next = new CompletableFuture<>();

  @Test
  void an_answer_that_comes_in_time_is_waited_for() {
    var suggestions = suggestions(new WaitingTime(ofHours(1), ofHours(1), ofHours(1)));
    next.completeOnTimeout(NAMES, 20, TimeUnit.MILLISECONDS);

    assertThat(suggestions.of("/party invite b")).isEqualTo(NAMES);
  }

  @Test
  void a_late_answer_serves_the_next_key_of_that_word_and_no_other_line() {
    var suggestions = suggestions(new WaitingTime(ofMillis(1), ofHours(1), ofHours(1)));
    assertThat(suggestions.of("/party invite b")).isEmpty();
    next.complete(NAMES);
    next = new CompletableFuture<>();

    assertThat(suggestions.of("/party invite bo")).containsExactly("Bo", "Bob", ".Bolt");
    assertThat(suggestions.of("/party invite bo ")).isEmpty();
    assertThat(suggestions.of("/party invite ")).isEmpty();
    assertThat(suggestions.of("/party kick b")).isEmpty();
  }

  @Test
  void once_the_time_of_a_period_is_spent_nobody_waits() {
    var time = new WaitingTime(ofHours(1), ofMillis(20), ofHours(1));
    assertThat(suggestions(time).of("/party ")).isEmpty();

    // Each further wait of 20 ms would add up to more than a test may take.
    for (int i = 0; i < 10_000; i++) assertThat(suggestions(time).of("/party ")).isEmpty();
    next = completedFuture(NAMES);
    assertThat(suggestions(time).of("/party invite ")).isEqualTo(NAMES);
  }

  @Test
  void a_quick_answer_leaves_its_time_to_the_next() {
    var time = new WaitingTime(ofHours(1), ofHours(1), ofHours(1));
    next = completedFuture(List.of());
    suggestions(time).of("/party invite x");
    next = new CompletableFuture<List<String>>().completeOnTimeout(NAMES, 20, TimeUnit.MILLISECONDS);

    assertThat(suggestions(time).of("/party invite b")).isEqualTo(NAMES);
  }

  private InstantSuggestions suggestions(WaitingTime time) {
    return new InstantSuggestions(line -> next, time);
  }
}
