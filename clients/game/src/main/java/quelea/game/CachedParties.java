package quelea.game;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import quelea.client.model.Standing;
import quelea.common.ChatMuteRequests;

/** Implements the API for games: queries read the cache, and other calls go to the service. */
record CachedParties(Cache cache, Listeners listeners, ArenaReports arenas, Calls calls)
    implements Parties, ChatMuteRequests {
  @Override
  public Optional<Party> partyOf(UUID playerId) {
    return Optional.ofNullable(cache.view().byPlayer().get(playerId));
  }

  @Override
  public boolean inSameParty(UUID one, UUID other) {
    var byPlayer = cache.view().byPlayer();
    var party = byPlayer.get(one);
    return party != null && party == byPlayer.get(other);
  }

  @Override
  public List<List<UUID>> dealTeams(Collection<UUID> playerIds, int teamCount, int teamSize) {
    var byParty = new LinkedHashMap<UUID, List<UUID>>();
    for (var playerId : playerIds) {
      var partyId = partyOf(playerId).map(Party::id).orElse(playerId);
      byParty.computeIfAbsent(partyId, id -> new ArrayList<>()).add(playerId);
    }
    return Teams.deal(List.copyOf(byParty.values()), teamCount, teamSize, cache.view().heldTeams());
  }

  @Override
  public Optional<String> heldArena(UUID playerId) {
    return Optional.ofNullable(cache.view().holds().get(playerId)).map(Hold::arena);
  }

  @Override
  public List<Hold> holds() {
    return List.copyOf(cache.view().holds().values());
  }

  @Override
  public boolean isStale() {
    return cache.view().isStale();
  }

  @Override
  public Runnable listen(PartyListener listener) {
    return listeners.add(requireNonNull(listener, "listener"));
  }

  @Override
  public void reportArenas(String owner, List<Arena> offered) {
    arenas.set(requireNonNull(owner, "owner"), offered);
  }

  @Override
  public CompletableFuture<Void> setDrained(boolean isDrained) {
    return calls.setDrained(isDrained);
  }

  @Override
  public CompletableFuture<PlayResult> play(UUID playerId, String game) {
    return calls.play(playerId, memberIdsOf(playerId), game);
  }

  @Override
  public CompletableFuture<QueueResult> queue(UUID playerId, String game, QueueOption... options) {
    return calls.queue(playerId, memberIdsOf(playerId), game, List.of(options));
  }

  @Override
  public CompletableFuture<Optional<Ticket>> ticketOf(UUID playerId) {
    return calls.ticket(requireNonNull(playerId, "playerId"));
  }

  @Override
  public CompletableFuture<Void> cancelTicket(UUID playerId) {
    return calls.cancelTicket(requireNonNull(playerId, "playerId"));
  }

  @Override
  public CompletableFuture<Optional<Ticket>> comeAlong(UUID playerId) {
    return calls.comeAlong(requireNonNull(playerId, "playerId"));
  }

  @Override
  public CompletableFuture<PlayResult> rejoin(UUID playerId) {
    return calls.rejoin(requireNonNull(playerId, "playerId"));
  }

  @Override
  public CompletableFuture<Optional<Game>> game(String name) {
    return calls.game(name);
  }

  @Override
  public CompletableFuture<List<Game>> games() {
    return calls.games();
  }

  @Override
  public CompletableFuture<Void> setHidden(UUID playerId, boolean isHidden, String source) {
    return setStanding(playerId, new Standing().hidden(isHidden).source(source));
  }

  @Override
  public CompletableFuture<Void> setStanding(UUID playerId, Standing standing) {
    return calls.change(requireNonNull(playerId, "playerId"), standing);
  }

  private List<UUID> memberIdsOf(UUID playerId) {
    return membersOf(requireNonNull(playerId, "playerId")).stream().map(Party.Member::id).toList();
  }
}
