package quelea.common;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.slf4j.Logger;

/** Looks a setting up in the environment, and then in the file. A blank value counts as not set. */
public final class SettingValues {
  private final Map<String, String> file;
  private final Map<String, String> environment;
  private final Set<String> unread;

  private SettingValues(Map<String, String> file, Map<String, String> environment) {
    this.file = file;
    this.environment = environment;
    unread = new TreeSet<>(file.keySet());
  }

  /** Reads the folder's settings file. A missing file is created from the template in {@code owner}'s package. */
  public static SettingValues read(Path folder, Class<?> owner, Map<String, String> environment, Logger log)
      throws BadSettings {
    return new SettingValues(SettingsFile.read(folder, owner, log), environment);
  }

  public static String variableOf(String key) {
    return "QUELEA_" + key.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  public boolean isSet(String key) {
    unread.remove(key);
    return isInEnvironment(key) || file.containsKey(key);
  }

  public Optional<String> text(String key) throws BadSettings {
    if (!isSet(key)) return Optional.empty();
    var value = isInEnvironment(key) ? SettingsFile.trim(environment.get(variableOf(key))) : file.get(key);
    if (value.indexOf('\uFFFD') >= 0) throw bad(key, "saved as UTF-8");
    if (value.matches("[\"'“„‘].*[\"'”“’]")) throw bad(key, "written without quotes");
    if (value.matches(".*\\h#.*")) throw bad(key, "on a line without a comment");
    return Optional.of(value);
  }

  public Optional<String> text(String key, Predicate<String> isGood, String expected) throws BadSettings {
    var value = text(key);
    if (value.isPresent() && !isGood.test(value.get())) throw bad(key, expected);
    return value;
  }

  /** Reads an http or https URL that has a host and also passes {@code isGood}. */
  public Optional<URI> url(String key, Predicate<URI> isGood, String expected) throws BadSettings {
    return text(key, value -> isHttp(value) && isGood.test(URI.create(value)), expected).map(URI::create);
  }

  /** Warns of each key in the file that has not been looked up, and so is not a known setting. */
  public void warnOfUnread(Logger log) {
    for (var key : unread) log.warn("{} sets {}, which is no setting", SettingsFile.NAME, SettingsFile.shown(key));
  }

  public BadSettings bad(String key, String expected) {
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
