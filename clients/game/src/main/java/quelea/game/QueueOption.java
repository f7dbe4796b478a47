package quelea.game;

/** The options of {@link Parties#queue}. They mean what the same words mean after {@code /party play <game>}. */
public enum QueueOption {
  /** Leave out the members who are in a running match, or who would have to be asked. */
  NOW,
  /** Wait for an empty arena, and take all of it. The service checks no permission: the caller decides who may. */
  PRIVATE
}
