package quelea.plugin;

import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import quelea.client.model.Login;
import quelea.client.model.SnapshotEntry;

/** The state of one connection of a player, from which its reports to the service are built. */
final class Presence {
  final GamePlayer player;
  final Messages messages;
  final String connectionId = UUID.randomUUID().toString();
  /**
   * The server of the last move that has left the report queue. Logins and rosters report this server. If they reported
   * the player's actual server, the service would see a move that is still queued as no change, and would not warp the
   * party.
   */
  volatile String reportedServer;
  /** Completes when the latest report about this connection has been delivered or has failed. */
  volatile CompletableFuture<Void> reported = CompletableFuture.completedFuture(null);
  /** The server on which the player last arrived, or null. */
  volatile String lastServer;
  /**
   * True from a failed move that left the player on no server until the next arrival, which is then reported as
   * involuntary.
   */
  final AtomicBoolean isStranded = new AtomicBoolean();
  final Hiding hiding = new Hiding();
  final Semaphore unansweredChat = new Semaphore(ChatChecks.MAX_UNANSWERED);
  private final Permissions permissions;
  private final Prefixes prefixes;
  /** The rank prefix as it was last read. */
  private String prefix;

  Presence(GamePlayer player, Permissions permissions, Prefixes prefixes) {
    this.player = player;
    this.permissions = permissions;
    this.prefixes = prefixes;
    messages = new Messages(player);
  }

  /** Makes the player's next commands wait until this report has been delivered or has failed. */
  void awaits(CompletableFuture<Void> report) {
    reported = report.exceptionally(givenUp -> null);
  }

  /** Moves the player. Never completes exceptionally: any error becomes {@link MoveResult#UNREACHABLE}. */
  CompletableFuture<MoveResult> connect(String server) {
    return CompletableFuture.completedFuture(server)
        .thenCompose(player::connect)
        .exceptionally(error -> MoveResult.UNREACHABLE);
  }

  String locale() {
    Locale locale = player.locale();
    return locale == null ? null : Limits.cut(locale.toLanguageTag(), Limits.LOCALE);
  }

  List<String> permissions() {
    return permissions.heldBy(player);
  }

  synchronized boolean hasNewPrefix() {
    var previous = prefix;
    return readPrefix() != null && !prefix.equals(previous);
  }

  private synchronized String readPrefix() {
    prefix = prefixes.of(player);
    return prefix;
  }

  Login login() {
    return new Login()
        .name(player.name())
        .connectionId(connectionId)
        .server(reportedServer)
        .locale(locale())
        .permissions(permissions())
        .prefix(readPrefix())
        .hidden(hiding.toReport());
  }

  SnapshotEntry rosterEntry() {
    return new SnapshotEntry()
        .id(player.id())
        .name(player.name())
        .connectionId(connectionId)
        .server(reportedServer)
        .locale(locale())
        .permissions(permissions())
        .prefix(readPrefix())
        .hidden(hiding.toReport());
  }
}
