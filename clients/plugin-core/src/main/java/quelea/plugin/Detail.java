package quelea.plugin;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A server's reason for refusing a player, in the form that the service accepts: either plain text, or one translation
 * key with its arguments, for the player's client to translate.
 */
record Detail(String text, List<String> arguments) {
  private static final Detail NONE = new Detail("", List.of());
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern KEY = Pattern.compile("[\\w-]+(\\.[\\w-]+)+");
  private static final Pattern DISCONNECT_KEY = Pattern.compile("(multiplayer\\.)?disconnect\\..*");
  private static final Pattern GAP = Pattern.compile("%%|%(?:([1-9]\\d?)\\$)?s");

  /** A piece of a chat component: plain text, or a translation key with its arguments. */
  private record Part(String text, boolean isKey, List<List<Part>> arguments) {
    static Part plain(String text) {
      return new Part(text.replaceAll("(?s)§.?", ""), false, List.of());
    }
  }

  /** {@code component} is a chat component in Minecraft's JSON format, or null. */
  static Detail of(String component) {
    try {
      return component == null ? NONE : of(partsOf(JSON.readTree(component)));
    } catch (JsonProcessingException unreadable) {
      return NONE;
    }
  }

  /**
   * Chooses between the keys and the plain text. A disconnect key wins, since any text around it is decoration. Any
   * other key is used only if there is no text.
   */
  private static Detail of(List<Part> parts) {
    var text = tidy(textOf(parts));
    var keys = parts.stream().filter(Part::isKey).toList();
    return keys.stream()
        .filter(key -> DISCONNECT_KEY.matcher(key.text).matches())
        .findFirst()
        .or(() -> keys.stream().filter(key -> text.isEmpty()).findFirst())
        .map(Detail::ofKey)
        .orElse(new Detail(text, List.of()));
  }

  /**
   * The service accepts no key as an argument. So if a key only wraps another key, as "Failed to log in: %s" does, the
   * inner key is used.
   */
  private static Detail ofKey(Part key) {
    if (key.arguments.size() == 1 && key.arguments.get(0).stream().anyMatch(Part::isKey)) {
      if (textOf(key.arguments.get(0)).isBlank()) return of(key.arguments.get(0));
    }
    var arguments = key.arguments.stream().limit(Limits.DETAIL_ARGUMENTS).map(parts -> tidy(textOf(parts)));
    return new Detail(key.text, arguments.toList());
  }

  private static List<Part> partsOf(JsonNode component) {
    var parts = new ArrayList<Part>();
    if (component.has("translate")) parts.add(translationOf(component));
    else parts.add(Part.plain((component.isObject() ? component.path("text") : component).asText("")));
    for (var child : component.isArray() ? component : component.path("extra")) parts.addAll(partsOf(child));
    return parts;
  }

  /**
   * Keeps a translation as a key only if the client is likely to know it, since a client shows an unknown key verbatim.
   * A key with a fallback text is seldom one of Minecraft's, so the fallback is used.
   */
  private static Part translationOf(JsonNode component) {
    var key = component.path("translate").asText();
    var arguments = new ArrayList<List<Part>>();
    for (var argument : component.path("with")) arguments.add(partsOf(argument));

    if (component.hasNonNull("fallback")) return filledIn(component.path("fallback").asText(), arguments);
    if (!Limits.fits(key, Limits.DETAIL) || !KEY.matcher(key).matches()) return filledIn(key, arguments);
    return key.startsWith("velocity.") ? Part.plain("") : new Part(key, true, arguments);
  }

  /**
   * Substitutes arguments into a format string. The result is truncated at each level of nesting, since placeholders
   * that repeat an argument would make it grow exponentially.
   */
  private static Part filledIn(String format, List<List<Part>> arguments) {
    var inTurn = arguments.iterator();
    return Part.plain(Limits.cut(GAP.matcher(Limits.cut(format, Limits.LINE)).replaceAll(gap -> {
      if (gap.group().equals("%%")) return "%";
      if (gap.group(1) == null) return inTurn.hasNext() ? Matcher.quoteReplacement(textOf(inTurn.next())) : "";
      int index = Integer.parseInt(gap.group(1)) - 1;
      return index < arguments.size() ? Matcher.quoteReplacement(textOf(arguments.get(index))) : "";
    }), Limits.LINE));
  }

  private static String textOf(List<Part> parts) {
    return parts.stream().filter(part -> !part.isKey).map(Part::text).collect(Collectors.joining());
  }

  private static String tidy(String text) {
    return Limits.cut(text.replaceAll("[\\h\\v]+", " ").strip(), Limits.DETAIL);
  }
}
