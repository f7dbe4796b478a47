package quelea.game;

import java.util.OptionalInt;
import java.util.UUID;

/**
 * A seat in one of this server's arenas, reserved for a player. The game must put the player into that arena.
 *
 * @param team in an arena with teams, one that has room for the player's party, counted from 0. The service fills one
 *     team after the other, so let {@link Parties#dealTeams} even them out at the start.
 * @param isPrivate whether a party has the arena to itself. Until the match is over or the arena is empty, let nobody
 *     in who has no held seat, and start with whoever is there.
 * @param isRejoin whether the player returns to the running match, and the team, in which they lost their connection.
 *     Do not make a match wait for such a player.
 */
public record Hold(UUID playerId, String arena, OptionalInt team, boolean isPrivate, boolean isRejoin) {
  /** A new seat in a public match without teams. */
  public Hold(UUID playerId, String arena) {
    this(playerId, arena, OptionalInt.empty(), false, false);
  }
}
