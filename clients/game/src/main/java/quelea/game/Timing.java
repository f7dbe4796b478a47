package quelea.game;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;

/**
 * The library's intervals and timeouts.
 *
 * @param heartbeat how often arenas are reported when nothing changes
 * @param patience how long a call is retried
 * @param silence how long the stream may deliver nothing, not even a keep-alive, before it counts as lost
 * @param loginWait how long a login waits for its lookup
 * @param login how long a lookup is kept for a player who has not joined
 * @param handOver how long a lookup is kept after the join. In that time the proxy reports the move to the service, and
 *     the service sends the party on the stream.
 * @param hold how long the service holds a seat
 */
record Timing(
    Duration heartbeat,
    Duration patience,
    Duration silence,
    Duration loginWait,
    Duration login,
    Duration handOver,
    Duration hold) {
  /** How long the stream may be down before the outage gets a log line of its own. */
  static final Duration ALARM = ofMinutes(5);

  static final Timing USUAL =
      new Timing(ofSeconds(15), ofSeconds(15), ofSeconds(45), ofSeconds(2), ofMinutes(1), ofSeconds(5), ofSeconds(30));
}
