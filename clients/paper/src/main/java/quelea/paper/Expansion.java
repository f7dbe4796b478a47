package quelea.paper;

import me.clip.placeholderapi.expansion.PlaceholderExpansion;
import org.bukkit.OfflinePlayer;
import org.bukkit.plugin.Plugin;
import quelea.game.Parties;
import quelea.game.Placeholders;

/** Gives PlaceholderAPI the values of {@link Placeholders}. */
final class Expansion extends PlaceholderExpansion {
  private final Placeholders values;
  private final String version;

  private Expansion(Placeholders values, String version) {
    this.values = values;
    this.version = version;
  }

  /** Registers the expansion, and returns a task that unregisters it. */
  @SuppressWarnings("deprecation") // Older servers have no getPluginMeta.
  static Runnable install(Plugin plugin, Parties parties) {
    var expansion = new Expansion(new Placeholders(parties), plugin.getDescription().getVersion());
    if (!expansion.register()) throw new IllegalStateException("it has not taken the placeholders");
    return expansion::unregister;
  }

  @Override
  public String getIdentifier() {
    return "quelea";
  }

  @Override
  public String getAuthor() {
    return "Quelea";
  }

  @Override
  public String getVersion() {
    return version;
  }

  /** Keeps the expansion registered across {@code /papi reload}. */
  @Override
  public boolean persist() {
    return true;
  }

  @Override
  public String onRequest(OfflinePlayer player, String name) {
    return values.valueOf(player == null ? null : player.getUniqueId(), name);
  }
}
