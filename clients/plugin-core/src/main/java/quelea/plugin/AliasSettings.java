package quelea.plugin;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import quelea.common.BadSettings;
import quelea.common.SettingValues;
import quelea.common.SettingsFile;

/** Reads {@code aliases} and {@code pass-through-servers}. */
final class AliasSettings {
  private static final String ALIASES = "aliases";
  private static final String PASS_THROUGH_SERVERS = "pass-through-servers";
  private static final String USUAL = "p=party, pc=party chat, pchat=party chat";
  /** The value for no aliases. An empty value cannot mean that, since it counts as not set. */
  private static final String NONE = "none";
  private static final String WORD = "[\\p{L}\\p{M}\\p{N}\\p{Punct}]+";

  private AliasSettings() {}

  static Aliases read(SettingValues values) throws BadSettings {
    return new Aliases(startsOf(values), passThroughServersOf(values));
  }

  private static Map<String, String> startsOf(SettingValues values) throws BadSettings {
    var text = values.text(ALIASES).orElse(USUAL);
    if (text.equalsIgnoreCase(NONE)) return Map.of();
    var starts = new HashMap<String, String>();
    var entries = text.split(",");
    for (int index = 0; index < entries.length; index++) {
      if (tidy(entries[index]).isEmpty()) continue;
      var sides = entries[index].split("=", -1);
      if (sides.length == 1) throw badEntry(values, index, "has no =");
      if (sides.length > 2) throw badEntry(values, index, "has more than one =, so a comma may be missing");

      var word = tidy(sides[0]).toLowerCase(Locale.ROOT);
      var line = tidy(sides[1]);
      if (!word.matches(WORD)) throw badEntry(values, index, "needs one word before its =");
      if (word.equals(Aliases.COMMAND)) throw badEntry(values, index, "would change /party itself");
      if (!line.matches("(?i)party( .*)?")) throw badEntry(values, index, "needs party as the first word after its =");

      var start = Aliases.COMMAND + line.substring(Aliases.COMMAND.length());
      var earlier = starts.put(word, start);
      if (earlier != null && !earlier.equalsIgnoreCase(start)) throw badEntry(values, index, "repeats an earlier word");
    }
    return Map.copyOf(starts);
  }

  /** Normalises whitespace and drops a leading slash, since operators often write commands with one. */
  private static String tidy(String side) {
    return SettingsFile.trim(side).replaceAll("[\\h\\v]+", " ").replaceFirst("^/", "");
  }

  private static BadSettings badEntry(SettingValues values, int index, String fault) {
    return values.bad(ALIASES, "a list such as p=party, pl=party list, but entry " + (index + 1) + " " + fault);
  }

  /** Returns null if the setting is absent. The pattern ignores letter case, as proxies do in server names. */
  private static Pattern passThroughServersOf(SettingValues values) throws BadSettings {
    var text = values.text(PASS_THROUGH_SERVERS);
    if (text.isEmpty()) return null;
    // Reject a comma-separated list: it would be a valid regular expression that matches no server.
    if (text.get().replaceAll("\\{\\d+,\\d*}", "").contains(",")) {
      throw values.bad(PASS_THROUGH_SERVERS, "a regular expression such as plots|creative, not a list with commas");
    }
    try {
      return Pattern.compile(text.get(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    } catch (PatternSyntaxException malformed) {
      var fault = malformed.getDescription();
      throw values.bad(PASS_THROUGH_SERVERS, "a regular expression such as plots|creative (" + fault + ")");
    }
  }
}
