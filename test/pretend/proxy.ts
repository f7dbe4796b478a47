import { InOrder } from './world.ts';

/** A proxy, as far as it does not belong to one player's connection. */
export class PretendProxy {
  /** The servers that are missing from this proxy's configuration just now. */
  unknownServers = new Set();
  /** By id. */
  players = new Map();
  #directives;

  constructor(
    private world,
    public id,
  ) {
    this.#directives = new InOrder(world);
  }

  async start() {
    const { world } = this;
    await world.service.watchDirectives(this.id, (directive) => this.#hear(directive));
    world.spawn(async () => {
      for (; !this.isStopped; await world.clock.sleep(world.reportEveryMs))
        await world.demand('PUT', `/v1/proxies/${this.id}/heartbeat`);
    });
  }

  #hear({ event, data, sentAt }) {
    const { world } = this;
    const player = this.players.get(data.playerId);
    if (!player) return;
    if (event === 'message') player.read([data.text], { from: sentAt, to: sentAt, source: this });
    if (event !== 'connect') return;
    const isLate = world.dice.chance(0.02);
    if (isLate) world.mishap('a call reaches a proxy late');
    const delay = isLate ? world.pause(500, 3000) : world.pause(5, 30);
    this.#directives.add(() => delay.then(() => world.spawn(() => player.connection.callTo(data.server))));
  }
}
