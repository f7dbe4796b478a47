package quelea.game;

/** One game's number of arenas and free seats, across the whole network. */
public record Game(String name, int arenas, int freeSeats) {}
