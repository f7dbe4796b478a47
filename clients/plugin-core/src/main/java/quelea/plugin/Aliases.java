package quelea.plugin;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The commands that a proxy adapter registers, and the command line that each expands to.
 *
 * @param starts for each alias, the start of its command line, without the slash
 * @param passThroughServers matches the servers that have their own {@code /p}. Null if there are none.
 */
public record Aliases(Map<String, String> starts, Pattern passThroughServers) {
  /** Chat buttons run this command, so no setting can remove or redefine it. */
  static final String COMMAND = "party";
  /** The alias that game servers may also have as a command, as with PlotSquared. */
  private static final String SHARED_WORD = "p";
  private static final String CHAT = "party chat";
  private static final String USUAL_CHAT_WORD = "pc";

  /** The command names to register, in lower case and without a slash. {@code party} is always one of them. */
  public Set<String> words() {
    var words = new HashSet<>(starts.keySet());
    words.add(COMMAND);
    return words;
  }

  /** Expands one of the {@link #words} and its arguments to the command line to run or tab-complete. */
  public String lineOf(String word, String arguments) {
    return "/" + starts.getOrDefault(word, COMMAND) + " " + arguments;
  }

  /** How party chat is typed on every server, for the help: {@code /pc}, or else the shortest alias that does it. */
  String chatCommand() {
    return "/" + starts.keySet().stream()
        .filter(word -> starts.get(word).equalsIgnoreCase(CHAT) && !isShared(word))
        .filter(word -> Limits.fits("/" + word, Limits.CHAT_COMMAND))
        .min(Comparator.comparing((String word) -> !word.equals(USUAL_CHAT_WORD))
            .thenComparing(String::length)
            .thenComparing(Comparator.naturalOrder()))
        .orElse(CHAT);
  }

  /**
   * Whether the game server handles this command and its tab completion.
   *
   * @param server null while the player is between two servers
   */
  public boolean passesThrough(String word, String server) {
    return isShared(word) && server != null && passThroughServers.matcher(server).find();
  }

  /** Whether {@link #passesThrough} can be true for this command on any server. */
  public boolean isShared(String word) {
    return word.equals(SHARED_WORD) && passThroughServers != null;
  }
}
