package quelea.game.bedwars;

/** BedWars' {@code serverType} values, by what happens to a player who connects directly. */
enum Mode {
  /** MULTIARENA: BedWars puts the player back into a match that they have left, or else into its lobby. */
  LOBBY,
  /** SHARED: BedWars leaves the player alone, since the server has other games too. */
  SHARED,
  /** BUNGEE_LEGACY: BedWars puts the player into its only arena, or kicks them. */
  ONE_ARENA,
  /** BUNGEE: the player is refused, unless BedWars' own proxy plugin has announced them. */
  ANNOUNCED_ONLY;

  /** BedWars' API returns BUNGEE for both Bungee modes, so only the configured value tells them apart. */
  static Mode of(String serverType, String configured) {
    if (serverType.equals("MULTIARENA")) return LOBBY;
    if (serverType.equals("SHARED")) return SHARED;
    return "BUNGEE_LEGACY".equalsIgnoreCase(configured) ? ONE_ARENA : ANNOUNCED_ONLY;
  }

  /** Whether a player who arrives waits outside the arenas until we seat them. */
  boolean needsSeating() {
    return this == LOBBY || this == SHARED;
  }

  /**
   * Whether BedWars puts a returning player back into their match. On a shared server we must not do that for it: its
   * rejoin clears the player's inventory without the backup that it makes at a normal join.
   */
  boolean rejoins() {
    return this != SHARED;
  }
}
