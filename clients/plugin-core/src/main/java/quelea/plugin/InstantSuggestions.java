package quelea.plugin;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Pattern;
import quelea.common.Deadline;

/**
 * One player's tab completions, on a proxy without asynchronous tab completion. A response that arrives too late is
 * used for the player's next keystroke.
 */
final class InstantSuggestions {
  private static final Duration KEPT = Duration.ofSeconds(5);

  private record Answer(String line, List<String> texts, Deadline expiry) {
    /** Returns the completions that still match, if the player has only added letters to the same word. */
    List<String> fitting(String typed) {
      int start = line.lastIndexOf(' ') + 1;
      if (expiry.hasPassed() || !typed.startsWith(line) || typed.indexOf(' ', start) >= 0) return List.of();
      // The service also offers a Bedrock player's name for what follows its prefix.
      var fits = Pattern.compile("(?iu)[.*]?" + Pattern.quote(typed.substring(start)));
      return texts.stream().filter(text -> fits.matcher(text).lookingAt()).toList();
    }
  }

  private final Function<String, CompletableFuture<List<String>>> ask;
  private final WaitingTime waitingTime;
  private volatile Answer latest = new Answer("", List.of(), Deadline.now());

  InstantSuggestions(Function<String, CompletableFuture<List<String>>> ask, WaitingTime waitingTime) {
    this.ask = ask;
    this.waitingTime = waitingTime;
  }

  List<String> of(String line) {
    var answer = ask.apply(line).thenApply(texts -> {
      latest = new Answer(line, texts, Deadline.in(KEPT));
      return texts;
    });
    waitingTime.spendOn(answer);
    return answer.getNow(latest.fitting(line));
  }
}
