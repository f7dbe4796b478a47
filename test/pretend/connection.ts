import { InOrder } from './world.ts';

/** As in the plugin: a move that has no result by then has failed. */
export const LONGEST_MOVE_MS = 35_000;

/**
 * One player's connection to a proxy. As in the plugin, one move runs at a time, the newest call replaces any that is
 * waiting, and reports go out in order.
 */
export class Connection {
  /** Absent after a kick, until the player has reached another server. */
  server;
  isOpen = true;
  isNextMoveSlow = false;
  /** The name of the server on which the service believes the player to be. */
  reportedServer;
  /** The last game server that the service has been told of. A line about a seat may be read after the player has left it. */
  reportedGameServer;
  /** When the service last heard of this connection. */
  reportedAt;
  /** When the service heard that the player had last left each server without being called. */
  departures = new Map();
  #unreported = 0;
  #reports;
  #call;
  #walk;

  constructor(
    private world,
    private player,
    public proxy,
  ) {
    this.id = world.dice.uuid();
    this.#reports = new InOrder(world);
  }

  get isMoving() {
    return Boolean(this.#call ?? this.#walk);
  }

  /** Whether the player is where they will stay, and the service knows it. */
  get isSettled() {
    return !this.isMoving && this.#unreported === 0;
  }

  allReported = () => this.#reports.add(() => {});

  open(lobby) {
    this.server = lobby;
    this.proxy.players.set(this.player.id, this.player);
    return this.#report('PUT', '', { name: this.player.name, connectionId: this.id, server: lobby.name });
  }

  close() {
    this.isOpen = false;
    this.proxy.players.delete(this.player.id);
    this.#leaveServer('choice');
    return this.#report('DELETE', `?connectionId=${this.id}`);
  }

  async callTo(name) {
    const isUnderWay = this.#call !== undefined;
    this.#call = { name };
    if (isUnderWay) return;
    await this.#walk;
    for (let call; call !== this.#call && this.isOpen; ) {
      call = this.#call;
      const reason = await this.#travel(call.name, 'call');
      if (reason && call === this.#call) this.#report('PUT', '/failed-move', { server: call.name, reason });
    }
    this.#call = undefined;
  }

  /** A move that the service has not asked for. The proxy ignores it while another move runs. */
  async walkTo({ name }, why) {
    if (this.isMoving || !this.isOpen) return;
    this.player.note(why);
    this.#walk = this.#travel(name, 'choice');
    await this.#walk;
    this.#walk = undefined;
  }

  /** The player's server has gone, and the proxy falls back to a lobby unless a move succeeds first. */
  async kick(lobby) {
    const { name } = this.server;
    this.#leaveServer('kick');
    this.departures.set(name, Number.POSITIVE_INFINITY);
    await this.world.until(() => !this.isMoving);
    if (!this.server) await this.walkTo(lobby, `is kicked from ${name}`);
    await this.allReported();
    this.departures.set(name, this.world.now);
  }

  /** Gives the reason if the move fails. */
  async #travel(name, cause) {
    const { world, player } = this;
    const [from, to] = [this.server, world.servers.get(name)];
    if (from === to) return;
    if (this.proxy.unknownServers.has(to)) return this.#fail('a proxy does not know a server', name, 'unknown-server');
    player.note(`sets out for ${name}`);
    if (!to.isLobby && world.stalls('hang', 0.004)) {
      await world.clock.sleep(LONGEST_MOVE_MS);
      return this.#fail('a player never arrives', name, 'unreachable');
    }
    const isSlow = world.stalls('travel', 0.015);
    if (isSlow || this.isNextMoveSlow || world.dice.chance(0.1)) {
      this.isNextMoveSlow = false;
      world.mishap('a player travels slowly');
      await (isSlow ? world.stall(8000, LONGEST_MOVE_MS - 1000) : world.pause(2000, 8000));
    } else await world.pause(200, 1500);

    const ticket = to.isUp && (await to.lookUp(player));
    if (!this.isOpen) return;
    if (!ticket || !to.isUp) return this.#fail('a server is down when a player comes', name, 'unreachable');
    if (to.refuses(player)) return this.#fail('a server refuses a player', name, 'refused');
    this.#arrive(to, ticket, cause);
  }

  #arrive(server, ticket, cause) {
    const { world, player, server: from } = this;
    this.#leaveServer(cause);
    this.server = server;
    player.note(`arrives on ${server.name}`);
    const move = { server: server.name, connectionId: this.id, afterKick: !from && cause === 'choice' };
    this.#report('PUT', '/server', move).then(() => {
      if (from && cause === 'choice') this.departures.set(from.name, world.now);
    });
    server.enter(player, ticket, cause);
  }

  #leaveServer(cause) {
    this.server?.leave(this.player, cause);
    this.server = undefined;
  }

  #fail(mishap, name, reason) {
    this.world.mishap(mishap);
    this.player.note(`does not get to ${name} (${reason})`);
    return this.isOpen ? reason : undefined;
  }

  #report(method, path, body?) {
    const { world, player } = this;
    const isLate = world.dice.chance(0.05);
    const delay = isLate ? world.pause(1000, 10_000) : world.pause(5, 50);
    this.#unreported++;
    return this.#reports.add(async () => {
      await delay;
      const what = `${method} ${path || 'player'} ${body?.server ?? ''}`;
      if (isLate) world.mishap('a proxy reports late', [player.team], `${player.name}'s proxy reports late: ${what}`);
      if (path !== '/failed-move') this.reportedServer = body?.server;
      if (path === '/server' && !world.servers.get(body.server).isLobby) this.reportedGameServer = body.server;
      await world.demand(method, `/v1/proxies/${this.proxy.id}/players/${player.id}${path}`, body);
      this.reportedAt = world.now;
      this.#unreported--;
    });
  }
}
