package quelea.common;

import quelea.client.model.Member;

/** Reads a party member in the service's format, for both {@code quelea.api.Party} and {@code quelea.game.Party}. */
public final class Members {
  private Members() {}

  public static boolean isModerator(Member member) {
    return "moderator".equals(member.getRole());
  }

  public static boolean isAway(Member member) {
    return member.getAwayUntil() != null;
  }
}
