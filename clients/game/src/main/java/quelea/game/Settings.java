package quelea.game;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import quelea.common.BadSettings;
import quelea.common.Credentials;
import quelea.common.ServiceSettings;
import quelea.common.SettingValues;

/**
 * A game server's settings, from the environment and {@code config.properties}.
 *
 * @param dropIn the arena as which the whole server is offered, without players
 */
record Settings(String url, String server, Credentials credentials, Features features, Optional<Arena> dropIn) {
  /** What {@code server} must be. It has no default: servers with one name would replace each other's arenas. */
  private static final String SERVER = "this server's name on the proxy, such as bedwars-1";
  private static final String SEATS = "a number from 1 to " + Arena.MAX_SEATS;

  static Settings load(Path folder, Map<String, String> environment, Logger log) throws BadSettings {
    var values = SettingValues.read(folder, Settings.class, environment, log);
    var url = ServiceSettings.url(values);
    var server = values.text("server", name -> name.matches("[^\\p{Cc}\\p{Cs}]{1,128}"), SERVER);
    var credentials = ServiceSettings.credentials(values, log);
    var features = new Features(
        isOn(values, "vanish"),
        isOn(values, "bedwars"),
        values.text("bedwars-game", Settings::isShortGame, "1 to 16 letters, digits and _.:+-").orElse("bedwars"));
    var dropIn = dropIn(values);
    values.warnOfUnread(log);
    return new Settings(url, server.orElseThrow(() -> values.bad("server", SERVER)), credentials, features, dropIn);
  }

  private static Optional<Arena> dropIn(SettingValues values) throws BadSettings {
    var game = values.text("drop-in-game", Arena::isGame, "1 to 32 letters, digits and _.:+-");
    var seats = values.text("drop-in-seats", Settings::isSeats, SEATS).map(Integer::parseInt);
    if (game.isEmpty()) return Optional.empty();
    return Optional.of(DropIn.emptyArena(game.get(), seats.orElseThrow(() -> values.bad("drop-in-seats", SEATS))));
  }

  private static boolean isSeats(String text) {
    return text.matches("\\d{1,9}") && Arena.isSize(Integer.parseInt(text));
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
