package quelea.game;

/** What {@link Parties#queue} gives: a ticket, or one of the two results that {@link Parties#play} has. */
public sealed interface QueueResult permits PlayResult, QueueResult.Queued {
  /** Nobody is placed yet. The service tells the players how far they have come, and calls them in their turn. */
  record Queued(Ticket ticket) implements QueueResult {}
}
