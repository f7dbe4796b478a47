package quelea.game;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Reports players as hidden while a vanish plugin makes them invisible. For the main thread only.
 *
 * <p>Some vanish plugins end a vanish when the player leaves a server, and others keep it. So leaving changes nothing,
 * and the next server says which it is. That server lifts no hiding by staff or by other plugins.
 */
public final class Vanish {
  private static final String SOURCE = "vanish";

  static final int LOOK_TICKS = 10;
  /** A vanish plugin may load a player's state only after the join. */
  static final int SETTLE_TICKS = 40;
  static final int FIRST_REPEAT_TICKS = 40;
  private static final int LONGEST_REPEAT_TICKS = 1200;

  private static final class Report {
    final boolean isHidden;
    /** Null until the first attempt. */
    CompletableFuture<Void> sent;
    long repeatTicks = FIRST_REPEAT_TICKS;
    long dueTick;

    Report(boolean isHidden) {
      this.isHidden = isHidden;
    }
  }

  private final Map<UUID, Report> reports = new HashMap<>();
  private final Parties parties;
  private final Supplier<Iterable<UUID>> online;
  private final Predicate<UUID> isVanished;
  private long tick;

  public Vanish(Parties parties, Supplier<Iterable<UUID>> online, Predicate<UUID> isVanished) {
    this.parties = parties;
    this.online = online;
    this.isVanished = isVanished;
  }

  /** Call this every tick. It polls the players, since Bukkit has no event for a change of metadata. */
  public void tick() {
    if (tick++ % LOOK_TICKS == 0) online.get().forEach(this::look);
  }

  public void joined(UUID playerId) {
    var visible = new Report(false);
    visible.dueTick = tick + SETTLE_TICKS;
    reports.put(playerId, visible);
    look(playerId);
  }

  public void left(UUID playerId) {
    reports.remove(playerId);
  }

  private void look(UUID playerId) {
    boolean isHidden = isVanished.test(playerId);
    var report = reports.get(playerId);
    if (report == null && !isHidden) return;
    if (report == null || report.isHidden != isHidden) send(playerId, new Report(isHidden));
    else if (report.sent == null || report.sent.isDone()) follow(playerId, report);
  }

  /**
   * Retries a failed "visible", and keeps repeating "hidden" even after a success: the service silently ignores
   * "hidden" for a player whose login the proxy has not reported yet.
   */
  private void follow(UUID playerId, Report report) {
    boolean isDelivered = report.sent != null && !report.sent.isCompletedExceptionally();
    if (!report.isHidden && isDelivered) reports.remove(playerId);
    else if (tick >= report.dueTick) send(playerId, report);
  }

  private void send(UUID playerId, Report report) {
    report.sent = parties.setHidden(playerId, report.isHidden, SOURCE);
    report.dueTick = tick + report.repeatTicks;
    report.repeatTicks = Math.min(report.repeatTicks * 2, LONGEST_REPEAT_TICKS);
    reports.put(playerId, report);
  }
}
