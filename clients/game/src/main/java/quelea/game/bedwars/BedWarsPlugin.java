package quelea.game.bedwars;

import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * A common interface to BedWars1058 and BedWars2023, whose APIs are alike but share no type. An implementation only
 * forwards calls and converts types.
 *
 * @param <P> the server's player type
 */
public interface BedWarsPlugin<P> {
  String name();

  /** The name of the enum constant that BedWars' {@code getServerType()} returns. */
  String serverType();

  /** The value of {@code serverType} in BedWars' {@code config.yml}, or null. */
  String configuredServerType();

  /** Whether BedWars calls its arenas' team assigners. It does not with {@code use-experimental-team-assigner} off. */
  boolean usesTeamAssigners();

  UUID idOf(P player);

  /** The server's object for the player, or null if the player is not on this server. */
  P online(UUID playerId);

  List<BedWarsArena> arenas();

  /** The name of the arena that the player plays in or spectates, or null. */
  String arenaOf(P player);

  /** Adds only this player to the arena, skipping BedWars' own party check. */
  void add(P player, String arena);

  /** Removes the player from the arena that they play in or spectate. */
  void remove(P player);

  /** Gives up the player's right to rejoin that arena's match. Does nothing for a player who was never in it. */
  void abandon(P player, String arena);

  /** Tells the player, in BedWars' words, that they can no longer rejoin their match. */
  void denyRejoin(P player);

  /** Adds the player to the arena's team of that index, unless another plugin cancels BedWars' event for that. */
  void addToTeam(P player, String arena, int team);

  /**
   * Gives this team assigner to each arena that has BedWars' default one. An arena keeps an assigner that another
   * plugin has set, such as a team selector.
   */
  void setTeamAssigner(Consumer<BedWarsArena> assigner);

  /** Gives BedWars' default team assigner back to the arenas that have ours. */
  void restoreTeamAssigner();

  /** Starts the countdown of an arena whose status is {@code waiting}. */
  void startCountdown(String arena);

  /** Sets the countdown of an arena whose status is {@code starting}. */
  void setCountdown(String arena, int seconds);

  /** Installs a {@link BedWarsParties} as BedWars' party adapter. Returns a task that restores the previous adapter. */
  Runnable setPartyAdapter();
}
