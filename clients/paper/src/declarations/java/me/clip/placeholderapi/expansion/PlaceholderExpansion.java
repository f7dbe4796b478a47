package me.clip.placeholderapi.expansion;

import org.bukkit.OfflinePlayer;

public abstract class PlaceholderExpansion {
  public abstract String getIdentifier();

  public abstract String getAuthor();

  public abstract String getVersion();

  public abstract boolean persist();

  public abstract String onRequest(OfflinePlayer player, String name);

  public native boolean register();

  public native boolean unregister();
}
