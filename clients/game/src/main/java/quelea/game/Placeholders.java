package quelea.game;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** The values of the {@code %quelea_…%} placeholders. */
public record Placeholders(Parties parties) {
  private static final String MEMBER = "member_";

  /**
   * Returns the placeholder's value. Returns null for an unknown name, which PlaceholderAPI then leaves unchanged.
   *
   * @param playerId null if the text is not for a particular player
   */
  public String valueOf(UUID playerId, String name) {
    var party = Optional.ofNullable(playerId).flatMap(parties::partyOf);
    var key = name.toLowerCase(Locale.ROOT);
    return switch (key) {
      case "in_party" -> String.valueOf(party.isPresent());
      case "size" -> String.valueOf(party.map(Party::size).orElse(0));
      case "leader" -> party.map(found -> found.leader().name()).orElse("");
      case "role" -> party.flatMap(found -> found.member(playerId))
          .map(member -> member.role().name().toLowerCase(Locale.ROOT))
          .orElse("");
      default -> key.matches(MEMBER + "[1-9]\\d{0,8}")
          ? party.flatMap(found -> nameAt(found, Integer.parseInt(key.substring(MEMBER.length())))).orElse("")
          : null;
    };
  }

  /** The leader is 1, and the others follow in the order in which they joined. */
  private static Optional<String> nameAt(Party party, int place) {
    return party.members().stream()
        .sorted(Comparator.comparing(member -> member.role() != Party.Role.LEADER))
        .skip(place - 1)
        .findFirst()
        .map(Party.Member::name);
  }
}
