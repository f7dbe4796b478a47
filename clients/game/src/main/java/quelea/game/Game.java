package quelea.game;

/**
 * One game's arenas and its queue, across the whole network.
 *
 * @param players the players whom its arenas list
 * @param waitingParties the tickets in its queue. A player without a party counts as one.
 * @param arenasWanted the number of empty arenas that would seat all who wait
 */
public record Game(
    String name, int arenas, int freeSeats, int players, int waitingPlayers, int waitingParties, int arenasWanted) {
  /** A game that nobody plays or waits for. */
  public Game(String name, int arenas, int freeSeats) {
    this(name, arenas, freeSeats, 0, 0, 0, 0);
  }
}
