package quelea.game;

import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * An immutable snapshot of a party, which any thread may keep.
 *
 * @param members all members on any server, including the leader, in the order in which they joined
 */
public record Party(UUID id, UUID leaderId, List<Member> members, boolean isPublic) {
  public enum Role { LEADER, MODERATOR, MEMBER }

  /**
   * @param server the member's current server as the proxy spells it, if known
   * @param isAway whether the member is disconnected, with their place in the party kept
   */
  public record Member(UUID id, String name, Role role, Optional<String> server, boolean isAway) {}

  public Party {
    members = List.copyOf(members);
  }

  public int size() {
    return members.size();
  }

  public Member leader() {
    return member(leaderId).orElseThrow();
  }

  public Optional<Member> member(UUID playerId) {
    for (var member : members) {
      if (member.id.equals(playerId)) return Optional.of(member);
    }
    return Optional.empty();
  }
}
