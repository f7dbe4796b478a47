package quelea.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.slf4j.Logger;

/** Reads {@code config.properties}, tolerating what editors add, such as a byte order mark or stray spaces. */
public final class SettingsFile {
  static final String NAME = "config.properties";

  private SettingsFile() {}

  /** Returns the values that are not blank, by lower-case key. Creates the file first if it is missing. */
  static Map<String, String> read(Path folder, Class<?> owner, Logger log) throws BadSettings {
    var file = folder.resolve(NAME);
    try {
      if (Files.notExists(file) && !create(file, owner, log)) return Map.of();
      // Not Files.readString, which would reject the whole file for one Latin-1 letter in a comment.
      return parse(new String(Files.readAllBytes(file), UTF_8));
    } catch (IOException error) {
      throw new BadSettings(file + " cannot be read (" + error + ")");
    }
  }

  /** Returns false if the file cannot be written: a server with read-only folders can use environment variables. */
  private static boolean create(Path file, Class<?> owner, Logger log) {
    try (var template = owner.getResourceAsStream(NAME)) {
      Files.createDirectories(file.getParent());
      Files.copy(template, file);
      return true;
    } catch (IOException error) {
      log.warn("{} cannot be created ({}), so only the environment counts", file, error.toString());
      return false;
    }
  }

  private static Map<String, String> parse(String text) throws BadSettings, IOException {
    if (text.indexOf('\0') >= 0) throw new BadSettings(NAME + " seems to be saved as UTF-16: save it as UTF-8");
    var values = new HashMap<String, String>();
    for (var entry : entriesOf(text.replace("\uFEFF", ""))) {
      var key = trim(entry.getKey()).toLowerCase(Locale.ROOT).replace('_', '-');
      var value = trim(entry.getValue());
      if (value.isEmpty()) continue;
      var earlier = values.put(key, value);
      if (earlier != null && !earlier.equals(value)) throw new BadSettings(NAME + " sets " + shown(key) + " twice");
    }
    return values;
  }

  /** Returns every entry, including duplicate keys, of which {@code Properties} would silently keep the last. */
  private static List<Map.Entry<String, String>> entriesOf(String text) throws BadSettings, IOException {
    var entries = new ArrayList<Map.Entry<String, String>>();
    var collector = new Properties() {
      @Override
      public Object put(Object key, Object value) {
        entries.add(Map.entry((String) key, (String) value));
        return null;
      }
    };
    try {
      collector.load(new StringReader(withBackslashesKept(text)));
    } catch (IllegalArgumentException brokenEscape) {
      throw new BadSettings(NAME + " has a broken \\u escape: write a backslash as \\\\");
    }
    return entries;
  }

  /**
   * Doubles each backslash that escapes nothing. {@code Properties} would drop it, which would turn {@code \d} in a
   * regular expression into {@code d}.
   */
  private static String withBackslashesKept(String text) {
    return text.replaceAll("(\\\\[\\\\=:#!\\stnrfu])|(\\\\)(?=\\S)", "$1$2$2");
  }

  /** Trims whitespace, including the no-break spaces in values that were copied from a web page. */
  public static String trim(String text) {
    return text.replaceAll("^[\\h\\v]+|[\\h\\v]+$", "");
  }

  /** Returns the key if it is safe to log. A secret that was pasted on a line of its own is parsed as a key. */
  static String shown(String key) {
    return key.matches("[a-z.-]{1,30}") ? key : "a key";
  }
}
