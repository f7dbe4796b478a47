package quelea.game;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import quelea.common.BadSettings;
import quelea.common.Credentials;
import quelea.common.ServiceSettings;
import quelea.common.SettingValues;

/** A game server's settings, from the environment and {@code config.properties}. */
record Settings(String url, String server, Credentials credentials, Features features) {
  /** What {@code server} must be. It has no default: servers with one name would replace each other's arenas. */
  private static final String SERVER = "this server's name on the proxy, such as bedwars-1";

  static Settings load(Path folder, Map<String, String> environment, Logger log) throws BadSettings {
    var values = SettingValues.read(folder, Settings.class, environment, log);
    var url = ServiceSettings.url(values);
    var server = values.text("server", name -> name.matches("[^\\p{Cc}\\p{Cs}]{1,128}"), SERVER);
    var credentials = ServiceSettings.credentials(values, log);
    var features = new Features(
        isOn(values, "vanish"),
        isOn(values, "bedwars"),
        values.text("bedwars-game", Settings::isShortGame, "1 to 16 letters, digits and _.:+-").orElse("bedwars"));
    values.warnOfUnread(log);
    return new Settings(url, server.orElseThrow(() -> values.bad("server", SERVER)), credentials, features);
  }

  /** Leaves room for a BedWars group's suffix. Otherwise all groups' game names could be truncated to the same text. */
  private static boolean isShortGame(String name) {
    return Arena.isGame(name) && name.length() <= 16;
  }

  private static boolean isOn(SettingValues values, String key) throws BadSettings {
    return values.text(key, value -> value.matches("(?i)true|false|yes|no|on|off"), "true or false")
        .map(value -> value.toLowerCase(Locale.ROOT).matches("true|yes|on"))
        .orElse(true);
  }
}
