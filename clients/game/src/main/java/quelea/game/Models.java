package quelea.game;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import quelea.client.model.Lookup;
import quelea.client.model.Member;
import quelea.common.Members;

/** Converts between the generated client's types and this library's, which stay stable when the client changes. */
final class Models {
  private Models() {}

  static Party party(quelea.client.model.Party party) {
    var members = party.getMembers().stream().map(member -> member(member, party.getLeaderId())).toList();
    return new Party(party.getId(), party.getLeaderId(), members, party.getPublic());
  }

  static List<StreamedHolds.Entry> holds(List<quelea.client.model.Hold> holds) {
    return holds.stream()
        .map(hold ->
            new StreamedHolds.Entry(new Hold(hold.getPlayerId(), hold.getArena()), hold.getUntil().toInstant()))
        .toList();
  }

  /**
   * Converts the response to a lookup of one player. A seat held on another server is ignored, even if an arena on this
   * server has the same id.
   */
  static Optional<Login.Answer> answer(Lookup lookup, String server) {
    return lookup.getPlayers().stream().findFirst().map(player -> new Login.Answer(
        lookup.getParties().stream().findFirst().map(Models::party).orElse(null),
        server.toLowerCase(Locale.ROOT).equals(player.getArenaServer())
            ? new Hold(player.getId(), player.getArena())
            : null));
  }

  static quelea.client.model.Arena arena(Arena arena) {
    return new quelea.client.model.Arena()
        .id(arena.id())
        .game(arena.game())
        .seats(arena.seats())
        .state(quelea.client.model.Arena.StateEnum.valueOf(arena.state().name()))
        .playerIds(List.copyOf(arena.playerIds()));
  }

  static Game game(quelea.client.model.Game game) {
    return new Game(game.getGame(), game.getArenas(), game.getFreeSeats());
  }

  private static Party.Member member(Member member, UUID leaderId) {
    var role = Members.isModerator(member) ? Party.Role.MODERATOR : Party.Role.MEMBER;
    return new Party.Member(
        member.getId(),
        member.getName(),
        member.getId().equals(leaderId) ? Party.Role.LEADER : role,
        Optional.ofNullable(member.getServer()),
        Members.isAway(member));
  }
}
