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
 * <p>This class unhides only players whom it has hidden itself, and never because they leave the server. Otherwise each
 * join or server switch would reveal staff who hid on the proxy, or who are still vanished on their next server.
 */
public final class Vanish {
  static final int LOOK_TICKS = 10;
  static final int FIRST_REPEAT_TICKS = 40;
  private static final int LONGEST_REPEAT_TICKS = 1200;

  private static final class Report {
    final boolean isHidden;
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
    else if (report.sent.isDone()) follow(playerId, report);
  }

  /**
   * Retries a failed "visible", and keeps repeating "hidden" even after a success: the service silently ignores
   * "hidden" for a player whose login the proxy has not reported yet.
   */
  private void follow(UUID playerId, Report report) {
    if (!report.isHidden && !report.sent.isCompletedExceptionally()) reports.remove(playerId);
    else if (tick >= report.dueTick) send(playerId, report);
  }

  private void send(UUID playerId, Report report) {
    report.sent = parties.setHidden(playerId, report.isHidden);
    report.dueTick = tick + report.repeatTicks;
    report.repeatTicks = Math.min(report.repeatTicks * 2, LONGEST_REPEAT_TICKS);
    reports.put(playerId, report);
  }
}
