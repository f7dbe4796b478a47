package com.andrei1058.bedwars.api.language;

import org.bukkit.entity.Player;

public class Language {
  public static native String getMsg(Player player, String key);
}
