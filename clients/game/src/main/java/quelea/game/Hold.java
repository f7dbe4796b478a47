package quelea.game;

import java.util.UUID;

/** A seat in one of this server's arenas, reserved for a player. The game must put the player into that arena. */
public record Hold(UUID playerId, String arena) {}
