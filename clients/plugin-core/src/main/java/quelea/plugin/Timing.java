package quelea.plugin;

import java.time.Duration;

/**
 * The plugin's intervals and timeouts.
 *
 * @param patience how long a command or a report may be queued and retried before it is dropped
 * @param silence how long the stream may deliver nothing, not even a keep-alive, before it counts as lost
 * @param alarm how long the stream may be down before an incident is reported
 */
record Timing(Duration heartbeat, Duration roster, Duration patience, Duration silence, Duration alarm) {
  /** How long other plugins' listeners may take, in total, to check one line of chat. */
  static final Duration CHAT_CHECK = Duration.ofSeconds(3);

  /** How long a command may go unanswered before the player reads that it is still being tried. */
  static final Duration QUIET_WAIT = Duration.ofSeconds(2);

  static final Timing USUAL = new Timing(
      Duration.ofSeconds(15),
      Duration.ofMinutes(1),
      Duration.ofSeconds(15),
      Duration.ofSeconds(45),
      Duration.ofMinutes(5));
}
