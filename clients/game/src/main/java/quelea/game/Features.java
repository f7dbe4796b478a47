package quelea.game;

/**
 * Which integrations with other plugins the operator has enabled on this server.
 *
 * @param bedWarsGame the game name under which BedWars' arenas are offered
 */
public record Features(boolean vanish, boolean bedWars, String bedWarsGame) {}
