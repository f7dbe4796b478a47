package quelea.api;

import java.util.List;
import java.util.UUID;

/**
 * A snapshot of a party, as of the request.
 *
 * @param members all members, including the leader, in the order in which they joined
 */
public record Party(UUID id, UUID leaderId, List<Member> members, boolean isPublic) {
  /** @param isAway whether the member is disconnected, with their place in the party kept */
  public record Member(UUID id, String name, boolean isModerator, boolean isAway, boolean isHidden) {}
}
