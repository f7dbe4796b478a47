package quelea.game;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import quelea.common.Deadline;
import quelea.common.Failure;

/**
 * Merges the stream's messages with the lookups made at login. Both get a sequence number, the {@code turn}: a message
 * when it arrives, and a lookup when it is sent. The data with the higher number wins. The party's version cannot
 * decide this: it does not change when members change servers, and a party that has ended has no version.
 */
final class Cache {
  static final int MAX_LOGINS = 2000;
  static final int MAX_PARTIES = 50_000;

  private record Dated(Party party, long turn) {}

  private final Map<UUID, Dated> streamed = new HashMap<>();
  private final Map<UUID, Login> logins = new HashMap<>();
  private final StreamedHolds holds;
  private final Timing timing;
  private long turn;
  private long holdsTurn;
  private boolean isStale = true;
  private volatile View view = View.NOTHING;

  Cache(Timing timing) {
    this.timing = timing;
    holds = new StreamedHolds(timing.hold());
  }

  View view() {
    return view;
  }

  synchronized void snapshot(List<Party> parties, List<StreamedHolds.Entry> entries) {
    var kept = parties.stream().map(Party::id).collect(Collectors.toSet());
    for (var id : Set.copyOf(streamed.keySet())) {
      if (!kept.contains(id)) drop(id);
    }
    parties.forEach(this::put);
    isStale = false;
    holds(entries);
  }

  synchronized void party(Party party) {
    put(party);
    publish();
  }

  synchronized void gone(UUID partyId) {
    drop(partyId);
    publish();
  }

  synchronized void holds(List<StreamedHolds.Entry> entries) {
    holds.replace(entries);
    holdsTurn = ++turn;
    publish();
  }

  synchronized void holdsChanged(List<StreamedHolds.Entry> entries, List<UUID> releasedPlayerIds) {
    holds(holds.with(entries, releasedPlayerIds));
  }

  synchronized void streamEnded() {
    isStale = true;
    publish();
  }

  /** Records that a lookup for this player is starting. Empty if {@link #MAX_LOGINS} logins are already tracked. */
  synchronized Optional<Login> asking(UUID playerId) {
    if (logins.size() >= MAX_LOGINS && !logins.containsKey(playerId)) return Optional.empty();
    var login = new Login(playerId, ++turn, Deadline.in(timing.login()));
    logins.put(playerId, login);
    return Optional.of(login);
  }

  synchronized void answered(Login login, Optional<Login.Answer> answer) {
    login.isAsking = false;
    login.answer = answer.orElse(null);
    login.holdEnd = Deadline.in(timing.hold());
    login.goneMeanwhile.forEach(login::partyGone);
    login.goneMeanwhile.clear();
    publish();
  }

  /**
   * Makes the player's lookup expire soon, as the stream takes over. Keeping the lookup would be wrong: if the party
   * ended just before the player joined this server, the stream never reports that.
   */
  synchronized void joined(UUID playerId) {
    var login = logins.get(playerId);
    if (login == null) return;
    login.hasJoined = true;
    login.end = Deadline.in(timing.handOver());
  }

  /**
   * Drops the player's lookup, unless it is for a connection that has not joined yet. In a double login, the old
   * connection quits after the new connection's lookup, and must not remove it.
   */
  synchronized void left(UUID playerId) {
    var login = logins.get(playerId);
    if (login == null || !login.hasJoined) return;
    logins.remove(playerId);
    publish();
  }

  /**
   * Drops expired lookups and holds. While the stream is down, the lookup of a player who has joined is kept, since it
   * is the only data about that player.
   */
  synchronized void expire() {
    boolean hasChanged = logins.values().removeIf(login -> login.end.hasPassed() && !(login.hasJoined && isStale));
    for (var login : logins.values()) hasChanged |= login.expireHold();
    if (hasChanged || !mergedHolds().equals(view.holds())) publish();
  }

  private void put(Party party) {
    if (streamed.size() >= MAX_PARTIES && !streamed.containsKey(party.id())) {
      throw Failure.incident("the stream has more than " + MAX_PARTIES + " parties");
    }
    streamed.put(party.id(), new Dated(party, ++turn));
  }

  private void drop(UUID partyId) {
    streamed.remove(partyId);
    for (var login : logins.values()) login.partyGone(partyId);
  }

  private void publish() {
    var latest = new HashMap<>(streamed);
    for (var login : logins.values()) {
      if (login.party() == null) continue;
      latest.merge(login.party().id(), new Dated(login.party(), login.turn), (a, b) -> a.turn > b.turn ? a : b);
    }
    var byId = new HashMap<UUID, Party>();
    var byPlayer = new HashMap<UUID, Party>();
    // Oldest data first, so that the newest wins: a player who changes parties is listed in both until the messages for
    // both parties have arrived.
    for (var dated : latest.values().stream().sorted(Comparator.comparingLong(Dated::turn)).toList()) {
      byId.put(dated.party.id(), dated.party);
      for (var member : dated.party.members()) {
        if (!isKnownToHaveNone(member.id(), dated.turn)) byPlayer.put(member.id(), dated.party);
      }
    }
    var merged = mergedHolds();
    var heldTeams = new HashMap<>(view.heldTeams());
    heldTeams.keySet().retainAll(byPlayer.keySet());
    merged.forEach((playerId, hold) -> hold.team().ifPresent(team -> heldTeams.put(playerId, team)));
    view = new View(byId, byPlayer, merged, heldTeams, isStale);
  }

  private boolean isKnownToHaveNone(UUID playerId, long since) {
    var login = logins.get(playerId);
    return login != null && login.answer != null && login.party() == null && login.turn > since;
  }

  private Map<UUID, Hold> mergedHolds() {
    var merged = new LinkedHashMap<>(holds.current());
    for (var login : logins.values()) {
      if (login.answer == null || login.turn < holdsTurn) continue;
      merged.compute(login.playerId, (id, old) -> login.answer.hold());
    }
    return merged;
  }
}
