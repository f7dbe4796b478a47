package quelea.game;

import static java.lang.Boolean.TRUE;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import quelea.client.PlayApi;
import quelea.client.model.FoundPlayer;
import quelea.client.model.Lookup;
import quelea.client.model.Member;
import quelea.client.model.Placement;
import quelea.common.Members;

/** Converts between the generated client's types and this library's, which stay stable when the client changes. */
final class Models {
  private Models() {}

  static Party party(quelea.client.model.Party party) {
    var members = party.getMembers().stream().map(member -> member(member, party.getLeaderId())).toList();
    return new Party(party.getId(), party.getLeaderId(), members, party.getPublic());
  }

  static List<StreamedHolds.Entry> holds(List<quelea.client.model.Hold> holds) {
    return holds.stream().map(hold -> new StreamedHolds.Entry(hold(hold), hold.getUntil().toInstant())).toList();
  }

  /**
   * Converts the response to a lookup of one player. A seat held on another server is ignored, even if an arena on this
   * server has the same id.
   */
  static Optional<Login.Answer> answer(Lookup lookup, String server) {
    return lookup.getPlayers().stream().findFirst().map(player -> new Login.Answer(
        lookup.getParties().stream().findFirst().map(Models::party).orElse(null),
        server.toLowerCase(Locale.ROOT).equals(player.getArenaServer()) ? hold(player) : null));
  }

  /** Leaves out the fields that have their default, which keeps the report of a server with many arenas small. */
  static quelea.client.model.Arena arena(Arena arena) {
    var reported = new quelea.client.model.Arena()
        .id(arena.id())
        .game(arena.game())
        .seats(arena.seats())
        .state(quelea.client.model.Arena.StateEnum.valueOf(arena.state().name()))
        .playerIds(List.copyOf(arena.playerIds()));
    arena.rules().teamSize().ifPresent(reported::teamSize);
    arena.rules().maxPartySize().ifPresent(reported::maxPartySize);
    if (arena.rules().isDropIn()) reported.dropIn(true);
    if (!arena.rules().allowsRejoin()) reported.rejoin(false);
    arena.match().ifPresent(reported::match);
    if (!arena.teams().isEmpty()) reported.teams(arena.teams());
    return reported;
  }

  /** The arena with no seat to offer, and so with no teams, which the service would find too many for its seats. */
  static quelea.client.model.Arena arenaWithoutSeats(Arena arena) {
    return arena(arena).seats(0).teams(null);
  }

  /** A service that has no queue yet sends only the first three fields. */
  static Game game(quelea.client.model.Game game) {
    return new Game(
        game.getGame(),
        game.getArenas(),
        game.getFreeSeats(),
        requireNonNullElse(game.getPlayers(), 0),
        requireNonNullElse(game.getWaitingPlayers(), 0),
        requireNonNullElse(game.getWaitingParties(), 0),
        requireNonNullElse(game.getArenasWanted(), 0));
  }

  static PlayResult placed(Placement placed) {
    var playerIds = List.copyOf(placed.getPlayerIds());
    return new PlayResult.Placed(placed.getServer(), placed.getArena(), playerIds, team(placed.getTeam()));
  }

  static QueueResult queueResult(PlayApi.Answer answer) {
    return answer instanceof PlayApi.Queued queued
        ? new QueueResult.Queued(ticket(queued.ticket()))
        : placed(((PlayApi.Placed) answer).placement());
  }

  static Ticket ticket(quelea.client.model.Ticket ticket) {
    return new Ticket(
        ticket.getGame(),
        Ticket.State.valueOf(ticket.getState().name()),
        ticket.getPosition(),
        ticket.getPlayerIds(),
        ticket.getSince().toInstant(),
        TRUE.equals(ticket.getPrivate()),
        Optional.ofNullable(ticket.getEstimateSeconds()).map(Duration::ofSeconds));
  }

  private static Hold hold(quelea.client.model.Hold hold) {
    return hold(hold.getPlayerId(), hold.getArena(), hold.getTeam(), hold.getPrivate(), hold.getRejoin());
  }

  private static Hold hold(FoundPlayer player) {
    return hold(player.getId(), player.getArena(), player.getTeam(), player.getPrivate(), player.getRejoin());
  }

  private static Hold hold(UUID playerId, String arena, Integer team, Boolean isPrivate, Boolean isRejoin) {
    return new Hold(playerId, arena, team(team), TRUE.equals(isPrivate), TRUE.equals(isRejoin));
  }

  private static OptionalInt team(Integer team) {
    return team == null ? OptionalInt.empty() : OptionalInt.of(team);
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
