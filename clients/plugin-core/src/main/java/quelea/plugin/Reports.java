package quelea.plugin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import quelea.client.ApiException;
import quelea.client.model.BatchEntry;
import quelea.client.model.Digest;
import quelea.client.model.Disconnect;
import quelea.client.model.FailedMove;
import quelea.client.model.Move;
import quelea.client.model.Standing;
import quelea.common.ErrorReporter;
import quelea.common.Failure;
import quelea.common.Service;

/** Tracks the players on this proxy, and queues the reports about them for the service. */
final class Reports {
  final Outbox outbox;
  private final Map<UUID, Presence> online = new ConcurrentHashMap<>();
  private final ProxyService service;
  private final ErrorReporter errorReporter;

  Reports(ProxyService service, Timing timing, ErrorReporter errorReporter) {
    this.service = service;
    this.errorReporter = errorReporter;
    outbox = new Outbox(service, this::sendRoster, timing.patience(), errorReporter);
  }

  Optional<Presence> find(UUID playerId) {
    return Optional.ofNullable(online.get(playerId));
  }

  boolean isOnline(Presence presence) {
    return online.get(presence.player.id()) == presence;
  }

  synchronized void loggedIn(Presence presence, Boolean isHidden) {
    // Skip a player with an invalid name: the service would reject every roster that lists them.
    if (!Limits.isName(presence.player.name())) {
      errorReporter.failed("Reporting a login", Failure.incident("a name must have 1 to 32 printable characters"));
      return;
    }
    // Set the hidden flag before listing the player as online, since a roster may be built at any moment.
    if (isHidden != null) presence.hiding.set(isHidden);
    online.put(presence.player.id(), presence);
    describe(presence);
  }

  synchronized void changed(Presence presence) {
    if (isOnline(presence)) describe(presence);
  }

  /** Queues a change of a player's mute, in order with logins and ahead of the player's next command. */
  synchronized CompletableFuture<Void> standingChanged(UUID playerId, Standing standing) {
    var delivered = outbox.add(headers -> service.players.setStanding(playerId, standing, headers));
    find(playerId).ifPresent(presence -> presence.awaits(delivered));
    return delivered;
  }

  /**
   * Queues a change of the hidden flag. The value is read only when the report is sent, so the report never undoes what
   * a roster or a later connection has reported since.
   */
  synchronized CompletableFuture<Void> hiddenChanged(Presence presence, boolean isHidden) {
    if (!isOnline(presence)) return completedFuture(null);
    presence.hiding.set(isHidden);
    var delivered = outbox.add(headers -> {
      var onDelivery = presence.hiding.onDelivery();
      var latest = presence.hiding.toReport();
      if (latest == null || !isOnline(presence)) return completedFuture(null);
      return service.players.setStanding(presence.player.id(), new Standing().hidden(latest), headers)
          .thenRun(onDelivery);
    });
    presence.awaits(delivered);
    return delivered;
  }

  synchronized void everybodyChanged() {
    if (!online.isEmpty()) outbox.sendRoster();
  }

  /** Sends a roster unless the service confirms that it has the same players. */
  void sendRosterIfNeeded() {
    outbox.add(headers -> {
      var entries = online.values().stream().map(Presence::rosterEntry).toList();
      // The digest leaves out the hidden flag.
      var isSame = entries.stream().anyMatch(entry -> entry.getHidden() != null)
          ? completedFuture(false)
          : service.proxies.compareDigest(service.proxyId, new Digest().digest(RosterDigest.of(entries)), headers)
              .handle((answer, error) -> error == null && answer.getIsSame());
      return isSame.thenAccept(same -> {
        if (!same) outbox.sendRoster();
      });
    });
  }

  synchronized void disconnected(Presence presence) {
    online.remove(presence.player.id(), presence);
    describe(presence);
  }

  synchronized void moved(Presence presence, String server, boolean isAfterKick) {
    if (!isOnline(presence)) return;
    var move = new Move()
        .server(Limits.cut(server, Limits.SERVER))
        .connectionId(presence.connectionId)
        .afterKick(isAfterKick);
    var playerId = presence.player.id();
    Service.Request<Void> alone = headers -> service.proxies.playerMoved(service.proxyId, playerId, move, headers);
    var report = new PresenceReport(playerId, alone, entry -> {
      entry.move(move);
      return PresenceReport.NOTHING_TO_DO;
    });
    presence.awaits(outbox.add(report, () -> presence.reportedServer = move.getServer()));
  }

  void moveFailed(Presence presence, String server, MoveResult.Failed failed) {
    var detail = Detail.of(failed.component());
    var move = new FailedMove()
        .server(server)
        .reason(failed.reason())
        .detail(detail.text().isEmpty() ? null : detail.text())
        .detailArguments(detail.arguments().isEmpty() ? null : detail.arguments());
    outbox.add(headers -> service.proxies.playerMoveFailed(service.proxyId, presence.player.id(), move, headers));
  }

  synchronized CompletableFuture<Void> everybodyLeft() {
    online.clear();
    return outbox.finish();
  }

  /**
   * Queues a login or a disconnect, and decides which only when the report is sent. So a player who has reconnected by
   * then keeps their place in the party, and a player who has left is not claimed back from the proxy that they moved
   * to.
   */
  private void describe(Presence presence) {
    var playerId = presence.player.id();
    Service.Request<Void> alone = headers -> {
      var current = online.get(playerId);
      if (current == null) {
        return service.proxies.playerDisconnect(service.proxyId, playerId, presence.connectionId, headers);
      }
      var onDelivery = current.hiding.onDelivery();
      return service.proxies.playerLogin(service.proxyId, playerId, current.login(), headers).thenRun(onDelivery);
    };
    Function<BatchEntry, Runnable> fill = entry -> {
      var current = online.get(playerId);
      if (current == null) {
        entry.disconnect(new Disconnect().connectionId(presence.connectionId));
        return PresenceReport.NOTHING_TO_DO;
      }
      var onDelivery = current.hiding.onDelivery();
      entry.login(current.login());
      return onDelivery;
    };
    presence.awaits(outbox.add(new PresenceReport(playerId, alone, fill), PresenceReport.NOTHING_TO_DO));
  }

  private CompletableFuture<Void> sendRoster(Map<String, String> headers) throws ApiException {
    var everybody = List.copyOf(online.values());
    var onDelivery = everybody.stream().map(presence -> presence.hiding.onDelivery()).toList();
    var entries = everybody.stream().map(Presence::rosterEntry).toList();
    return service.rosters.replaceProxyPlayers(service.proxyId, entries, headers)
        .thenRun(() -> onDelivery.forEach(Runnable::run));
  }
}
