package quelea.plugin;

import java.util.Optional;
import java.util.regex.Pattern;

/** Detects party chat in a command line. Must match the service's parser, {@code api/players/parse-line.ts}. */
final class ChatLine {
  /**
   * What JavaScript's {@code \s} matches once control characters have become spaces. Java's {@code \s} matches less.
   */
  private static final String SPACE = "[\\p{Zs}\\uFEFF]";
  private static final Pattern COMMAND = Pattern.compile(
      "_*+/?(?:pc|(?:party|p)_++chat)_".replace("_", SPACE), Pattern.CASE_INSENSITIVE);
  private static final Pattern BREAK = Pattern.compile("\\r\\n|[\\p{Cc}\\u2028\\u2029]");
  private static final Pattern HALF_CHARACTER = Pattern.compile("\\p{Cs}");
  private static final Pattern MARGINS = Pattern.compile("^_++|(?<!_)_++$".replace("_", SPACE));

  private ChatLine() {}

  /** Returns the chat message in a command line. Empty if the line is another command, or the message is blank. */
  static Optional<String> messageIn(String typed) {
    var line = BREAK.matcher(HALF_CHARACTER.matcher(typed).replaceAll("\uFFFD")).replaceAll(" ");
    var command = COMMAND.matcher(line);
    if (!command.lookingAt()) return Optional.empty();
    return Optional.of(MARGINS.matcher(line.substring(command.end())).replaceAll("")).filter(text -> !text.isEmpty());
  }

  /** Returns the command line that sends this message as party chat. Empty if the message is blank. */
  static Optional<String> saying(String message) {
    return Optional.of(Limits.cut("/party chat " + message, Limits.LINE)).filter(line -> messageIn(line).isPresent());
  }
}
