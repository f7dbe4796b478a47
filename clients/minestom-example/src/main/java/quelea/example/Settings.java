package quelea.example;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import net.minestom.server.Auth;
import quelea.game.Arena;

/**
 * The game's settings, from environment variables. Quelea reads its own settings itself.
 *
 * @param arenas the arenas as they are at the start: open and empty
 * @param lobby the lobby server's name on the proxy
 * @param menu the other servers to which players may go with /goto
 */
record Settings(
    String name,
    InetAddress host,
    int port,
    Auth auth,
    List<Arena> arenas,
    int minPlayers,
    int countdownSeconds,
    int roundSeconds,
    AfterRound afterRound,
    String lobby,
    List<String> menu) {
  enum AfterRound { LOBBY, AGAIN, STAY }

  private static final Pattern ARENA =
      Pattern.compile("(?<id>[\\w-]+):(?<game>.+):(?<count>[1-9]\\d{0,3})(x(?<teamSize>[1-9]\\d{0,3}))?");

  /** @throws IllegalArgumentException with a message that names the faulty variable */
  static Settings read(Map<String, String> environment) {
    var host = host(environment.getOrDefault("GAME_HOST", "127.0.0.1"));
    return new Settings(
        environment.getOrDefault("QUELEA_SERVER", "King of the Hill"),
        host,
        number(environment, "GAME_PORT", 25_565, 65_535),
        auth(environment, host),
        arenas(list(environment, "GAME_ARENAS")),
        number(environment, "GAME_MIN_PLAYERS", 2, 1000),
        number(environment, "GAME_COUNTDOWN_SECONDS", 10, 3600),
        number(environment, "GAME_ROUND_SECONDS", 60, 3600),
        afterRound(environment.getOrDefault("GAME_AFTER_ROUND", "lobby")),
        environment.getOrDefault("GAME_LOBBY", "lobby"),
        list(environment, "GAME_MENU"));
  }

  private static InetAddress host(String name) {
    try {
      return InetAddress.getByName(name);
    } catch (UnknownHostException _) {
      throw bad("GAME_HOST", "an address of this machine");
    }
  }

  /** Without a secret, whoever reaches the port can log in as any player. So only loopback may do without one. */
  private static Auth auth(Map<String, String> environment, InetAddress host) {
    var forwarding = environment.getOrDefault("GAME_FORWARDING", "none");
    var secret = environment.getOrDefault("GAME_FORWARDING_SECRET", "").strip();
    if (!host.isLoopbackAddress() && (forwarding.equals("none") || secret.isEmpty())) {
      throw bad("GAME_HOST", "a loopback address, unless GAME_FORWARDING and GAME_FORWARDING_SECRET are set");
    }
    return switch (forwarding) {
      case "none" -> new Auth.Offline();
      case "bungee" -> secret.isEmpty() ? new Auth.Bungee() : new Auth.Bungee(Set.of(secret));
      case "velocity" -> {
        if (secret.isEmpty()) throw bad("GAME_FORWARDING_SECRET", "set for Velocity");
        yield new Auth.Velocity(secret);
      }
      default -> throw bad("GAME_FORWARDING", "none, bungee or velocity");
    };
  }

  private static List<Arena> arenas(List<String> texts) {
    var arenas = texts.stream().map(Settings::arena).toList();
    long ids = arenas.stream().map(Arena::id).distinct().count();
    if (ids < arenas.size()) throw bad("GAME_ARENAS", "a list in which each id comes once");
    return arenas;
  }

  /** The seats are a number, or the number of teams times their size. */
  private static Arena arena(String text) {
    var parts = ARENA.matcher(text);
    if (!parts.matches()) throw bad("GAME_ARENAS", "a list of id:game:seats, such as north:hill:4,south:duos:3x2");
    boolean hasTeams = parts.group("teamSize") != null;
    int teamSize = hasTeams ? Integer.parseInt(parts.group("teamSize")) : 1;
    int seats = Integer.parseInt(parts.group("count")) * teamSize;
    try {
      var arena = new Arena(parts.group("id"), parts.group("game"), seats, Arena.State.OPEN, Set.of());
      return hasTeams ? arena.withTeamSize(teamSize) : arena;
    } catch (IllegalArgumentException invalid) {
      throw new IllegalArgumentException("in GAME_ARENAS, " + invalid.getMessage());
    }
  }

  private static AfterRound afterRound(String name) {
    if (!name.matches("lobby|again|stay")) throw bad("GAME_AFTER_ROUND", "lobby, again or stay");
    return AfterRound.valueOf(name.toUpperCase(Locale.ROOT));
  }

  private static List<String> list(Map<String, String> environment, String variable) {
    var items = Arrays.stream(environment.getOrDefault(variable, "").split(","));
    return items.map(String::strip).filter(item -> !item.isEmpty()).toList();
  }

  private static int number(Map<String, String> environment, String variable, int usual, int highest) {
    var text = environment.getOrDefault(variable, String.valueOf(usual));
    if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > highest) throw bad(variable, "0 to " + highest);
    return Integer.parseInt(text);
  }

  private static IllegalArgumentException bad(String variable, String expected) {
    return new IllegalArgumentException(variable + " must be " + expected);
  }
}
