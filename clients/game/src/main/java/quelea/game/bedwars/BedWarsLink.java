package quelea.game.bedwars;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import quelea.common.ErrorReporter;
import quelea.common.Failure;
import quelea.game.Arena;
import quelea.game.Parties;

/**
 * Integrates BedWars: installs the party adapter, reports the arenas, seats players for whom a seat is held, and deals
 * the teams. For the main thread only.
 */
public final class BedWarsLink<P> implements AutoCloseable {
  /** When to install the party adapter. BedWars picks its own 10 ticks after it starts, and may overwrite ours. */
  static final int ADAPTER_TICK = 20;
  /** How often to poll the arenas. BedWars fires its events before a change applies, and none for the countdown. */
  static final int LOOK_TICKS = 5;

  private final Parties parties;
  private final BedWarsPlugin<P> plugin;
  private final Mode mode;
  private final String game;
  private final Seating<P> seating;
  private final PrivateMatches privateMatches;
  private final ErrorReporter errorReporter;
  private Runnable restoreAdapter = () -> {};
  private long tick;

  /** Starts the integration. In BedWars' BUNGEE mode, which is unsupported, logs a warning and returns empty. */
  public static <P> Optional<BedWarsLink<P>> start(Parties parties, BedWarsPlugin<P> plugin, String game, Logger log) {
    var mode = Mode.of(plugin.serverType(), plugin.configuredServerType());
    if (mode == Mode.ANNOUNCED_ONLY) {
      log.warn("{} is left alone: in BUNGEE mode it refuses players whom BedWarsProxy has not sent", plugin.name());
      return Optional.empty();
    }
    log.info("{} uses these parties, and offers its arenas to /party play {}", plugin.name(), game);
    if (!plugin.usesTeamAssigners()) {
      log.warn("{} may split parties over teams: set use-experimental-team-assigner to true", plugin.name());
    }
    return Optional.of(new BedWarsLink<>(parties, plugin, mode, game, new ErrorReporter(log)));
  }

  private BedWarsLink(Parties parties, BedWarsPlugin<P> plugin, Mode mode, String game, ErrorReporter errorReporter) {
    this.parties = parties;
    this.plugin = plugin;
    this.mode = mode;
    this.game = game;
    this.errorReporter = errorReporter;
    seating = new Seating<>(parties, plugin);
    privateMatches = new PrivateMatches(parties);
  }

  /** Call this before BedWars' own listener of the join, which decides whether the player rejoins an old match. */
  public void joining(P player) {
    attempt("Giving up an old match", () -> seating.giveUpOldMatch(player));
  }

  public void joined(UUID playerId) {
    if (mode.needsSeating()) seating.joined(playerId, tick);
  }

  /** Whether BedWars may give the player a seat in that arena. A private match takes only those with a held seat. */
  public boolean admits(UUID playerId, String arena) {
    return privateMatches.admits(playerId, arena);
  }

  public void tick() {
    if (++tick == ADAPTER_TICK) attempt("Setting the party adapter", () -> restoreAdapter = plugin.setPartyAdapter());
    if (tick % LOOK_TICKS != 0) return;
    if (mode.needsSeating()) attempt("Seating a player", () -> seating.seat(tick));
    attempt("Noting private matches", () -> privateMatches.update(plugin.arenas()));
    // At each poll, since BedWars makes a new arena with its default assigner after each match.
    attempt("Setting the team assigner", () -> plugin.setTeamAssigner(this::assignTeams));
    attempt("Starting a complete arena", this::startCompleteArenas);
    attempt("Delaying a match", this::waitForThoseOnTheirWay);
    // If the arenas cannot be read, withdraw them, or the service would go on offering their last known state.
    if (!attempt("Reading the arenas", this::report)) withdraw();
  }

  @Override
  public void close() {
    withdraw();
    restoreAdapter.run();
    plugin.restoreTeamAssigner();
  }

  private void assignTeams(BedWarsArena arena) {
    var teams = parties.dealTeams(arena.playerIds(), arena.teams().size(), arena.teamSize());
    for (int team = 0; team < teams.size(); team++) {
      for (var playerId : teams.get(team)) plugin.addToTeam(plugin.online(playerId), arena.name(), team);
    }
  }

  /**
   * BedWars1058 starts no countdown for one party alone, and neither BedWars does for too few players. So a party that
   * fills an arena, or has it to itself, would wait for ever.
   */
  private void startCompleteArenas() {
    for (var arena : plugin.arenas()) {
      if (!arena.hasWaitingPlayers()) continue;
      boolean hasItsPrivateParty = privateMatches.isPrivate(arena.name()) && !expectsPlayer(arena);
      if (arena.isFull() || hasItsPrivateParty) plugin.startCountdown(arena.name());
    }
  }

  /**
   * Extends the countdown of an arena that still expects a player. The countdown stays too short for the arena to be
   * reported as open again, or new holds could delay the match for ever.
   */
  private void waitForThoseOnTheirWay() {
    for (var arena : plugin.arenas()) {
      if (arena.isLastCall() && expectsPlayer(arena)) plugin.setCountdown(arena.name(), BedWarsArena.TRAVEL_SECONDS);
    }
  }

  private boolean expectsPlayer(BedWarsArena arena) {
    return parties.holdsOf(arena.name()).stream()
        .anyMatch(hold -> !hold.isRejoin() && !arena.playerIds().contains(hold.playerId()));
  }

  private void report() {
    var offered = new ArrayList<Arena>();
    for (var arena : plugin.arenas()) {
      try {
        offered.add(arena.asOffered(game, mode));
      } catch (IllegalArgumentException bad) {
        errorReporter.failed("Offering the arena " + arena.name(), Failure.incident(bad.getMessage()));
      }
    }
    parties.reportArenas(plugin.name(), offered);
  }

  private void withdraw() {
    parties.reportArenas(plugin.name(), List.of());
  }

  /**
   * Runs a step and returns whether it succeeded. Errors go to the rate-limited reporter, or a version of BedWars that
   * lacks a method would fill the log four times a second.
   */
  private boolean attempt(String task, Runnable step) {
    try {
      step.run();
      return true;
    } catch (RuntimeException | LinkageError error) {
      errorReporter.failed(task + " of " + plugin.name(), error);
      return false;
    }
  }
}
