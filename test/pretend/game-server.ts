import { Arena } from './arena.ts';
import { Holds } from './holds.ts';
import { Reporter } from './reporter.ts';

/**
 * A game server that keeps the duties of docs/games.md, and no more. Players who stand in no arena are in its hub.
 * An old one sends no `runId`, no `sequence` with its withdrawal, and reads whole lists of holds.
 */
export class GameServer {
  isUp = false;
  hasWithdrawn = false;
  players = new Set();
  bannedIds = new Set();
  /** The spans of time in which the service has known that this server takes nobody. */
  closures = [];

  constructor(
    private world,
    { name, arenas, isOld },
  ) {
    Object.assign(this, { name, isOld, holds: new Holds(world, this) });
    this.reporter = new Reporter(world, this);
    this.arenas = arenas.map((arena, i) => new Arena(world, this, { ...arena, id: `${arena.game}${i + 1}` }));
  }

  arenaCalled = (id) => this.arenas.find((arena) => arena.id === id);

  refuses = ({ id }) => this.bannedIds.has(id);

  async start() {
    const { world } = this;
    await world.service.watchHolds(this.name, !this.isOld, (message) => this.holds.receive(message));
    await this.boot();
    world.spawn(() => this.reporter.keepReporting());
  }

  boot() {
    Object.assign(this, { isUp: true, hasWithdrawn: false, runId: this.isOld ? undefined : this.world.dice.uuid() });
    return this.reporter.reportSoon();
  }

  halt() {
    const { world } = this;
    this.isUp = false;
    for (const { connection } of [...this.players]) world.spawn(() => connection.kick(world.dice.pick(world.lobbies)));
  }

  /** A player can arrive before the message about their seat does, so the game asks as they log in. */
  async lookUp({ id }) {
    const { body, sentAt } = await this.world.demand('POST', '/v1/players/lookup', { ids: [id] });
    const { arena, arenaServer, team } = body.players[0] ?? {};
    return { arena: arenaServer === this.name ? this.arenaCalled(arena) : undefined, team, askedAt: sentAt };
  }

  enter(player, { arena, team, askedAt }, cause) {
    const { world, holds } = this;
    this.players.add(player);
    if (holds.arenaIdOf(player.id) !== arena?.id) holds.heard.delete(player.id);
    if (world.stalls('silence', 0.006)) this.reporter.fallSilent();
    if (arena?.state === 'open') Object.assign(arena.seat(player, 'takes the held seat in'), { heldAt: askedAt, team });
    // A server with one arena has no hub to wait in. Elsewhere, only those who came by themselves pick an arena.
    else if (!arena && (this.arenas.length === 1 || cause === 'choice')) this.#letWalkIn(player, cause);
    world.emit('came', player, askedAt);
  }

  leave(player, cause) {
    this.players.delete(player);
    player.stay?.arena.unseat(player, cause);
  }

  /** Seats the players who are on this server already, unless they are in a running match. */
  seatHeldPlayers() {
    const { world, holds } = this;
    for (const player of this.players) {
      const arena = this.arenaCalled(holds.arenaIdOf(player.id));
      if (arena?.state !== 'open' || player.isInMatch) continue;
      const stay = arena.stays.get(player) ?? arena.seat(player, 'is moved to the held seat in');
      stay.team = holds.heard.get(player.id).team;
      stay.hasHoldEnded = !stay.heldAt && !holds.sent.has(player.id);
      // The service may have taken the hold back while the news of it was on its way.
      if (holds.sent.get(player.id)?.arena !== arena.id || stay.heldAt) continue;
      stay.heldAt = world.now;
      world.emit('came', player, world.now);
    }
  }

  /** After a match, the game sends everybody to a lobby, or asks for another match for each party. */
  async sendOff(players) {
    const { world } = this;
    this.seatHeldPlayers();
    const outside = players.filter(({ stay }) => !stay);
    if (world.isClosing || world.dice.chance(0.6)) {
      world.mishap('a match ends, and its players are sent to the lobby');
      const lobby = world.dice.pick(world.lobbies);
      await Promise.all(outside.map(({ connection }) => connection.walkTo(lobby, `is sent to ${lobby.name}`)));
    } else {
      world.mishap('a match ends, and its players play again');
      if (!this.isOld) await this.reporter.reportSoon();
      const leaders = outside.filter((player) => player === player.team.leader);
      await Promise.all(leaders.map(({ team, stays }) => team.playBySign(stays.at(-1).arena.game)));
    }
  }

  #letWalkIn(player, cause) {
    const { world } = this;
    const arena = world.dice.pick(this.arenas.filter(({ hasRoom }) => hasRoom));
    if (!arena) return;
    arena.seat(player, 'walks into').isOwnChoice = cause === 'choice';
    if (cause === 'choice') world.mishap('a leader walks into an arena');
    if (this.holds.isAnyUnheardIn(arena)) world.mishap('a player walks in before the game has heard of a hold');
  }
}
