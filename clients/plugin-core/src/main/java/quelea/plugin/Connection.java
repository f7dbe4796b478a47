package quelea.plugin;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Receives the events of one connection of a player from the proxy adapter. Any thread may call it. Only
 * {@link #suggestNow} blocks.
 */
public final class Connection {
  private final Presence presence;
  private final Reports reports;
  private final Commands commands;
  private final InstantSuggestions instantSuggestions;
  private String locale;

  Connection(Presence presence, Reports reports, Commands commands, WaitingTime waitingTime) {
    this.presence = presence;
    this.reports = reports;
    this.commands = commands;
    instantSuggestions = new InstantSuggestions(commands::suggest, waitingTime);
    locale = presence.locale();
  }

  /** Reports the player's language if it has changed. Clients resend their settings often, mostly unchanged. */
  public synchronized void settingsChanged() {
    var previous = locale;
    locale = presence.locale();
    if (!Objects.equals(previous, locale)) reports.changed(presence);
  }

  /**
   * Reports the player's rank prefix if it has changed. Permission plugins signal changes often, mostly for nothing.
   */
  public void rankChanged() {
    if (presence.hasNewPrefix()) reports.changed(presence);
  }

  /** Completes when the service has the change. If the request fails, a later roster delivers the change. */
  public CompletableFuture<Void> setHidden(boolean isHidden) {
    return reports.hiddenChanged(presence, isHidden);
  }

  public void arrived(String server, boolean isAfterKick) {
    presence.lastServer = server;
    boolean wasStranded = presence.isStranded.getAndSet(false);
    reports.moved(presence, server, isAfterKick || wasStranded);
  }

  /** Runs a command. {@code line} comes from {@link Aliases#lineOf}, for example {@code /party invite Bo}. */
  public void typed(String line) {
    commands.run(line);
  }

  /** Returns tab completions for the last word of the line. Never completes exceptionally. */
  public CompletableFuture<List<String>> suggest(String line) {
    return commands.suggest(line);
  }

  /**
   * A blocking {@link #suggest}, for proxies without asynchronous tab completion. It waits briefly for the service, and
   * then falls back on the previous response.
   */
  public List<String> suggestNow(String line) {
    return instantSuggestions.of(line);
  }

  public void ended() {
    reports.disconnected(presence);
  }
}
