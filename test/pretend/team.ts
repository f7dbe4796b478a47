import assert from 'node:assert';
import { HABITS, WEIGHTS } from './habits.ts';
import { Player } from './player.ts';
import { ask, openWaitsOf, waitInQueue } from './waiting.ts';

const NAMES = ['Ada', 'Bo', 'Cy', 'Di'];

/** Friends who play together as a party, or one player without a party. The first of them leads. */
export class Team {
  players = [];
  /** How many things the team has been promised, and still waits for. The checks keep this count. */
  openPromises = 0;
  #isPatient = true;

  constructor(
    private world,
    private size,
  ) {}

  get leader() {
    return this.players[0];
  }

  /** A new call answers an old promise. So teams mostly wait, or a promise that is never kept would go unnoticed. */
  get isWaiting() {
    return this.#isPatient && this.openPromises > 0;
  }

  /** New players log in, and form the party. */
  async gather() {
    const { world } = this;
    const { dice } = world;
    const number = ++world.teamsGathered;
    this.players = NAMES.slice(0, this.size).map(
      (name) => new Player(world, this, { id: dice.uuid(), name: name + number, proxy: dice.pick(world.proxies) }),
    );
    for (const player of this.players) await this.#bringIn(player);
    const last = this.players.at(-1);
    last.asksFirst = last !== this.leader && number % 3 === 0;
    if (last.asksFirst) await last.type('/party follow ask');
  }

  async comeBack(former) {
    const player = Object.assign(new Player(this.world, this, former), { asksFirst: former.asksFirst });
    this.players[this.players.indexOf(former)] = player;
    player.note('logs in again');
    await this.#bringIn(player);
  }

  async keepPlaying() {
    const { world } = this;
    while (!world.isClosing) {
      this.#isPatient = world.dice.chance(0.75);
      await HABITS[world.dice.weighted(WEIGHTS)](world, this);
      await this.#finishRound();
    }
  }

  play(game, option = '') {
    const { world, leader } = this;
    if (!option && world.dice.chance(0.3)) return this.playBySign(game);
    return ask(world, leader, { game, waits: true }, async () => {
      const lines = await leader.type(`/party play ${game} ${option}`.trim());
      return lines?.some(({ meaning }) => meaning === 'placed' || meaning === 'queued');
    });
  }

  /** A game's plugin asks for the match, and does not wait for the proxy's reports. Half of the plugins use the queue. */
  async playBySign(game) {
    const { world, leader } = this;
    if (this.isForming || !leader.connection.isOpen) return;
    const [idle, wait] = [this.#idlePlayers(), world.dice.chance(0.5)];
    leader.note(`plays ${game} by a plugin${wait ? ', which waits' : ''}`);
    await ask(world, leader, { game, waits: wait }, async () => {
      const answer = await world.service.send('POST', `/v1/players/${leader.id}/play`, { game, wait });
      const stillIdle = this.#idlePlayers().filter((player) => idle.includes(player));
      if (answer.status !== 202) world.emit('played', leader, answer, stillIdle);
      return answer.ok;
    });
  }

  async considerComing(player) {
    this.world.mishap('a member is asked to come along');
    await this.world.pause(500, 18_000);
    if (this.world.dice.chance(0.8)) await player.type('/party come');
  }

  async considerGoingNow() {
    await this.world.pause(500, 10_000);
    const [wait] = openWaitsOf(this.leader);
    if (!wait || this.world.isClosing || this.world.dice.chance(0.5)) return;
    this.world.mishap('a leader goes without members who are playing');
    await this.play(wait.game, 'now');
  }

  /** Mostly, a player takes an offer to follow. */
  async considerOffer(player) {
    if (!this.world.dice.chance(player.isInMatch ? 0.05 : 0.6)) return;
    await this.world.pause(500, 5000);
    if (!this.world.isClosing) await player.type('/party go');
  }

  #idlePlayers() {
    return this.players.filter(({ server, connection, asksFirst }) => {
      return server?.isLobby && connection.isSettled && !asksFirst;
    });
  }

  async #bringIn(player) {
    const { world, leader } = this;
    this.isForming = true;
    await player.connection.open(world.dice.pick(world.lobbies));
    if (player !== leader) {
      const invite = { actorId: leader.id, targetName: player.name };
      // A member who is back within the grace has kept their place. An invite may run out during an outage.
      for (let attempt = 1, isIn = false; !isIn; attempt++) {
        assert(attempt <= 10, `${player.name} cannot join the party`);
        const { body } = await world.service.send('POST', '/v1/parties/invites', invite);
        isIn =
          body.code === 'already-in-party' ||
          (await world.service.send('POST', `/v1/players/${player.id}/invites/${body.partyId}/accept`)).ok;
      }
    }
    this.isForming = false;
  }

  /** The leader plays to the end. Whoever is then left in a hub goes back to a lobby. */
  async #finishRound() {
    const { world } = this;
    const isDone = () => !this.isWaiting && !this.leader.stay && !this.leader.connection.isMoving;
    do {
      await waitInQueue(world, this);
      await world.until(isDone);
      await world.pause(1000, 8000);
    } while (!isDone() || (openWaitsOf(this.leader).length > 0 && this.leader.connection.isOpen));
    const bored = this.players.filter(({ server, stay }) => server && !server.isLobby && !stay);
    if (world.dice.chance(0.7)) await Promise.all(bored.map((player) => player.goToLobby('has waited long enough')));
  }
}
