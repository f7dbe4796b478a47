package quelea.game;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import quelea.common.Deadline;

/** The lookup for one login, from when it is sent until the stream takes over. Only {@link Cache} accesses it. */
final class Login {
  /** The party and the hold may each be null. */
  record Answer(Party party, Hold hold) {}

  final UUID playerId;
  /**
   * The cache's sequence number from when the lookup was sent. If the number were taken when the response arrives, a
   * slow response would overwrite newer data from the stream.
   */
  final long turn;
  /** The parties that the stream has dropped while the lookup was under way. */
  final Set<UUID> goneMeanwhile = new HashSet<>();
  /** Null until the response has arrived. Stays null if the lookup failed, or the service did not list the player. */
  Answer answer;
  Deadline holdEnd;
  Deadline end;
  boolean isAsking = true;
  boolean hasJoined;

  Login(UUID playerId, long turn, Deadline end) {
    this.playerId = playerId;
    this.turn = turn;
    this.end = end;
  }

  Party party() {
    return answer == null ? null : answer.party;
  }

  void partyGone(UUID partyId) {
    if (isAsking) goneMeanwhile.add(partyId);
    else if (party() != null && party().id().equals(partyId)) answer = new Answer(null, answer.hold);
  }

  /** Drops the hold if it has expired, and returns whether it did so. */
  boolean expireHold() {
    if (answer == null || answer.hold == null || !holdEnd.hasPassed()) return false;
    answer = new Answer(answer.party, null);
    return true;
  }
}
