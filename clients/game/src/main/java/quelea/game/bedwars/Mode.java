package quelea.game.bedwars;

/** BedWars' {@code serverType} values, grouped by what happens to a player who connects directly. */
enum Mode {
  /** MULTIARENA and SHARED: the player waits outside the arenas. */
  LOBBY,
  /** BUNGEE_LEGACY: BedWars puts the player into its only arena, or kicks them. */
  ONE_ARENA,
  /** BUNGEE: the player is refused, unless BedWars' own proxy plugin has announced them. */
  ANNOUNCED_ONLY;

  /** BedWars' API returns BUNGEE for both Bungee modes, so only the configured value tells them apart. */
  static Mode of(String serverType, String configured) {
    if (serverType.equals("MULTIARENA") || serverType.equals("SHARED")) return LOBBY;
    return "BUNGEE_LEGACY".equalsIgnoreCase(configured) ? ONE_ARENA : ANNOUNCED_ONLY;
  }
}
