/** A waiting room, and the matches that begin in it. */
export class Arena {
  state = 'open';
  /** The stay of each player who really stands here. */
  stays = new Map();
  #round;
  #countdownStops = 0;

  constructor(
    private world,
    public server,
    { id, game, seats, teamSize },
  ) {
    Object.assign(this, { id, game, seats, teamSize, name: `${server.name}/${id}` });
  }

  get players() {
    return [...this.stays.keys()];
  }

  /** For somebody without a hold. Held seats count as taken, as far as the game has heard of them. */
  get hasRoom() {
    return this.state === 'open' && this.stays.size + this.server.holds.awaitedIn(this).length < this.seats;
  }

  /** A player with a hold is seated even if the arena is full, so that an overbooking by the service shows. */
  seat(player, how) {
    player.stay?.arena.unseat(player, 'hold');
    const stay = { arena: this, player, since: this.world.now };
    this.stays.set(player, stay);
    player.beginStay(stay);
    this.#note([player], `${player.name} ${how} ${this.name}: ${this.stays.size} in ${this.seats} seats`);
    this.server.reporter.reportSoon();
    if (!this.#round) this.world.spawn(() => this.#runRound());
    return stay;
  }

  /** `cause` is `call` or `hold` if the service has moved the player, or else `choice`, `match` or `kick`. */
  unseat(player, cause) {
    Object.assign(this.stays.get(player), { leftAt: this.world.now, leftBy: cause });
    this.stays.delete(player);
    if (cause !== 'match') this.#note([player], `${player.name} is out of ${this.name}`);
    if (this.stays.size === 0) [this.state, this.#round] = ['open', undefined];
    this.server.reporter.reportSoon();
  }

  /** No match begins while `task` runs. */
  async withoutCountdown(task) {
    this.#countdownStops++;
    await task().finally(() => this.#countdownStops--);
  }

  async #runRound() {
    const { world, server } = this;
    const round = {};
    this.#round = round;
    const isOver = () => this.#round !== round;

    const waitsForMore = world.stalls('waiting room', 0.15);
    await (waitsForMore ? world.stall(30_000, 50_000) : world.pause(2000, 12_000));
    await world.until(() => isOver() || (this.#countdownStops === 0 && server.holds.awaitedIn(this).length === 0));
    if (isOver()) return;
    this.#begin();

    await world.pause(5000, 30_000);
    // The end of the match would call the party to a lobby, and so hide that a member was never told anything.
    await world.until(() => isOver() || !this.players.some(({ team }) => team.isWaiting));
    if (isOver()) return;
    const { players } = this;
    this.#note(players, `The match in ${this.name} ends`);
    for (const player of players) this.unseat(player, 'match');
    await server.sendOff(players);
  }

  #begin() {
    const { world, server, players } = this;
    this.state = 'playing';
    for (const stay of this.stays.values()) stay.matchBeganAt = world.now;
    this.#note(players, `The match in ${this.name} begins, with ${players.map(({ name }) => name).join(', ')}`);
    if (server.holds.isAnyUnheardIn(this)) world.mishap('a match starts before the game has heard of a hold');
    server.reporter.reportSoon();
    world.emit('match', this);
  }

  #note(players, text) {
    this.world.story.note([this, ...players.map(({ team }) => team)], text);
  }
}
