package quelea.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;

/** The only messages that the plugin translates itself, because they are shown when the service is not reached. */
enum Notice {
  STILL_TRYING("still-trying", "<gray>"),
  UNAVAILABLE("unavailable", "<red>"),
  CHAT_NOT_SENT("chat-not-sent", "<red>");

  private static final String ENGLISH = "en";
  private static final Pattern SIMPLIFIED_CHINESE = Pattern.compile("zh|zh-(CN|SG|Hans)(-.*)?");
  private static final Properties TEXTS = readTexts();

  private final String key;
  private final String colour;

  Notice(String key, String colour) {
    this.key = key;
    this.colour = colour;
  }

  void showTo(GamePlayer player) {
    var english = TEXTS.getProperty(key + "." + ENGLISH);
    player.show(colour + TEXTS.getProperty(key + "." + languageOf(player.locale()), english));
  }

  /** Chooses the language by the same rules as the service does in {@code api/players/locales.ts}. */
  private static String languageOf(Locale locale) {
    if (locale == null) return ENGLISH;
    return switch (locale.getLanguage()) {
      case "pt" -> "pt_BR";
      case "zh" -> SIMPLIFIED_CHINESE.matcher(locale.toLanguageTag()).matches() ? "zh_CN" : ENGLISH;
      default -> locale.getLanguage();
    };
  }

  private static Properties readTexts() {
    try (var file = new InputStreamReader(Notice.class.getResourceAsStream("notices.properties"), UTF_8)) {
      var texts = new Properties();
      texts.load(file);
      return texts;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
