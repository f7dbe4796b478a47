package quelea.plugin;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Looks a setting up in the environment, and then in the file. A blank value counts as not set. */
final class SettingValues {
  private final Map<String, String> file;
  private final Map<String, String> environment;
  private final Set<String> unread;

  SettingValues(Map<String, String> file, Map<String, String> environment) {
    this.file = file;
    this.environment = environment;
    unread = new TreeSet<>(file.keySet());
  }

  static String variableOf(String key) {
    return "QUELEA_" + key.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  boolean isSet(String key) {
    unread.remove(key);
    return isInEnvironment(key) || file.containsKey(key);
  }

  Optional<String> text(String key) throws BadSettings {
    if (!isSet(key)) return Optional.empty();
    var value = isInEnvironment(key) ? SettingsFile.trim(environment.get(variableOf(key))) : file.get(key);
    if (value.indexOf('\uFFFD') >= 0) throw bad(key, "saved as UTF-8");
    if (value.matches("[\"'“„‘].*[\"'”“’]")) throw bad(key, "written without quotes");
    if (value.matches(".*\\h#.*")) throw bad(key, "on a line without a comment");
    return Optional.of(value);
  }

  Optional<String> text(String key, Predicate<String> isGood, String expected) throws BadSettings {
    var value = text(key);
    if (value.isPresent() && !isGood.test(value.get())) throw bad(key, expected);
    return value;
  }

  /** Whatever else {@code isGood} asks for, it is an http or https URL with a host. */
  Optional<URI> url(String key, Predicate<URI> isGood, String expected) throws BadSettings {
    return text(key, value -> isHttp(value) && isGood.test(URI.create(value)), expected).map(URI::create);
  }

  /** The keys in the file that nobody has asked for. */
  Set<String> unread() {
    return unread;
  }

  BadSettings bad(String key, String expected) {
    var name = isInEnvironment(key) ? variableOf(key) : key + " in " + SettingsFile.NAME;
    return new BadSettings(name + " must be " + expected);
  }

  private static boolean isHttp(String value) {
    try {
      var url = new URI(value);
      return value.matches("(?i)https?://.*") && url.getHost() != null && url.getPort() <= 65_535;
    } catch (URISyntaxException malformed) {
      return false;
    }
  }

  private boolean isInEnvironment(String key) {
    return !SettingsFile.trim(environment.getOrDefault(variableOf(key), "")).isEmpty();
  }
}
